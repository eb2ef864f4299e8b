package cli

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/protect"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/check"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func newCheck(ks kinds) *cobra.Command {
	solve := newSolveFlags(ks)
	output := outputFlags{newCSV: record.NewCheckCSV}
	var group check.Group
	opts := check.Options{Group: &group}
	var expect string
	var watch bool
	cmd := &cobra.Command{
		Use:   "check --solver CMD PATH...",
		Short: "Run other solvers on each input and judge their answers",
		Long: `Run any programs on everyone's inputs, in parallel, and judge what they print: by our own
answers, by the expected ones, or by the majority. Solvers run with your rights.

CMD runs through the shell. {} stands for a file that holds the input, and {text} for the input
itself; without either, it comes on standard input. Answers are taken from ordinary output, such
as "Part 1: 2265" or two bare lines. A solvers file finds many solvers and inputs by patterns.`,
		Example: `  $batch check --solver 'python3 day11.py {}' --only seating friends/
  $batch check --solver 'cargo run -q' --dir day16 --input-name input.txt --shrink small/ lists/
  $batch check --solvers group.toml -o night.jsonl --resume`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			solve.pathsOptional = group.File != "" || group.Inputs != ""
			cfg, err := solve.config(cmd, paths)
			if err == nil {
				err = opts.Validate()
			}
			if err != nil {
				return err
			}
			if isLog(expect) {
				group.ExpectLog = expect
			} else if group.Expect, err = readExpected(cmd.Context(), expect, inputs.ParseTextAnswerTable); err != nil {
				return err
			}
			protect.Files(cmd.Context(), group.File, group.Baseline, group.ExpectLog) // they are read only after the log is opened
			group.Again = againWith(cmd)
			group.Resumable = !output.toStdout()
			return output.stream(cmd, cfg, func(cfg pipeline.Config, out record.Writer) error {
				conclude := func(summary record.Summary, err error) error {
					solve.hintAfter(cmd, summary)
					return output.conclude(cmd, summary, err)
				}
				if !watch {
					return conclude(check.Write(cmd.Context(), cfg, opts, out))
				}
				return check.Watch(cmd.Context(), cfg, opts, out, func(summary record.Summary, err error) {
					if err := conclude(summary, err); err != nil && !errors.Is(err, errFailed) {
						complain(cmd, err)
					}
				})
			})
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&group.Solvers, "solver", nil, "the shell command `CMD` to judge (repeatable)")
	flags.StringVar(&group.File, "solvers", "", "take solvers and inputs from the TOML `FILE`")
	flags.StringArrayVar(&group.Pick, "pick", nil, "run only the solver of this `NAME` (repeatable)")
	flags.StringVar(&group.Inputs, "inputs", "", "take what matches `PATTERN`, such as 'day{day}/{owner}.txt', for inputs of any day")
	flags.IntVar(&group.Year, "year", 0, "take paths that name no year to be of `YEAR`")
	flags.StringVar(&expect, "expect", "", "take the right answers from a CSV `FILE` of path,part1,part2, or from a log of check")
	flags.StringVar(&group.Answers, "answers", "", "take the right answers from the files that match `PATTERN`")
	flags.BoolVar(&group.Accept, "accept", false, "write the answers that a majority gives to those files")
	flags.StringVar(&group.Examples, "examples", "", "first run the examples that match `PATTERN`, which have their answers beside them")
	flags.StringVar(&group.Baseline, "baseline", "", "run only what has changed since `LOG`, and fail only for what it did not have")
	flags.BoolVar(&watch, "watch", false, "judge again whenever a solver or an input is saved")
	flags.IntVar(&opts.Warmup, "warmup", 0, "run `N` times before the runs that are timed")
	flags.Var(sizeValue(&opts.Memory, ""), "solver-memory", "end a solver that takes more than this, with its children")
	flags.StringVar(&opts.Dir, "dir", "", "run it in a private copy of `DIR`")
	flags.StringVar(&opts.Build, "build", "", "first run the shell command `CMD`, which may make the program {bin}")
	flags.BoolVar(&opts.Rebuild, "rebuild", false, "drop the kept builds, and take over no run from a log")
	flags.StringVar(&opts.InputName, "input-name", "", "put the input in its directory, which is fresh or that copy, as `NAME`")
	flags.BoolVar(&opts.Raw, "raw", false, "give it the file's own bytes, not the clean input")
	flags.BoolVar(&opts.NoFinalNewline, "no-final-newline", false, "give it the input without a final newline")
	flags.Var(patternValue(&opts.Answer), "answer", "take the answers from this pattern's groups")
	flags.Var(patternValue(&opts.Time), "time", "take its own time, in milliseconds, from this pattern's group")
	flags.IntVar(&opts.Part, "part", 0, "judge only part `N`")
	flags.IntVar(&opts.Repeat, "repeat", 1, "time each run `N` times, and keep the median")
	flags.DurationVar(&opts.Timeout, "timeout", check.DefaultTimeout, "end the solver and its children after `D`")
	flags.StringVar(&opts.Shrink, "shrink", "", "cut the first failing input of each kind down, and save it in `DIR`")
	addChoice(cmd, &solve.cfg.Only, "only", ks.puzzles().names(), "skip inputs that are not of this kind: %s")
	cmd.MarkFlagsOneRequired("solver", "solvers")
	output.add(cmd, &solve.cfg)
	solve.addSelection(cmd)
	solve.addMachine(cmd, ks.puzzles())
	return cmd
}

// isLog goes by the start of a file. It does not touch a pipe, which can be read only once.
func isLog(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false // reading it as a table meets the error again
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, int64(len(record.Opening))))
	return string(head) == record.Opening
}

// againWith is the command with those of its flags that decide how one solver fares on one input.
func againWith(cmd *cobra.Command) []string {
	deciding := []string{"inputs", "year", "expect", "answers", "examples", "solver-memory", "dir", "build", "input-name", "raw", "no-final-newline", "answer", "time", "part", "timeout", "kind", "repeat", "warmup"}
	words := []string{cmd.Root().Name(), cmd.Name()}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if slices.Contains(deciding, f.Name) || f.Annotations[optionMark] != nil {
			words = append(words, "--"+f.Name+"="+f.Value.String())
		}
	})
	return words
}
