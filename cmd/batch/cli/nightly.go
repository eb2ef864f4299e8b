package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline/command"
)

func newNightly(ks kinds) *cobra.Command {
	solve := newSolveFlags(ks)
	var opts command.NightlyOptions
	cmd := &cobra.Command{
		Use:   "nightly PATH... LOGS",
		Short: "Do a night's work into dated logs, and say what has changed or was lost",
		Long: `Solves the inputs and scenarios among the paths, and checks the solvers of a solvers file among them.
The logs go to the folder LOGS, under the date. Started again, it goes on where it was stopped.

It prints nothing if all is as on the last whole night. It exits with 1 if anything fails, is gone or has
changed its answer, and with 2 if the night could not be finished.`,
		Example: `  # From cron: inputs, and a group's solvers
  $batch nightly inputs/ group/solvers.toml logs/
  # Two repositories' solvers, found as check finds them
  $batch nightly --check ann/ bob/ logs/`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("name what to run, and then a folder for the logs")
			}
			opts.Logs = args[len(args)-1]
			cfg, err := solve.config(cmd, args[:len(args)-1])
			if err != nil {
				return err
			}
			opts.Solvers.Again = []string{cmd.Root().Name(), "check"}
			isWell, err := command.Nightly(cmd.Context(), cfg, opts, cmd.OutOrStdout())
			if err == nil && !isWell {
				return errFailed
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&opts.Check, "check", false, "take the paths for repositories, and check their solvers")
	flags.IntVar(&opts.Solvers.Year, "year", 0, "check only the puzzles of `YEAR`, and assume it for paths that have no year")
	flags.StringVar(&opts.Date, "date", "", "name the logs for `DATE`, such as 2020-12-01 (default today)")
	flags.DurationVar(&solve.cfg.Timeout, "timeout", 30*time.Minute, "stop a job after `DURATION`; solvers have their own limits")
	flags.BoolVar(&opts.Solvers.Rebuild, "rebuild", false, "reuse no run from a log")
	flags.BoolVar(&opts.Solvers.FailFast, "fail-fast", false, "run no more inputs for a solver after its first failure")
	solve.addSelection(cmd)
	solve.addMachine(cmd, ks)
	return cmd
}
