// Package check runs someone else's solver on the inputs of puzzles, judges
// its answers against ours, and cuts a failing input down to a small one.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// DefaultTimeout is how long a solver may take on one input.
const DefaultTimeout = time.Minute

// Options say how to run and judge a solver. Only Solver must be set.
type Options struct {
	// Solver is a shell command. "{}" stands for a file with the input; without it, the input is on standard input.
	Solver    string
	InputName string         // if set, the solver runs in a fresh directory that has the input under this name
	Raw       bool           // pass the file's own bytes, not the clean input
	Answer    *regexp.Regexp // its groups are the answers; nil takes them from ordinary output
	Part      int            // judge only this part; 0 for both
	Timeout   time.Duration  // 0 means DefaultTimeout
	Shrink    string         // a directory for the first failing input of each kind, cut down
}

// Validate reports what [Write] would refuse.
func (o *Options) Validate() error {
	switch {
	case strings.TrimSpace(o.Solver) == "":
		return errors.New("no solver is given")
	case o.Part < 0 || o.Part > 2:
		return errors.New("the part must be 1 or 2")
	case o.Timeout < 0:
		return errors.New("the timeout cannot be negative")
	case o.InputName != "" && !filepath.IsLocal(o.InputName):
		return errors.New("the input's name must stay inside the solver's directory")
	}
	return nil
}

// Write checks the solver on every input of cfg, and writes a check record for
// each. In the summary, inputs that the solver failed on count as errors.
func Write(ctx context.Context, cfg pipeline.Config, opts Options, out record.Writer) (record.Summary, error) {
	if err := opts.Validate(); err != nil {
		return record.Summary{}, err
	}
	if opts.Shrink != "" {
		if err := os.MkdirAll(opts.Shrink, 0o777); err != nil {
			return record.Summary{}, err
		}
	}
	opts.Timeout = cmp.Or(opts.Timeout, DefaultTimeout)
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	c := &checker{Options: opts, cfg: cfg, abort: abort, failures: map[string]*failure{}}
	cfg.Inspect = c.inspect
	summary, err := pipeline.Write(ctx, cfg, withoutSummary{out})
	if err == nil {
		start := time.Now()
		var warnings []string
		warnings, err = c.shrinkAll(ctx, out)
		summary.Warnings = append(summary.Warnings, warnings...)
		summary.Complete = err == nil
		summary.Elapsed += time.Since(start)
	}
	if c.repeats && !c.varies && summary.Errors > 0 {
		summary.Warnings = append(summary.Warnings, "The solver gave the same answers for different inputs. If it opens a file of its own, say --input-name NAME.")
	}
	out.Summary(summary)
	return summary, cmp.Or(context.Cause(ctx), out.Flush(), err)
}

// withoutSummary holds the summary back until the shrunk inputs have their records.
type withoutSummary struct{ record.Writer }

func (withoutSummary) Summary(record.Summary) {}

type checker struct {
	Options
	cfg   pipeline.Config
	abort func(error) // for when no solver can be started at all

	mu              sync.Mutex
	failures        map[string]*failure // the first of each kind, by job
	sample          *record.Check       // any on which the solver printed an answer
	repeats, varies bool                // it repeated the sample's answers on another input; it gave others
}

func (c *checker) inspect(ctx context.Context, r *pipeline.Result, p pipeline.Puzzle) *record.Check {
	input := p.Raw
	if !c.Raw {
		input = withLineEnd(p.Clean)
	}
	check, err := c.judge(ctx, r, input, c.Timeout)
	if err != nil {
		if ctx.Err() == nil { // or the run is ending already, for a better reason
			c.abort(err)
		}
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.noteAnswers(check)
	if first := c.failures[r.Kind]; c.Shrink != "" && check.Failed() && started(check) && (first == nil || r.Job < first.check.Job) {
		c.failures[r.Kind] = &failure{check, slices.Clone(p.Clean), p.Smaller, answered(r)}
	}
	return check
}

// started is false for the shells' ways of saying that they could not run the command.
func started(check *record.Check) bool {
	return check.ExitCode == nil || !slices.Contains(cannotRun, *check.ExitCode)
}

// noteAnswers looks out for a solver that never reads what it is given.
func (c *checker) noteAnswers(check *record.Check) {
	p := check.Parts[max(c.Part, 1)-1]
	switch {
	case p == nil || p.Got == nil || *p.Got <= 0:
	case c.sample == nil:
		c.sample = check
	case *p.Got != *c.sample.Parts[max(c.Part, 1)-1].Got:
		c.varies = true
	case check.Digest != c.sample.Digest:
		c.repeats = true
	}
}

func withLineEnd(clean []byte) []byte { return slices.Concat(clean, []byte{'\n'}) }

func (c *checker) judges(part int) bool { return c.Part == 0 || c.Part == part+1 }

// judge runs the solver on an input whose result is r.
func (c *checker) judge(ctx context.Context, r *pipeline.Result, input []byte, timeout time.Duration) (*record.Check, error) {
	check := &record.Check{Source: r.Source, Verdict: record.Pass}
	for i, p := range r.Parts() {
		switch {
		case !c.judges(i):
		case p.Answer == nil:
			return &record.Check{Source: r.Source, Verdict: record.NoAnswer, Reason: fmt.Sprintf("part %d has no answer: %s", i+1, p.Outcome)}, nil
		default:
			check.Parts[i] = &record.CheckedPart{Expected: *p.Answer}
		}
	}
	run, err := c.run(ctx, input, timeout)
	if err != nil {
		return nil, err
	}
	check.Elapsed, check.Stderr, check.ExitCode = run.elapsed, run.stderr, run.exitCode

	var wrong []string
	got := c.answers(run.stdout, check.Parts)
	for i, p := range check.Parts {
		if p == nil {
			continue
		}
		p.Got = got[i]
		if p.Got == nil {
			wrong = append(wrong, fmt.Sprintf("part %d: no answer printed, expected %d", i+1, p.Expected))
		} else if !p.Correct() {
			wrong = append(wrong, fmt.Sprintf("part %d: got %d, expected %d", i+1, *p.Got, p.Expected))
		}
	}
	switch {
	case errors.Is(run.err, errTimeout):
		check.Verdict, check.Reason = record.TimedOut, fmt.Sprintf("still running after %s", timeout)
	case run.err != nil:
		check.Verdict, check.Reason = record.Crash, run.err.Error()
	case wrong != nil:
		check.Verdict, check.Reason = record.Wrong, strings.Join(wrong, "; ")
	}
	if check.Failed() {
		check.Stdout = strings.Clone(strings.ToValidUTF8(run.stdout[max(0, len(run.stdout)-outputTail):], ""))
	}
	return check, nil
}
