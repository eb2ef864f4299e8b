package pipeline

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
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

// solve completes r, unless the log that is being resumed has it already.
func (w *worker) solve(ctx context.Context, j *job, r *Result) error {
	r.Digest, r.Params, r.Warnings, r.IgnoredLines = j.digest, j.params, slices.Clip(j.warnings), j.ignoredLines
	var expected inputs.Answers
	if j.smaller != nil {
		expected = w.expected(ctx, r)
	}
	if r.Fingerprint = fingerprint(r, j.settings); j.err != nil {
		return j.err
	}
	picture := w.picturePath(j, r)
	if done, ok := w.Resume.Lookup(r.Job, r.Fingerprint, expected, picture); ok && pictureExists(picture) {
		w.countResumed(done)
		return errResumed
	}
	last, err := w.compute(ctx, j, r)
	if err != nil {
		return err
	}
	if j.smaller != nil {
		r.Part1.Expected, r.Part2.Expected = expected[0], expected[1]
	}
	if picture != "" {
		return w.savePicture(ctx, j, last, picture, r)
	}
	return nil
}

// compute admits a job and runs it. A board that grows cannot know its need
// beforehand: if it outgrows its share, it starts again with a larger one.
func (w *worker) compute(ctx context.Context, j *job, r *Result) (sim.Model, error) {
	env := environment{Options: sim.Options{Bands: w.Bands, CPUs: w.cpus}}
	if w.ProgressEvery > 0 {
		s := &simulation{job: r.Job, started: w.jobStarted}
		env.Progress = func(generation, total int64) { s.generation.Store(generation); s.total.Store(total) }
		w.simulation.Store(s)
		defer w.simulation.Store(nil)
	}
	for need := j.memory; ; need = min(8*max(need, smallJob), w.MaxMemory) {
		if err := w.admit(ctx, need); err != nil {
			return nil, err
		}
		if w.memory != nil {
			env.memory = max(w.share, smallJob)
		}
		last, err := j.solve(ctx, env, r)
		if !errors.Is(err, errNoMemory) || need >= w.MaxMemory {
			return last, err
		}
	}
}

// fingerprint covers the warnings known before solving too, so that a resumed run keeps none that no longer hold.
func fingerprint(r *Result, settings string) record.Hash {
	b := append(append(make([]byte, 0, 256), r.Digest[:]...), r.Kind...)
	b = append(append(b, 0), settings...)
	for _, warning := range r.Warnings {
		b = append(append(b, 0), warning...)
	}
	return xxh3.Hash128(b).Bytes()
}

func (w *worker) owner(file inputs.File) string {
	if w.Owner != nil {
		if found := w.Owner.FindStringSubmatch(file.Path); found != nil && found[1] != "" {
			return found[1]
		}
	}
	return w.finder.Owner(file)
}

func (w *worker) expected(ctx context.Context, r *Result) inputs.Answers {
	if w.Expect != nil {
		if answers, ok := w.Expect.Lookup(w.file); ok {
			return answers
		}
	}
	answers, err := inputs.AnswersBeside(ctx, w.file)
	if err != nil {
		r.Warnings = append(r.Warnings, fmt.Sprintf("The expected answers cannot be read: %v.", err))
	}
	return answers
}
