package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline"
)

func newRender(ks kinds) *cobra.Command {
	solve := newSolveFlags(ks)
	var film pipeline.Film
	cmd := &cobra.Command{
		Use:   "render PATH -o FILE",
		Short: "Draw a simulation as PNG or GIF",
		Long: `Draw a seating grid, a Life pattern or a scenario: its last generation as a PNG, or all of
it as a GIF at 40 ms a frame. Of a sweep, the first job is drawn, or the one named as in
its record, such as sweep.toml#seed=3; 'run --pictures' draws them all.`,
		Example: `  $batch render mandala.toml -o mandala.png
  $batch render day11.txt --part 2 --every 2 -o seats.gif`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if film.Output == "" {
				return errors.New("say where to draw with -o FILE.png or -o FILE.gif")
			}
			cfg, err := solve.config(cmd, paths)
			if err != nil {
				return err
			}
			hints, err := pipeline.Draw(cmd.Context(), cfg, film)
			hint(cmd, hints...)
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&film.Output, "output", "o", "", "write the picture to `FILE`, which ends in .png or .gif")
	flags.Var(countValue(&film.Generations, ""), "generations", "stop at this generation (default the input's own)")
	flags.Int64Var(&film.Every, "every", 0, "show every `N`th generation (default 1)")
	flags.IntVar(&film.Zoom, "zoom", 0, "draw a cell `N` pixels wide (default by size)")
	flags.IntVar(&film.Part, "part", 0, "follow the seating rule of part `N` (default 1)")
	solve.addMachine(cmd, ks.drawn(), "generations")
	return cmd
}
