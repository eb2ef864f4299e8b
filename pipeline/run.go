package pipeline

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

// queueLength lets the finder and the writer work in bursts while the workers
// keep the processors, so that a hand-off seldom wakes a thread.
const queueLength = 512

// Run solves the configured inputs and calls visit with each result, one at a
// time. visit may keep the result; an error from it ends the run.
//
// If ctx ends, Run delivers what is finished and returns the context's cause
// with a summary that is not complete. No goroutine outlives the call, unless
// it is stuck reading standard input.
func Run(ctx context.Context, cfg Config, visit func(*Result) error) (record.Summary, error) {
	return Write(ctx, cfg, &visitor{visit: visit})
}

// Write is like [Run], but gives out every record from the start to the summary.
func Write(ctx context.Context, cfg Config, out record.Writer) (record.Summary, error) {
	r, err := newRun(cfg)
	if err != nil {
		return record.Summary{}, err
	}
	out.Start(record.Start{Version: Version(), Paths: cfg.Paths, Shard: cfg.Shard})
	if err := out.Flush(); err != nil {
		return record.Summary{}, err
	}
	w := writer{run: r, out: out}
	if err := r.stages(ctx, &w); err != nil {
		return w.summary, err
	}
	stopped := context.Cause(ctx)
	if stopped == nil {
		w.retire()
	}
	summary := r.summarise(w.summary, stopped == nil)
	out.Summary(summary)
	if err := out.Flush(); err != nil {
		return summary, err
	}
	return summary, stopped
}

// A run is the state that the stages share.
type run struct {
	Config
	finder *inputs.Finder
	kinds  []*kind // those that an input may be
	cpus   *sim.CPUs
	memory *semaphore.Weighted // nil without a limit
	files  chan fileTask
	swept  chan sweptTask

	skipped, resumed, resumedWarned, resumedWrong atomic.Int64
	elsewhere                                     atomic.Bool // some input belongs to another shard
	progress
}

type fileTask struct {
	file inputs.File
	out  lane
}

// A sweptTask is one combination of a sweep.
type sweptTask struct {
	source record.Source
	job    *job
	out    lane
}

func newRun(cfg Config) (*run, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	if cfg.Resume != nil && cfg.Resume.Start.Shard.String() != cfg.Shard.String() {
		return nil, fmt.Errorf("the log is of shard %s, not %s", cfg.Resume.Start.Shard, cfg.Shard)
	}
	cfg.setDefaults()
	r := &run{Config: cfg, kinds: kinds, cpus: sim.NewCPUs(cfg.Workers)}
	var err error
	if cfg.Kind != "" {
		if r.kinds, err = kindsNamed(cfg.Kind); err != nil {
			return nil, err
		}
	}
	if cfg.MaxMemory > 0 {
		r.memory = semaphore.NewWeighted(cfg.MaxMemory)
	}
	r.started = time.Now()
	r.finder, err = inputs.NewFinder(cfg.Selection)
	return r, err
}

// stages runs the pipeline. After a cancellation each stage still empties its
// queue, doing nothing with what it finds there, so no send can block for good.
func (r *run) stages(ctx context.Context, w *writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The finder gets a turn only now and then, and may need it to list a directory.
	r.files, r.swept = make(chan fileTask, 8*queueLength), make(chan sweptTask, queueLength)
	results := lane{items: make(chan item, queueLength+2*r.Workers), ordered: r.Ordered}

	var group errgroup.Group
	var readers, solvers sync.WaitGroup
	group.Go(func() error {
		defer close(r.files)
		for file := range r.finder.Files(r.Ordered) {
			if ctx.Err() != nil {
				break
			}
			r.queued.Add(1)
			r.files <- fileTask{file, results.fork(1)}
		}
		return nil
	})
	// Sweeps have a pool of their own: a worker that fed its own queue could wait for itself.
	for range r.Workers {
		reader, solver := r.newWorker(ctx), r.newWorker(ctx)
		readers.Go(func() { serve(reader, r.files, reader.doFile) })
		solvers.Go(func() { serve(solver, r.swept, solver.doSwept) })
	}
	group.Go(func() error {
		readers.Wait()
		close(r.swept)
		solvers.Wait()
		close(results.items)
		return nil
	})
	if r.ProgressEvery > 0 {
		ticker := time.NewTicker(r.ProgressEvery)
		defer ticker.Stop()
		w.ticks = ticker.C
		group.Go(func() error { r.countAhead(ctx); return nil })
	}
	group.Go(func() error {
		defer stop()
		w.stop = stop
		w.drain(results.items)
		return w.out.Flush()
	})
	return group.Wait()
}

func (r *run) summarise(s record.Summary, complete bool) record.Summary {
	s.Skipped, s.Resumed = r.skipped.Load(), r.resumed.Load()
	s.Warned += r.resumedWarned.Load()
	s.Wrong += r.resumedWrong.Load()
	s.Complete, s.Elapsed = complete, time.Since(r.started)
	s.Empty = complete && s.OK+s.Errors+s.Timeouts+s.Resumed == 0 && !r.elsewhere.Load()
	if r.Expect != nil && complete && r.Shard.Count <= 1 {
		if unused := r.Expect.Unused(); len(unused) > 0 {
			s.Warnings = append(s.Warnings, fmt.Sprintf("%d of the expected answers belong to no input that was solved, the first to %s.", len(unused), text.Quote(unused[0])))
		}
	}
	return s
}

// A visitor is the [record.Writer] behind [Run].
type visitor struct {
	visit func(*Result) error
	err   error
}

func (v *visitor) Result(r *Result) { v.err = v.visit(r) }
func (v *visitor) Err() error       { return v.err }
func (v *visitor) Flush() error     { return v.err }

func (*visitor) Start(record.Start)       {}
func (*visitor) Check(*record.Check)      {}
func (*visitor) Progress(record.Progress) {}
func (*visitor) Summary(record.Summary)   {}
