package cli

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func newRun(ks kinds) *cobra.Command {
	solve := newSolveFlags(ks)
	output := outputFlags{newCSV: record.NewCSV}
	cmd := &cobra.Command{
		Use:   "run PATH...",
		Short: "Solve files, directories or standard input (the default)",
		Long: `Work out what each file is, solve them all in parallel, and write one record for each.

A PATH is a file, a directory (searched recursively) or - for standard input. Content decides
the kind: seating grids (Advent of Code 2020, day 11), aunt lists (2015, day 16), Life patterns,
and TOML scenarios for Life, Unicolor and Mandala. Other files in a directory are skipped.

Exit codes: 0 every input has its result; 1 some input failed, timed out or disagreed with an
expected answer, or none was found; 2 the run could not go on; 130 or 143 after a signal.`,
		Example: `  $batch inputs/
  $batch --ordered --no-time --format csv alice/ bob/
  $batch -o night.jsonl --resume --timeout 10m sweeps/`,
		SuggestFor: []string{"solve"},
		Args:       cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			// The paths become cfg.Selection.Paths, and out is the chosen format on the chosen file.
			cfg, err := solve.config(cmd, paths)
			if err != nil {
				return err
			}
			defer runtime.KeepAlive(make([]byte, ballast))
			return output.stream(cmd, cfg, func(cfg pipeline.Config, out record.Writer) error {
				summary, err := pipeline.Write(cmd.Context(), cfg, out)
				solve.hintAfter(cmd, summary)
				hintIdle(cmd, "history", output.tidy, "on tidy results; batch compare --tidy --section history lists the samples")
				return output.conclude(cmd, summary, err)
			})
		},
	}
	output.add(cmd, &solve.cfg)
	cmd.Flags().BoolVar(&output.tidy, "tidy", false, tidyUsage)
	solve.addSelection(cmd)
	solve.addSolving(cmd)
	solve.addMachine(cmd, ks)
	return cmd
}
