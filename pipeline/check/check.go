// Package check runs other people's solvers on everyone's inputs and judges
// their answers: by ours, by the expected ones, or by the majority. It can cut a
// failing input down to a small one. docs/checking.md is the manual.
//
// The pipeline finds and solves the inputs, and each becomes a case (cases.go).
// Each solver of its puzzle is run on it (stages.go, attempt.go), its answers are
// read (answers.go), and judged (judge.go).
package check

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// DefaultTimeout is how long a solver may take on one input.
const DefaultTimeout = time.Minute

// Options say how to run and judge solvers. Solver or Group must name one.
// A solvers file may give each of its own another InputName, Dir, final newline, Answer and Time.
type Options struct {
	// Solver is a shell command. "{}" stands for a file with the input; without it, the input is on standard input.
	Solver    string
	InputName string         // if set, the solver runs in a fresh directory that has the input under this name
	Raw       bool           // pass the file's own bytes, not the clean input
	Answer    *regexp.Regexp // its groups are the answers; nil takes them from ordinary output
	Part      int            // judge only this part; 0 for both
	Timeout   time.Duration  // 0 means DefaultTimeout
	Shrink    string         // a directory for the first failing input of each kind, cut down

	Dir            string         // if set, the solver runs in a private copy of this folder
	NoFinalNewline bool           // leave it off the clean input
	Time           *regexp.Regexp // its first group is the solver's own time, in milliseconds
	Repeat         int            // time each run so often and keep the median; 0 means once
	Group          *Group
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

	// Again is a command line that repeats these settings, less solvers and paths, for [record.Check.Command].
	Again []string
	// Resumable has each run written at once, even if it cannot be judged before others have ended.
	Resumable bool
}

// Validate reports what [Write] would refuse, mistakes in a solvers file too.
func (o *Options) Validate() error {
	_, err := o.roster(context.Background())
	return err
}

func (o *Options) validateSettings() error {
	switch {
	case o.Part < 0 || o.Part > 2:
		return errors.New("the part must be 1 or 2")
	case o.Timeout < 0:
		return errors.New("the timeout cannot be negative")
	case o.Repeat < 0:
		return errors.New("the number of repeats cannot be negative")
	case o.InputName != "" && !filepath.IsLocal(o.InputName):
		return errInputName
	case o.Time != nil && o.Time.NumSubexp() == 0:
		return errTimeGroup
	}
	return nil
}

var (
	errInputName = errors.New("the input's name must stay inside the solver's directory")
	errTimeGroup = errors.New("the pattern for the time needs a group in parentheses")
)

// Write checks the solvers on every input, and writes a check record for each
// pair. In the summary, those that a solver failed count as errors.
func Write(ctx context.Context, cfg pipeline.Config, opts Options, out record.Writer) (record.Summary, error) {
	started := time.Now()
	c, err := newChecker(ctx, cfg, opts)
	if err != nil {
		return record.Summary{}, err
	}
	defer c.scratch.close()

	w := &writer{checker: c, out: out, started: started, tally: newTally()}
	err = c.runStages(ctx, w)
	if !w.begun || out.Err() != nil {
		return w.summary, cmp.Or(out.Err(), err)
	}
	if err == nil {
		err = w.shrinkAll(ctx)
	}
	summary := w.finish(err == nil)
	return summary, cmp.Or(context.Cause(ctx), out.Flush(), err)
}

// A checker is what every run of a solver is done under. Its fields never change.
type checker struct {
	opts     Options
	group    Group
	cfg      pipeline.Config
	solvers  []*solver
	places   map[string]captures // of each input that a pattern has found, by its path
	narrowed bool                // to some of those
	earlier  *journal
	scratch  *scratch
	notCode  fileFilter
}

func newChecker(ctx context.Context, cfg pipeline.Config, opts Options) (*checker, error) {
	r, err := opts.roster(ctx)
	if err != nil {
		return nil, err
	}
	opts.Timeout = cmp.Or(opts.Timeout, DefaultTimeout)
	cfg.Workers = cmp.Or(cfg.Workers, runtime.GOMAXPROCS(0))
	c := &checker{opts: opts, group: *cmp.Or(opts.Group, new(Group)), cfg: cfg, solvers: r.solvers}
	c.group.Year = cmp.Or(c.group.Year, r.year)
	c.group.Expect = cmp.Or(c.group.Expect, cfg.Expect)
	c.cfg.Expect = nil
	if err := c.findInputs(r.inputs); err != nil {
		return nil, err
	}
	if opts.Shrink != "" {
		if err := os.MkdirAll(opts.Shrink, 0o777); err != nil {
			return nil, err
		}
	}
	c.earlier, err = readJournal(ctx, cfg.Resume)
	if err != nil {
		return nil, err
	}
	c.scratch, err = newScratch()
	if err != nil {
		return nil, err
	}
	c.notCode = c.inputsAndLogs()
	for _, s := range c.solvers {
		s.identify(c.notCode)
	}
	return c, nil
}
