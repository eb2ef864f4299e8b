package pipeline

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/ordered"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// queueLength lets the finder and the last stage work in bursts while the workers
// keep the processors, so that a hand-off seldom wakes a thread.
const queueLength = 512

// A lane carries outcomes to the last stage.
type lane = ordered.Lane[outcome]

type fileTask struct {
	file inputs.File
	out  lane
}

// A sweptTask is one job of a sweep.
type sweptTask struct {
	sweep *expanded
	index int64
	name  string
	out   lane
}

// runStages runs the pipeline, and returns why it stopped early, if it did.
// The end of ctx or an error from the last stage ends every stage. The last
// stage outlives the others, so that after a signal it still takes what is finished.
func runStages(outer context.Context, p *run, progress *progress, last ordered.Reader[outcome]) error {
	group, ctx := errgroup.WithContext(outer)
	// The finder gets a turn only now and then, and may need it to list a directory.
	files := make(chan fileTask, 8*queueLength)
	swept := make(chan sweptTask, queueLength)
	results := ordered.NewLane[outcome](queueLength+2*p.cfg.Workers, p.cfg.Ordered)
	counting, stopCounting := context.WithCancel(ctx)

	group.Go(func() error {
		defer close(files)
		return find(ctx, p, progress, files, results)
	})

	// Sweeps have a pool of their own: a worker that fed its own queue could wait for itself.
	var fileWorkers, sweepWorkers sync.WaitGroup
	for range p.cfg.Workers {
		forFiles, forSweeps := newWorker(p, progress), newWorker(p, progress)
		goCounted(group, &fileWorkers, func() error { return forFiles.serveFiles(ctx, files, swept) })
		goCounted(group, &sweepWorkers, func() error { return forSweeps.serveSweeps(ctx, swept) })
	}
	group.Go(func() error {
		fileWorkers.Wait()
		close(swept)
		sweepWorkers.Wait()
		results.Close()
		return nil
	})

	group.Go(func() error {
		defer stopCounting()
		return results.Drain(last)
	})
	if progress.every > 0 {
		group.Go(func() error {
			progress.countAhead(counting, p.finder)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(outer)
}

// goCounted starts a member of the group that can also be waited for with others of its pool.
func goCounted(group *errgroup.Group, pool *sync.WaitGroup, stage func() error) {
	pool.Add(1)
	group.Go(func() error {
		defer pool.Done()
		return stage()
	})
}

func find(ctx context.Context, p *run, progress *progress, files chan<- fileTask, results lane) error {
	for file := range p.finder.Walk(ctx, p.cfg.Ordered) {
		progress.queued.Add(1)
		out := results.Reserve(1) // if the run is ordered; this waits while the last stage is far behind
		if !ordered.Offer(files, fileTask{file, out}, ctx.Done()) {
			out.Close()
		}
	}
	return context.Cause(ctx)
}

func (w *worker) serveFiles(ctx context.Context, files <-chan fileTask, swept chan<- sweptTask) error {
	for task := range tasks(files, w.account) {
		if ctx.Err() == nil {
			outcome := w.doFile(ctx, task.file)
			if sweep, ok := outcome.(*expanded); ok {
				w.account.Rest() // feeding needs no processor
				w.expand(ctx, sweep, swept, task.out)
			} else {
				w.deliver(outcome, task.out)
			}
		}
		task.out.Close() // even after a signal, or the last stage would wait for it
	}
	return context.Cause(ctx)
}

// expand feeds a sweep's jobs to their pool, as fast as they take them.
func (w *worker) expand(ctx context.Context, sweep *expanded, swept chan<- sweptTask, out lane) {
	w.progress.sweptJobs.Add(sweep.Size - 1) // they take the file's place
	window := out.Reserve(queueLength + 2*w.run.cfg.Workers)
	defer window.Close()
	for i := int64(0); i < sweep.Size && ctx.Err() == nil; i++ {
		name := sweep.source.Job + record.SweepMark + sweep.Name(i)
		if !w.run.cfg.Shard.Has(name) {
			w.deliver(elsewhere{job: name, isInput: true}, window)
			continue
		}
		task := sweptTask{sweep: sweep, index: i, name: name, out: window.Reserve(1)}
		if !ordered.Offer(swept, task, ctx.Done()) {
			task.out.Close()
		}
	}
}

func (w *worker) serveSweeps(ctx context.Context, swept <-chan sweptTask) error {
	for task := range tasks(swept, w.account) {
		if ctx.Err() == nil {
			w.deliver(w.doSwept(ctx, task), task.out)
		}
		task.out.Close()
	}
	return context.Cause(ctx)
}

func (w *worker) deliver(o outcome, out lane) {
	w.progress.done.Add(1)
	// A long history is left as it is, since the backlog accounts for that.
	if f, ok := o.(finished); ok && w.run.prepare != nil && len(f.Result.History) < longHistory {
		w.run.prepare(f.Result)
	}
	out.Send(w.run.backlog.add(o))
}
