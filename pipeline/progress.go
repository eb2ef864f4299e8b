package pipeline

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// progress counts files, and the jobs of sweeps in place of their files.
type progress struct {
	started     time.Time
	queued      atomic.Int64 // files that the finder has handed out
	counted     atomic.Int64 // all files, once countAhead knows
	sweptJobs   atomic.Int64
	done        atomic.Int64
	simulations []*atomic.Pointer[simulation] // one for each worker
}

// A simulation is a running job's account of itself.
type simulation struct {
	job               string
	started           time.Time
	generation, total atomic.Int64
}

// countAhead walks the inputs a second time, since the bounded queue keeps the
// finder only just ahead of the workers. A short run is over before it starts.
func (r *run) countAhead(ctx context.Context) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(min(r.ProgressEvery/2, time.Second)):
	}
	var files int64
	for range r.finder.Files(false) {
		if files++; ctx.Err() != nil {
			return
		}
	}
	r.counted.Store(files)
}

func (r *run) snapshot() record.Progress {
	p := record.Progress{Done: r.done.Load(), Found: max(r.counted.Load(), r.queued.Load()) + r.sweptJobs.Load()}
	var partial float64
	var oldest *simulation
	for _, slot := range r.simulations {
		s := slot.Load()
		if s == nil || s.generation.Load() == 0 {
			continue
		}
		if total := s.total.Load(); total > 0 {
			partial += min(1, float64(s.generation.Load())/float64(total))
		}
		if oldest == nil || s.started.Before(oldest.started) {
			oldest = s
		}
	}
	if oldest != nil {
		p.Job, p.Generation, p.Generations = oldest.job, oldest.generation.Load(), oldest.total.Load()
	}
	// Resumed jobs took no time, so they say nothing about the rest.
	worked := float64(p.Done-r.resumed.Load()) + partial
	p.Rate = worked / time.Since(r.started).Seconds()
	if left := (float64(p.Found-p.Done) - partial) / p.Rate; r.counted.Load() > 0 && worked > 0 {
		const century = 100 * 365 * 24 * 3600
		p.Left = time.Duration(max(0, min(left, century)) * float64(time.Second))
	}
	return p
}
