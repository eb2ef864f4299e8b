package pipeline

import (
	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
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
