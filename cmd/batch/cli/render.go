package cli

import (
	"errors"
	"image"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline"
)

func newRender(ks kinds) *cobra.Command {
	solve := newSolveFlags(ks)
	var asked pipeline.Drawing
	cmd := &cobra.Command{
		Use:   "render PATH -o FILE",
		Short: "Draw a simulation as PNG or GIF, or save a Life board",
		Long: `PATH is a seating grid, a Life pattern or a scenario. The extension of FILE decides what is
written: .png is the last generation, and .gif is the whole run at 40 ms a frame. For Life,
.rle and .mc save the last board as a pattern file.

For a sweep, the first job is drawn. To draw another, name it as its record does, such as
'sweep.toml#seed=3'. To draw them all, use run --pictures.`,
		Example: `  # Draw the last generation
  $batch render mandala.toml -o mandala.png
  # Animate every second round of part 2
  $batch render day11.txt --part 2 --every 2 -o seats.gif
  # Animate one period of a Life pattern
  $batch render gun.rle --loop -o gun.gif
  # Save one soup of a search
  $batch render 'soups.toml#seed=3' --soup 1234 -o soup.rle`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if asked.Output == "" {
				return errors.New("name the output with -o FILE.png or -o FILE.gif")
			}
			cfg, err := solve.config(cmd, paths)
			if err != nil {
				return err
			}
			done := showProgress(&cfg)
			hints, err := pipeline.Draw(cmd.Context(), cfg, asked)
			done()
			hint(cmd, hints...)
			if err == nil {
				hint(cmd, solve.options.hints()...)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&asked.Output, "output", "o", "", "write the picture to `FILE`, which ends in .png, .gif, .rle or .mc")
	flags.Var(countValue(&asked.Generations), "generations", "stop at generation `N` (default the input's last)")
	flags.Var(generationValue(&asked.Every), "every", "show every `N`th generation (default 1)")
	flags.Var(generationValue(&asked.From), "from", "start a GIF at generation `N` (default 0)")
	flags.BoolVar(&asked.Loop, "loop", false, "make a GIF of one period of a Life pattern")
	flags.Var(viewValue(&asked), "view", "draw only this rectangle of cells, or 'all' (default all but escaped gliders)")
	flags.IntVar(&asked.Zoom, "zoom", 0, "draw a cell `N` pixels wide (default by size)")
	flags.IntVar(&asked.Part, "part", 0, "follow the seating rule of part `N` (default 1)")
	flags.Var(countValue(&asked.Soup), "soup", "draw soup `N` of a search: its start, unless --generations is given")
	flags.StringVar(&asked.Digest, "digest", "", "refuse to draw unless the job's digest starts with `HEX`")
	solve.addMachine(cmd, ks.drawn(), "generations", "classify", "history")
	return cmd
}

func viewValue(asked *pipeline.Drawing) *parsed {
	return &parsed{placeholder: "X,Y,W,H", parse: func(text string) error {
		asked.Whole = text == "all"
		var n [4]int
		fields := strings.Split(text, ",")
		valid := len(fields) == len(n)
		for i := 0; valid && i < len(n); i++ {
			number, err := strconv.ParseInt(strings.TrimSpace(fields[i]), 10, 62)
			n[i], valid = int(number), err == nil
		}
		if !asked.Whole && (!valid || n[2] < 1 || n[3] < 1) {
			return errors.New("a view is x, y, width and height, such as -50,-50,100,100; or all")
		}
		asked.View = image.Rect(0, 0, n[2], n[3]).Add(image.Pt(n[0], n[1]))
		return nil
	}}
}
