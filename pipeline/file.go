package pipeline

import (
	"context"
	"iter"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
	"github.com/puzzlebatch/batch/pipeline/internal/classify"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A worker does one job at a time.
type worker struct {
	plan     *plan
	account  *budget.Account
	reader   inputs.Reader // with a buffer that it reuses
	progress *progress
	watch    *watch // nil unless the run reports its progress
}

func newWorker(p *plan, progress *progress) *worker {
	w := &worker{plan: p, progress: progress, reader: p.newReader()}
	var report func(generation, total int64)
	if p.cfg.ProgressEvery > 0 {
		w.watch = progress.newWatch()
		report = w.watch.report
	}
	w.account = p.budget.NewAccount(report)
	return w
}

func (p *plan) newReader() inputs.Reader {
	return inputs.Reader{MaxSize: p.cfg.MaxFileSize, Stdin: p.cfg.Stdin, KeepRaw: p.cfg.Inspect != nil}
}

// doFile takes a file from its name to its outcome.
func (w *worker) doFile(run context.Context, file inputs.File) outcome {
	return w.attempt(run, w.plan.sourceOf(file), func(ctx context.Context, r *Result) (outcome, error) {
		// Read the head. It is all that a file of another shard needs, unless every shard has jobs in it.
		source := w.reader.Open(ctx, file)
		defer source.Close()
		mine := w.plan.cfg.Shard.Has(file.Job)
		if !mine {
			if input, sweep := w.plan.classifier.Glance(file.Path, source); !sweep {
				return elsewhere{job: file.Job, isInput: input}, nil
			}
		}
		if source.Once {
			w.account.Pin()
		}

		// Classify it, which opens it if it is an input.
		finding := w.plan.classifier.Recognise(ctx, file.Path, source, w.account)
		action := w.plan.classifier.Decide(finding, file)
		if finding.Kind != nil && action != classify.Skip {
			r.Kind = finding.Kind.Name
		}
		sweep, isSweep := finding.Work.(*kind.Sweep)
		switch {
		case isSweep:
			return &expanded{Sweep: sweep, kind: finding.Kind, source: r.Source, memory: w.account.Held()}, nil
		case !mine:
			return elsewhere{job: file.Job, isInput: true}, nil
		case action == classify.Report:
			return nil, finding.Err
		case action == classify.Skip:
			r.Status, r.Reason = record.Skipped, finding.Reason()
			return skipped{r}, nil
		}

		// Solve it.
		job := finding.Work.(*kind.Job)
		defer release(job)
		if w.plan.cfg.Inspect == nil {
			job.Text = nil
			w.account.Drop(finding.Size) // so that the board can have the text's memory
		}
		outcome, err := w.plan.doJob(ctx, order{kind: finding.Kind, job: job, file: file}, w.account, r)
		if _, solved := outcome.(finished); !solved || w.plan.cfg.Inspect == nil {
			return outcome, err
		}
		return w.plan.inspect(run, r, Puzzle{Clean: job.Text, Raw: finding.Raw, Smaller: smaller(finding.Kind)})
	})
}

// doSwept takes one job of a sweep to its outcome.
func (w *worker) doSwept(run context.Context, task sweptTask) outcome {
	source := task.sweep.source
	source.Job = task.name
	return w.attempt(run, source, func(ctx context.Context, r *Result) (outcome, error) {
		job := task.sweep.Job(task.index)
		defer release(job)
		return w.plan.doJob(ctx, order{kind: task.sweep.kind, job: job, memory: task.sweep.memory}, w.account, r)
	})
}

// attempt runs the steps within the budget, and gives an error its outcome.
func (w *worker) attempt(run context.Context, source record.Source, steps func(context.Context, *Result) (outcome, error)) outcome {
	w.watch.begin(source.Job)
	defer w.watch.end()
	var r *Result
	var o outcome
	elapsed, err := w.account.Do(run, func(ctx context.Context) (err error) {
		r = &Result{Source: source}
		o, err = steps(ctx, r)
		return err
	})
	r.Elapsed = elapsed
	switch {
	case err == nil:
		return o
	case run.Err() != nil:
		return stopped{}
	}
	return finished{failure(r, err)}
}

func (p *plan) sourceOf(file inputs.File) record.Source {
	return record.Source{Path: file.Path, Job: file.Job, Owner: p.ownerOf(file)}
}

func (p *plan) ownerOf(file inputs.File) string {
	if p.cfg.Owner != nil {
		if found := p.cfg.Owner.FindStringSubmatch(file.Path); found != nil && found[1] != "" {
			return found[1]
		}
	}
	return p.finder.Owner(file)
}

// inspect is not under the job's clock: a solver that it runs has a timeout of its own.
func (p *plan) inspect(run context.Context, r *Result, puzzle Puzzle) (outcome, error) {
	check := p.cfg.Inspect(run, r, puzzle)
	if check == nil {
		return finished{r}, run.Err()
	}
	return checked{check}, run.Err()
}

func smaller(k *kind.Kind) func([]byte) iter.Seq[[]byte] {
	if k.Puzzle.Smaller == nil {
		return func([]byte) iter.Seq[[]byte] { return func(func([]byte) bool) {} }
	}
	return k.Puzzle.Smaller
}

func release(job *kind.Job) {
	if job.Release != nil {
		job.Release()
	}
}
