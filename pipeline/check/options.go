package check

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/check/internal/roster"
	"github.com/puzzlebatch/batch/pipeline/check/internal/solver"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// DefaultTimeout is how long a solver may take on one input.
const DefaultTimeout = time.Minute

// Options say how to run and judge solvers. Solver or Group must name one.
// A solvers file may give each of its own another InputName, Dir, Build, final newline, Answer and Time.
type Options struct {
	// Solver is a shell command. "{}" stands for a file with the input; without it, the input is on standard input.
	Solver    string
	InputName string         // if set, the input has this name in the solver's working directory
	Raw       bool           // pass the file's own bytes, not the clean input
	Answer    *regexp.Regexp // its groups are the answers; nil takes them from ordinary output
	Part      int            // judge only this part; 0 for both
	Timeout   time.Duration  // 0 means DefaultTimeout
	Shrink    string         // a directory for the first failing input of each kind, cut down

	Dir            string         // if set, the solver starts in this folder
	Build          string         // a shell command that is run once before; "{bin}" stands for the program that it makes
	Rebuild        bool           // take over no logged run
	NoFinalNewline bool           // leave it off the clean input
	Time           *regexp.Regexp // its first group is the solver's own time, in milliseconds
	Repeat         int            // time each run so often and keep the median; 0 means once
	Warmup         int            // run so often before the runs that are timed
	Memory         int64          // bytes for a solver and its children; 0 for no limit
	Unconfined     bool           // run with all the user's rights, files and variables
	// Started, if set, is told how far solvers are confined, before any runs.
	Started func(record.Confinement)
	Group   *Group
}

// A Group is more solvers, and inputs of any day.
type Group struct {
	Solvers []string // more commands like [Options.Solver]
	File    string   // a solvers file
	Pick    []string // if set, only the solvers of these names are run

	// Inputs is a pattern of paths such as "day{day}/{owner}.txt". It takes the place of the
	// file's. The paths of the run, if there are any, then only narrow it down.
	Inputs string
	Year   int // for paths that name none
	Expect *inputs.AnswerTable
	// ExpectFile is where Expect was read from. Solvers cannot read it, and [Watch] reads it again.
	ExpectFile string

	Answers   string // a pattern for the files with the expected answers, in place of the solvers file's
	Examples  string // one for the puzzles' examples, which have their answers beside them
	Accept    bool   // write the answers that a majority gives to those files
	ExpectLog string // a log whose right answers are expected for the same inputs
	// Baseline is a log, perhaps of another checkout. Its runs are taken over where nothing has changed, and its failures do not fail the run.
	Baseline string

	// Log is the file that the records go to, if any. Solvers cannot read it.
	Log string

	// Again is a command line that repeats these settings, less solvers and paths, for [record.Check.Command].
	Again []string
	// Resumable has each run written at once, even if it cannot be judged before others have ended.
	// The runs that are taken over from a Baseline are then written too, and so is what each run has read.
	Resumable bool
}

// Validate reports what [Write] would refuse, mistakes in a solvers file too.
func (o *Options) Validate() error {
	_, err := o.loadRoster(context.Background())
	return err
}

func (o *Options) loadRoster(ctx context.Context) (*roster.Roster, error) {
	switch {
	case o.Part < 0 || o.Part > 2:
		return nil, errors.New("the part must be 1 or 2")
	case o.Timeout < 0:
		return nil, errors.New("the timeout cannot be negative")
	case o.Memory < 0:
		return nil, errors.New("the limit on memory cannot be negative")
	case o.Repeat < 0 || o.Warmup < 0:
		return nil, errors.New("--repeat and --warmup cannot be negative")
	}
	group := cmp.Or(o.Group, new(Group))
	spec := roster.Spec{File: group.File, Commands: group.Solvers, Inputs: group.Inputs, Answers: group.Answers, Examples: group.Examples, Pick: group.Pick}
	spec.Defaults = solver.Recipe{BuildLine: o.Build, Dir: o.Dir, InputName: o.InputName, FinalNewline: !o.NoFinalNewline, Answer: o.Answer, Clock: o.Time}
	spec.Defaults.Timeout, spec.Defaults.Memory = cmp.Or(o.Timeout, DefaultTimeout), o.Memory
	if o.Solver != "" {
		spec.Commands = slices.Concat([]string{o.Solver}, group.Solvers)
	}
	return roster.Load(ctx, spec)
}
