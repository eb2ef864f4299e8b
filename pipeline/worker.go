package pipeline

import (
	"context"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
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

// attempt runs a job's steps on a processor and under the clock, and gives an
// error its outcome. If they outgrow their memory while others hold the rest,
// they are run again from the start. So they change nothing but the result that they are given.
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
