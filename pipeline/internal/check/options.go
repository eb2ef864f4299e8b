package check

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/check/roster"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// DefaultTimeout is how long a solver may take on one input.
const DefaultTimeout = time.Minute

// Options say how to find, run and judge solvers. docs/flags.md describes each.
type Options struct {
	Solvers []string // shell commands
	File    string   // a solvers file
	Pick    []string // if set, only the solvers of these names are run

	// These patterns of paths take the place of the file's. The paths of the run then only narrow the inputs down.
	Inputs            []string
	Answers, Examples string
	Year              int          // of the puzzles to check, and of paths that name none
	Days              map[int]bool // if set, only these are checked
	Part              int          // judge only this part; 0 for both

	// A solvers file may give each of its own other values for these.
	Dir, Build, InputName string
	Raw, NoFinalNewline   bool
	Answer, Time          *regexp.Regexp
	Timeout               time.Duration // 0 means DefaultTimeout
	Memory                int64         // bytes for a solver and its children; 0 for no limit

	Repeat, Warmup int
	Rebuild        bool // take over no logged run
	Unconfined     bool
	FailFast       bool // run no more inputs for a solver that has failed

	Expect   string // a table of expected answers, or a log
	Baseline string // a log, perhaps of another checkout
	Accept   bool   // record the answers that have no other
	Shrink   string // a directory for the first failing input of each kind, cut down

	// IsWhole says that the paths and filters are those of the baseline, so that what they do not find is gone.
	IsWhole bool
	// Log is the file that the records go to, if any. It then also gets all that a later check needs to take runs over.
	Log string
	// Again is a command line that repeats these settings, less solvers and paths, for [record.Check.Command].
	Again []string
	// Started, if set, is told how far solvers are confined, before any runs.
	Started func(record.Confinement)
}

// Validate reports what [Write] would refuse of the solvers, mistakes in a solvers file too.
func (o *Options) Validate(paths []string) error {
	_, err := o.loadRoster(context.Background(), paths)
	return err
}

func (o *Options) loadRoster(ctx context.Context, paths []string) (*roster.Roster, error) {
	switch {
	case o.Part < 0 || o.Part > 2:
		return nil, errors.New("the part must be 1 or 2")
	case o.Timeout < 0:
		return nil, errors.New("the timeout cannot be negative")
	case o.Repeat < 0 || o.Warmup < 0:
		return nil, errors.New("--repeat and --warmup cannot be negative")
	}
	spec := roster.Spec{File: o.File, Commands: o.Solvers, Inputs: o.Inputs, Answers: o.Answers, Examples: o.Examples, Pick: o.Pick, Paths: paths, Year: o.Year}
	spec.Defaults = solver.Recipe{BuildLine: o.Build, Dir: o.Dir, InputName: o.InputName, FinalNewline: !o.NoFinalNewline, Answer: o.Answer, Clock: o.Time}
	spec.Defaults.Timeout, spec.Defaults.Memory = cmp.Or(o.Timeout, DefaultTimeout), o.Memory
	if o.Raw {
		spec.Defaults.Raw = &o.Raw
	}
	return roster.Load(ctx, spec)
}
