package pipeline

import (
	"iter"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/budget"
)

// A worker does one job at a time.
type worker struct {
	run      *run
	account  *budget.Account
	reader   inputs.Reader // with a buffer that it reuses
	progress *progress
	watch    *watch // nil unless the run reports its progress
}

func newWorker(p *run, progress *progress) *worker {
	w := &worker{run: p, progress: progress, reader: p.newReader()}
	var report func(generation, total int64)
	if progress.every > 0 {
		w.watch = progress.newWatch()
		report = w.watch.report
	}
	w.account = p.budget.NewAccount(report)
	return w
}

func (p *run) newReader() inputs.Reader {
	return inputs.Reader{MaxSize: p.cfg.MaxFileSize, Stdin: p.cfg.Stdin, KeepRaw: p.request.Raw}
}

// tasks yields what comes through a queue. The account keeps its processor for
// as long as there is work, and leaves it to other jobs' bands when there is none.
func tasks[T any](queue <-chan T, account *budget.Account) iter.Seq[T] {
	return func(yield func(T) bool) {
		defer account.Rest()
		for {
			var task T
			var open bool
			select {
			case task, open = <-queue:
			default:
				account.Rest()
				task, open = <-queue
			}
			if !open || !yield(task) {
				return
			}
		}
	}
}
