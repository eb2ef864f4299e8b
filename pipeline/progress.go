package pipeline

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// progress counts files, and the jobs of sweeps in place of their files.
type progress struct {
	started   time.Time
	every     time.Duration // between reports; 0 if there are none
	queued    atomic.Int64  // files that the finder has handed out
	counted   atomic.Int64  // all files, once countAhead knows
	sweptJobs atomic.Int64
	done      atomic.Int64
	watches   []*watch // one for each worker, made before the first report
}

// A watch follows the job that a worker has in hand. A nil watch does nothing.
type watch struct {
	mu      sync.Mutex
	job     string
	started time.Time

	generation, total atomic.Int64
}

func (p *progress) newWatch() *watch {
	w := new(watch)
	p.watches = append(p.watches, w)
	return w
}

func (w *watch) begin(job string) {
	if w != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.job, w.started = job, time.Now()
	}
}

func (w *watch) report(generation, total int64) {
	w.total.Store(total)
	w.generation.Store(generation)
}

func (w *watch) end() {
	if w != nil {
		w.report(0, 0)
	}
}

// A jobProgress is what a watch shows at one moment.
type jobProgress struct {
	job               string
	started           time.Time
	generation, total int64
}

func (w *watch) look() jobProgress {
	w.mu.Lock()
	defer w.mu.Unlock()
	return jobProgress{w.job, w.started, w.generation.Load(), w.total.Load()}
}

// countAhead walks the inputs a second time, since the bounded queue keeps the
// finder only just ahead of the workers. A short run is over before it starts.
func (p *progress) countAhead(ctx context.Context, finder *inputs.Finder) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(min(p.every/2, time.Second)):
	}
	var files int64
	for range finder.Walk(ctx, false) {
		files++
	}
	p.counted.Store(files)
}

func (p *progress) snapshot(resumed int64) record.Progress {
	now := record.Progress{Done: p.done.Load(), Found: max(p.counted.Load(), p.queued.Load()) + p.sweptJobs.Load()}
	var partial float64
	var oldest jobProgress
	for _, w := range p.watches {
		s := w.look()
		if s.generation == 0 {
			continue
		}
		if s.total > 0 {
			partial += min(1, float64(s.generation)/float64(s.total))
		}
		if oldest.job == "" || s.started.Before(oldest.started) {
			oldest = s
		}
	}
	now.Job, now.Generation, now.Generations = oldest.job, oldest.generation, oldest.total

	// Resumed jobs took no time, so they say nothing about the rest.
	worked := float64(now.Done-resumed) + partial
	now.Rate = worked / time.Since(p.started).Seconds()
	if p.counted.Load() > 0 && worked > 0 {
		const century = 100 * 365 * 24 * 3600
		left := (float64(now.Found-now.Done) - partial) / now.Rate
		now.Left = time.Duration(max(0, min(left, century)) * float64(time.Second))
	}
	return now
}
