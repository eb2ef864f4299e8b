package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/classify"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An Input is one file's content, for [Solve].
type Input struct {
	// Path is optional. It names the result, may tell the format, and leads to the files that a scenario names.
	Path string
	Data []byte // as saved: packed or not, in any encoding
	// Combination picks a job of a sweep, as in "seed=3". Without it, that is the first.
	Combination string
}

// An InputError says that the one input that was asked for cannot be used.
type InputError struct {
	Path string
	Err  error
}

func (e *InputError) Error() string { return e.Path + ": " + budget.WithLimit(e.Err).Error() }
func (e *InputError) Unwrap() error { return e.Err }

// Solve solves one input that is in memory, under the kinds and the limits of
// cfg. If the input has no result, the error is an [*InputError]; after
// cfg.Timeout, one that matches [context.DeadlineExceeded].
func Solve(ctx context.Context, cfg Config, in Input) (*Result, error) {
	p, err := newRun(cfg.alone(nil), solved.Request{})
	if err != nil {
		return nil, err
	}
	path := cmp.Or(in.Path, inputs.Stdin)
	reader := p.newReader()
	open := func(context.Context) *inputs.Source { return reader.OpenBytes(in.Data) }
	var r *Result
	elapsed, err := p.withJob(ctx, path, in.Combination, open, func(ctx context.Context, a assignment, combination string, account kind.Budget) error {
		r = &Result{Source: record.Source{Path: path, Job: filepath.Base(path), Kind: a.kind.Name}}
		if combination != "" {
			r.Job += record.SweepMark + combination
		}
		_, err := p.doJob(ctx, a, account, r)
		return err
	})
	if err != nil {
		return nil, cmp.Or[error](context.Cause(ctx), &InputError{path, err})
	}
	r.Elapsed = elapsed
	return r, nil
}

// alone is c without what only a whole run has.
func (c Config) alone(paths []string) Config {
	c.Selection = inputs.Selection{Paths: paths}
	c.Resume, c.Pictures, c.Boards = nil, "", ""
	return c
}

// withJob opens one input within the budget, and has use do something with the job that it picks.
func (p *run) withJob(ctx context.Context, path, combination string, open func(context.Context) *inputs.Source,
	use func(ctx context.Context, a assignment, combination string, account kind.Budget) error,
) (elapsed time.Duration, err error) {
	var progress func(generation, total int64)
	if tell := p.cfg.OnProgress; tell != nil {
		progress = func(generation, total int64) {
			tell(record.Progress{Found: 1, Job: path, Generation: generation, Generations: total})
		}
	}
	account := p.budget.NewAccount(progress)
	defer account.Rest()
	return account.Do(ctx, func(ctx context.Context) error {
		source := open(ctx)
		defer source.Close()
		finding := p.classifier.Recognise(ctx, path, source, account)
		if finding.Nature != classify.Input {
			return finding.Err
		}
		job, picked, err := pick(finding.Work, combination)
		if err != nil {
			return err
		}
		defer release(job)
		return use(ctx, assignment{kind: finding.Kind, job: job}, picked, account)
	})
}

func pick(work kind.Work, combination string) (job *kind.Job, picked string, err error) {
	switch work := work.(type) {
	case *kind.Job:
		if combination == "" {
			return work, "", nil
		}
	case *kind.Sweep:
		if combination == "" {
			return work.Job(0), work.Name(0), nil
		}
		if i, found := work.Find(combination); found {
			return work.Job(i), combination, nil
		}
	}
	return nil, "", fmt.Errorf("the file has no job %q", combination)
}
