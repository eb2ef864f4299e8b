package cli

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/command"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func newCheck(ks kinds) *cobra.Command {
	solve := newSolveFlags(ks)
	output := outputFlags{newCSV: record.NewCheckCSV}
	var opts command.CheckOptions
	var watch bool
	cmd := &cobra.Command{
		Use:   "check [--solver CMD] [PATH...]",
		Short: "Run your own solvers on each input and judge their answers",
		Long: `Each solver runs on each input, in parallel. Its answers are judged against the built-in
solver's, else against the expected answers, else against the majority of the solvers.
Without --solver or --solvers, it reads solvers.toml, or else finds your solvers as init does.
Given several repositories, it runs everyone's solvers on everyone's inputs.

CMD runs in the shell, in a private view of your project. In CMD, {} stands for the path of a
file that holds the input, and {text} for the input itself. Without either, the input comes
on standard input. Answers are read from ordinary output, such as "Part 1: 2265" or two lines
with one answer each.

Exits with 1 if a solver or an input failed, and with 2 if the run could not start or continue.`,
		Example: `  # In your repository: record your answers, so that a change fails from now on
  $batch check --accept
  # Run two friends' solvers on each other's inputs
  $batch check ann/ bob/
  # Test a script on everyone's seating grids
  $batch check --solver 'python3 day11.py {}' --only seating friends/
  # Test a project that opens input.txt, and save a small input on which it fails
  $batch check --solver 'cargo run -q' --dir day16 --input-name input.txt --shrink small/ lists/
  # Test a group's solvers, running only what has changed since the log was written
  $batch check --solvers group.toml -o night.jsonl --resume`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			solve.pathsOptional = opts.File != "" || len(opts.Solvers) == 0 || len(opts.Inputs) > 0
			cfg, err := solve.config(cmd, paths)
			if err == nil {
				err = opts.Validate(cfg.Paths)
			}
			if err != nil {
				return err
			}
			cfg.Guard.Protect(cmp.Or(opts.File, command.SolversFile), opts.Baseline, opts.Expect)
			opts.Started, opts.Again = noticeOfConfinement(cmd), againWith(cmd)
			if !output.toStdout() {
				opts.Log = output.path
			}
			return output.stream(cmd, cfg, func(cfg pipeline.Config, out record.Writer) error {
				conclude := func(summary record.Summary, err error) error {
					solve.hintAfter(cmd, summary)
					return output.conclude(cmd, summary, err)
				}
				if !watch {
					return conclude(command.Check(cmd.Context(), cfg, opts, out))
				}
				return command.Watch(cmd.Context(), cfg, opts, out, func(summary record.Summary, err error) {
					if err := conclude(summary, err); err != nil && !errors.Is(err, errFailed) {
						complain(cmd, err)
					}
				})
			})
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&opts.Solvers, "solver", nil, "run the shell command `CMD` as a solver (repeatable)")
	flags.StringVar(&opts.File, "solvers", "", "read solvers and inputs from the TOML `FILE`")
	flags.StringArrayVar(&opts.Pick, "pick", nil, "run only the solver called `NAME` (repeatable)")
	flags.StringArrayVar(&opts.Inputs, "inputs", nil, "use the files that match `PATTERN` as inputs, for any puzzle, such as 'day{day}/{owner}.txt' (repeatable)")
	flags.IntVar(&opts.Year, "year", 0, "check only the puzzles of `YEAR`, and assume it for paths that have no year")
	flags.Var(daysValue(&opts.Days), "day", "check only these days, such as 5 or 1-9,12")
	flags.StringVar(&opts.Expect, "expect", "", "read expected answers from a CSV `FILE` of path,part1,part2, or from a log of check")
	flags.StringVar(&opts.Answers, "answers", "", "read expected answers from the files that match `PATTERN`, such as 'day{day}/{owner}.ans'")
	flags.BoolVar(&opts.Accept, "accept", false, "record the majority's answers, or a solver's on its own input, beside the inputs or where --answers says")
	flags.StringVar(&opts.Examples, "examples", "", "first run the examples that match `PATTERN`; their answers are in .refout files beside them")
	flags.StringVar(&opts.Baseline, "baseline", "", "run only what has changed since the log in `FILE`, and exit with 1 only for new failures")
	flags.BoolVar(&watch, "watch", false, "keep running, and check again whenever a file that a verdict rests on is saved")
	flags.IntVar(&opts.Warmup, "warmup", 0, "run each solver `N` times on an input before timing it")
	flags.Var(sizeValue(&opts.Memory, ""), "solver-memory", "kill a solver that, with its child processes, uses more memory than SIZE (Linux only)")
	flags.StringVar(&opts.Dir, "dir", "", "start the solver in `DIR`")
	flags.StringVar(&opts.Build, "build", "", "first build the solver with the shell command `CMD`; {bin} stands for the program that it writes")
	flags.BoolVar(&opts.FailFast, "fail-fast", false, "run no more inputs for a solver after its first failure")
	flags.BoolVar(&opts.Rebuild, "rebuild", false, "reuse no run from a log")
	flags.BoolVar(&opts.Unconfined, "unconfined", false, "give solvers all your rights, files and variables, and the network")
	flags.StringVar(&opts.InputName, "input-name", "", "put the input in the solver's working directory as the file `NAME`")
	flags.BoolVar(&opts.Raw, "raw", false, "give the solver every file's exact bytes, not only those of its own input")
	flags.BoolVar(&opts.NoFinalNewline, "no-final-newline", false, "give the solver the input without a final newline")
	flags.Var(patternValue(&opts.Answer), "answer", "read the answers from the groups of REGEX, matched on the solver's output")
	flags.Var(patternValue(&opts.Time), "time", "read the solver's own timing, in milliseconds, from the group of REGEX")
	flags.IntVar(&opts.Part, "part", 0, "judge only part `N`")
	flags.IntVar(&opts.Repeat, "repeat", 1, "run each solver `N` times on an input, and report the median time")
	flags.DurationVar(&opts.Timeout, "timeout", command.DefaultTimeout, "kill a solver and its child processes after `DURATION`")
	flags.StringVar(&opts.Shrink, "shrink", "", "reduce the first failing input of each kind to a small one that still fails, and save it in `DIR`")
	addChoice(cmd, &solve.cfg.Only, "only", ks.puzzles().names(), "skip inputs that are not of this `KIND`: %s")
	output.add(cmd, &solve.cfg)
	solve.addSelection(cmd)
	solve.addMachine(cmd, ks.puzzles())
	return cmd
}

// noticeOfConfinement speaks once, however many rounds there are.
func noticeOfConfinement(cmd *cobra.Command) func(record.Confinement) {
	said := false
	return func(level record.Confinement) {
		switch {
		case said:
		case level == record.PartlyConfined:
			hint(cmd, "confinement is partial on this system: solvers run in private folders, but may be able to reach your files by their full paths, and the network")
		case level == record.Unconfined:
			hint(cmd, "confinement is off: solvers have all your rights, files and variables")
		}
		said = true
	}
}

// againWith is the command with those of its flags that decide how one solver fares on one input.
func againWith(cmd *cobra.Command) []string {
	deciding := []string{"inputs", "year", "expect", "answers", "examples", "solver-memory", "dir", "build", "input-name", "raw", "no-final-newline", "answer", "time", "part", "timeout", "kind", "repeat", "warmup", "unconfined"}
	words := []string{cmd.Root().Name(), cmd.Name()}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		values := []string{f.Value.String()}
		if list, isList := f.Value.(pflag.SliceValue); isList {
			values = list.GetSlice()
		}
		for _, value := range values {
			if slices.Contains(deciding, f.Name) || f.Annotations[optionMark] != nil {
				words = append(words, "--"+f.Name+"="+value)
			}
		}
	})
	return words
}
