package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline/command"
)

func newGen(ks kinds) *cobra.Command {
	names := ks.generated().names()
	var recipe command.Generator
	var count int
	var dir string
	var options optionFlags
	cmd := &cobra.Command{
		Use:   "gen " + strings.Join(names, "|"),
		Short: "Make realistic puzzle inputs",
		Long: `Advent of Code asks people not to publish their inputs, so gen makes some that you can share.
Each seating grid settles in both parts. In each aunt list, one aunt matches in each part.
A seed gives the same files on every machine.`,
		Example: `  # Write 100 seating grids into a directory
  $batch gen seating --count 100 --out grids
  # Print one aunt list
  $batch gen aunts --seed 7 > day16.txt`,
		SuggestFor: []string{"generate"},
		ValidArgs:  names,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 1 && !slices.Contains(names, args[0]) && slices.Contains(ks.puzzles().names(), args[0]):
				return fmt.Errorf("cannot make inputs of the kind %s: its Puzzle has no Generate function", args[0])
			case len(args) != 1 || !slices.Contains(names, args[0]):
				return fmt.Errorf("name the kind of input to make: %s", strings.Join(names, " or "))
			case count < 1:
				return errors.New("--count must be at least 1")
			case count > 1 && dir == "":
				return errors.New("more than one input needs --out DIR")
			}
			if err := options.apply(cmd.Context()); err != nil {
				return err
			}
			defer exitOnSignal(cmd.Context())()
			recipe.Kind = ks.generated()[slices.Index(names, args[0])]
			if dir != "" {
				return recipe.WriteFiles(cmd.Context(), count, dir)
			}
			data, err := recipe.Input(cmd.Context(), 1)
			if err == nil {
				_, err = cmd.OutOrStdout().Write(data)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&count, "count", 1, "make `N` inputs")
	flags.Int64Var(&recipe.Seed, "seed", 1, "start from seed `N`")
	flags.StringVar(&dir, "out", "", "write files into `DIR` (default standard output)")
	flags.IntVar(&recipe.Width, "width", 0, "make grids `N` cells wide (default 90 to 99)")
	flags.IntVar(&recipe.Height, "height", 0, "make grids `N` cells high (default 90 to 99)")
	flags.IntVar(&recipe.Length, "aunts", 0, "make lists of `N` aunts (default 500)")
	flags.IntVar(&recipe.Length, "length", 0, "make lists of `N` entries; for aunt lists, the same as --aunts")
	flags.BoolVar(&recipe.Any, "any", false, "also allow grids that never settle, and lists in which no aunt or several match")
	options = addOptions(cmd, ks.generated(), "tape") // lists are made for the puzzle's own
	return cmd
}
