package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/classify"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// doFile takes a file from its name to its outcome.
func (w *worker) doFile(runCtx context.Context, file inputs.File) outcome {
	var inputHash uint64
	defer func() { w.run.inputs.Add(inputHash) }()
	return w.attempt(runCtx, w.run.sourceOf(file), func(ctx context.Context, r *Result) (outcome, error) {
		// Read its head. That is all that a file of another shard needs, unless every shard has jobs in it.
		opened := w.reader.Open(ctx, file)
		defer opened.Close()
		mine := w.run.cfg.Shard.Has(file.Job)
		if w.run.cfg.Shard.Count > 1 {
			input, sweep := w.run.classifier.Glance(file.Path, opened)
			if input {
				inputHash = hashInput(file, opened)
			}
			if !mine && !sweep {
				return elsewhere{job: file.Job, isInput: input}, nil
			}
		}
		if opened.Once {
			w.account.Pin() // a pipe cannot be read anew, so this job must not be made to start again
		}

		// Recognise it: a kind that may take it gets the whole text, and opens that as a job or a sweep.
		finding := w.run.classifier.Recognise(ctx, file.Path, opened, w.account)
		if sweep, ok := finding.Work.(*kind.Sweep); ok {
			r.Kind = finding.KindName()
			return &expanded{Sweep: sweep, kind: finding.Kind, source: r.Source, memory: w.account.Held()}, nil
		}
		if !mine {
			return elsewhere{job: file.Job, isInput: true}, nil
		}

		switch w.run.classifier.Decide(finding, file) {
		case classify.Skip:
			r.Status, r.Reason = record.Skipped, finding.Reason()
			return skipped{r, finding.Nature == classify.Unwanted && w.run.cfg.Only != ""}, nil
		case classify.Report:
			r.Kind = finding.KindName()
			return nil, finding.Err // attempt makes a failed result of any error
		case classify.Forward:
			clean := bytes.TrimRight(finding.Text, "\n")
			r.Status, r.Digest = record.OK, record.HashOf(clean)
			return w.run.withText(r, nil, clean, finding.Raw), nil
		default: // classify.Solve
			r.Kind = finding.KindName()
			return w.solveFile(ctx, file, finding, r)
		}
	})
}

// attempt runs a job's steps on a processor and under the clock, and gives an
// error its outcome. If they outgrow their memory while others hold the rest,
// they are run again from the start. So they change nothing but the result that they are given.
func (w *worker) attempt(runCtx context.Context, source record.Source, steps func(context.Context, *Result) (outcome, error)) outcome {
	w.watch.begin(source.Job)
	defer w.watch.end()
	var r *Result
	var o outcome
	elapsed, err := w.account.Do(runCtx, func(ctx context.Context) (err error) {
		r = &Result{Source: source}
		o, err = steps(ctx, r)
		return err
	})
	r.Elapsed = elapsed
	switch {
	case err == nil:
		return o
	case runCtx.Err() != nil:
		return stopped{}
	}
	failed := failure(r, err)
	if failed.Status == record.Timeout {
		failed.Reached = w.account.Reached()
	}
	return finished{Result: failed}
}

// failure keeps of a result only what says which job it was: its names, kind, hashes and settings.
func failure(r *Result, err error) *Result {
	failed := &Result{Source: r.Source, Fingerprint: r.Fingerprint, Params: r.Params, Elapsed: r.Elapsed}
	failed.Status = record.Failed
	failed.Error = budget.WithLimit(err).Error()
	if _, timedOut := errors.AsType[budget.TimeoutError](err); timedOut {
		failed.Status = record.Timeout
	}
	if fault, ok := errors.AsType[*text.Error](err); ok {
		failed.Line, failed.Column = fault.Line, fault.Column
	}
	return failed
}

// solveFile is for a file that is one job.
func (w *worker) solveFile(ctx context.Context, file inputs.File, finding classify.Finding, r *Result) (outcome, error) {
	job := finding.Work.(*kind.Job)
	defer release(job)
	a := assignment{kind: finding.Kind, job: job, file: file}
	if !w.run.request.Puzzles {
		job.Text = nil
		w.account.Drop(finding.Size) // so that the board can have the text's memory
		return w.run.doJob(ctx, a, w.account, r)
	}
	if job.Text == nil {
		return nil, fmt.Errorf("the kind %s is a puzzle, but made a job without Text", r.Kind)
	}
	outcome, err := w.run.doJob(ctx, a, w.account, r)
	if _, done := outcome.(finished); !done {
		return outcome, err
	}
	return w.run.withText(r, a.kind.Puzzle, job.Text, finding.Raw), nil
}

func (p *run) withText(r *Result, puzzle *kind.Puzzle, clean, raw []byte) outcome {
	dir := p.request.TextDir
	return finished{Result: r, Puzzle: &solved.Puzzle{Kind: puzzle, Clean: solved.Keep(dir, clean), Raw: solved.Keep(dir, raw)}}
}

// doSwept takes one job of a sweep to its outcome.
func (w *worker) doSwept(runCtx context.Context, task sweptTask) outcome {
	source := task.sweep.source
	source.Job = task.name
	return w.attempt(runCtx, source, func(ctx context.Context, r *Result) (outcome, error) {
		job := task.sweep.Job(task.index)
		defer release(job)
		w.account.Share(task.sweep.memory)
		return w.run.doJob(ctx, assignment{kind: task.sweep.kind, job: job, memory: task.sweep.memory}, w.account, r)
	})
}

func (p *run) sourceOf(file inputs.File) record.Source {
	return record.Source{Path: file.Path, Job: file.Job, Owner: p.ownerOf(file)}
}

func (p *run) ownerOf(file inputs.File) string {
	if owner, found := inputs.OwnerBy(p.cfg.Owner, file.Path); found {
		p.ownerMatched.Store(true)
		return owner
	}
	return p.finder.Owner(file)
}

func release(job *kind.Job) {
	if job.Release != nil {
		job.Release()
	}
}
