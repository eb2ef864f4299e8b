package pipeline

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim/seating"
)

// keptGrid is the largest grid whose memory a worker keeps for the next.
const keptGrid = 64 << 10

// A worker does one job at a time, with scratch space that it reuses.
type worker struct {
	allowance
	ctx        context.Context // the run's
	reader     inputs.Reader
	file       inputs.File // the one in hand
	grid       seating.Grid
	simulation atomic.Pointer[simulation]
}

func (r *run) newWorker(ctx context.Context) *worker {
	w := &worker{allowance: allowance{run: r}, ctx: ctx}
	w.reader = inputs.Reader{MaxSize: r.MaxFileSize, Host: w, Stdin: r.Stdin, KeepRaw: r.Inspect != nil}
	r.simulations = append(r.simulations, &w.simulation)
	return w
}

// serve works through a queue. It keeps its processor for as long as there is
// work, and leaves it to other jobs' bands when there is none.
func serve[T any](w *worker, queue <-chan T, do func(T)) {
	defer w.yieldCPU()
	for {
		var task T
		var open bool
		select {
		case task, open = <-queue:
		default:
			w.yieldCPU()
			task, open = <-queue
		}
		if !open {
			return
		}
		do(task)
	}
}

func (w *worker) doFile(t fileTask) {
	defer t.out.end()
	w.file = t.file
	r := &Result{Source: record.Source{Path: t.file.Path, Job: t.file.Job, Owner: w.owner(t.file)}}
	var sweep *sweep
	w.attempt(r, t.out, func(ctx context.Context) (*record.Check, error) {
		j, raw, err := w.open(ctx, r)
		switch {
		case err == nil && j.sweep != nil:
			sweep = j.sweep
			return nil, errExpanded
		case !w.Shard.Has(r.Job):
			return nil, errElsewhere
		case err != nil:
			return nil, err
		}
		if len(j.clean) >= collectAfter/2 && w.Inspect == nil {
			// A large text has served, and its board can have the memory.
			j.clean, w.grid.Text = nil, nil
			runtime.GC()
		}
		if err := w.solve(ctx, j, r); err != nil || w.Inspect == nil {
			return nil, err
		}
		return w.Inspect(w.ctx, r, Puzzle{Clean: j.clean, Raw: raw, Smaller: j.smaller}), w.ctx.Err()
	})
	if sweep != nil {
		w.expand(r.Source, sweep, t.out)
	}
}

// expand feeds a sweep's jobs to the solvers, as fast as they take them.
func (w *worker) expand(source record.Source, s *sweep, out lane) {
	w.yieldCPU()
	w.sweptJobs.Add(s.size - 1)
	w.done.Add(-1) // the file counted as done, but its jobs take its place
	window := out.fork(queueLength + 2*w.Workers)
	defer window.end()
	file := source.Job
	for combination, j := range s.jobs {
		if w.ctx.Err() != nil {
			return
		}
		if source.Job = file + record.SweepMark + combination; w.Shard.Has(source.Job) {
			w.swept <- sweptTask{source, j, window.fork(1)}
		} else {
			w.elsewhere.Store(true)
			w.done.Add(1)
		}
	}
}

func (w *worker) doSwept(t sweptTask) {
	defer t.out.end()
	r := &Result{Source: t.source}
	w.attempt(r, t.out, func(ctx context.Context) (*record.Check, error) { return nil, w.solve(ctx, t.job, r) })
}

// attempt runs one job under the clock, and reports it however it ends.
func (w *worker) attempt(r *Result, out lane, work func(context.Context) (*record.Check, error)) {
	if w.ctx.Err() != nil {
		return
	}
	w.takeCPU()
	ctx, stopClock := w.startClock(w.ctx)
	check, err := guarded(ctx, work)
	r.Elapsed = time.Since(w.jobStarted)
	if err != nil && ctx.Err() != nil && !recordless(err) {
		err = context.Cause(ctx)
	}
	stopClock()
	if w.conclude(r, err) {
		out.items <- item{result: r, check: check}
	}
	w.done.Add(1)
	if w.grid.Width*w.grid.Height > keptGrid {
		w.grid = seating.Grid{} // scratch space must not pin a large file
	}
	w.releaseMemory()
}

// guarded turns a panic into the job's error.
func guarded(ctx context.Context, work func(context.Context) (*record.Check, error)) (check *record.Check, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work(ctx)
}

func (w *worker) owner(file inputs.File) string {
	if w.Owner != nil {
		if found := w.Owner.FindStringSubmatch(file.Path); found != nil && found[1] != "" {
			return found[1]
		}
	}
	return w.finder.Owner(file)
}
