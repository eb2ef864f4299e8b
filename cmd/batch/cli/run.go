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
		Short: "Solve files, directories or standard input (the default command)",
		Long: `A PATH is a file, a directory (searched recursively), or - for standard input. The inputs are
solved in parallel, and each job gets one record. A job is one file, or one combination of the
values that a scenario sweeps.

A file's content decides its kind: a seating grid (Advent of Code 2020, day 11), an aunt list
(2015, day 16), a Life pattern, or a TOML scenario for Life, Unicolor or Mandala. Other files
in a directory are skipped.

Exit codes:
  0         every job has its result
  1         a job failed, timed out or differs from its expected answer, or no input was found
  2         the run could not start or continue
  130, 143  the run was stopped by SIGINT or SIGTERM`,
		Example: `  # Solve every input in a directory
  $batch inputs/
  # Write CSV that is the same in every run
  $batch --ordered --no-time --format csv alice/ bob/
  # Write a log, and continue it if an earlier run was stopped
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
