package cli

import (
	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/check"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func newCheck(ks kinds) *cobra.Command {
	solve := newSolveFlags(ks)
	var output outputFlags
	var opts check.Options
	cmd := &cobra.Command{
		Use:   "check --solver CMD PATH...",
		Short: "Run another solver on each input and judge its answers",
		Long: `Run any program on the input of each puzzle, in parallel, and judge what it prints: pass,
wrong, crash or timeout; or no-answer, where the input has none and the solver is not run.

CMD runs through the shell. {} stands for a file that holds the input; without it, the input
comes on standard input. Answers are taken from ordinary output, such as "Part 1: 2265" or two
bare numbers.`,
		Example: `  $batch check --solver 'python3 day11.py {}' --only seating friends/
  $batch check --solver ./day16 --input-name input.txt --shrink small/ lists/`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			cfg, err := solve.config(cmd, paths)
			if err == nil {
				err = opts.Validate()
			}
			if err != nil {
				return err
			}
			return output.stream(cmd, cfg, func(cfg pipeline.Config, out record.Writer) error {
				summary, err := check.Write(cmd.Context(), cfg, opts, out)
				solve.hintAfter(cmd, summary)
				return output.judge(cmd, summary, err, false)
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Solver, "solver", "", "the shell command `CMD` to judge")
	flags.StringVar(&opts.InputName, "input-name", "", "run it in a fresh directory that has the input as `NAME`")
	flags.BoolVar(&opts.Raw, "raw", false, "give it the file's own bytes, not the clean input")
	flags.Var(patternValue(&opts.Answer), "answer", "take the answers from this pattern's groups")
	flags.IntVar(&opts.Part, "part", 0, "judge only part `N`")
	flags.DurationVar(&opts.Timeout, "timeout", check.DefaultTimeout, "end the solver and its children after `D`")
	flags.StringVar(&opts.Shrink, "shrink", "", "cut the first failing input of each kind down, and save it in `DIR`")
	addChoice(cmd, &solve.cfg.Only, "only", ks.puzzles().names(), "skip inputs that are not of this kind: %s")
	cobra.CheckErr(cmd.MarkFlagRequired("solver"))
	output.add(cmd, &solve.cfg, "json", "table")
	solve.addSelection(cmd)
	solve.addMachine(cmd, ks.puzzles())
	return cmd
}
