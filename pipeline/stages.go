package pipeline

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// queueLength lets the finder and the writer work in bursts while the workers
// keep the processors, so that a hand-off seldom wakes a thread.
const queueLength = 512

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
// The end of ctx or a failed write ends every stage. The writer is the last to
// go, so that after a signal it still writes what is finished.
func runStages(outer context.Context, p *plan, output *writer) error {
	group, ctx := errgroup.WithContext(outer)
	// The finder gets a turn only now and then, and may need it to list a directory.
	files := make(chan fileTask, 8*queueLength)
	swept := make(chan sweptTask, queueLength)
	writing, endWriting := context.WithCancel(context.WithoutCancel(ctx))
	// A lane carries outcomes to the writer: finished, skipped, resumed and so on.
	results := lane{outcomes: make(chan outcome, queueLength+2*p.cfg.Workers), ordered: p.cfg.Ordered, abandoned: writing.Done()}

	group.Go(func() error {
		defer close(files)
		return find(ctx, p, output.progress, files, results)
	})

	// Sweeps have a pool of their own: a worker that fed its own queue could wait for itself.
	var fileWorkers, sweepWorkers sync.WaitGroup
	for range p.cfg.Workers {
		forFiles, forSweeps := newWorker(p, output.progress), newWorker(p, output.progress)
		goCounted(group, &fileWorkers, func() error { return forFiles.serveFiles(ctx, files, swept) })
		goCounted(group, &sweepWorkers, func() error { return forSweeps.serveSweeps(ctx, swept) })
	}
	group.Go(func() error {
		fileWorkers.Wait()
		close(swept)
		sweepWorkers.Wait()
		close(results.outcomes)
		return nil
	})

	group.Go(func() error {
		defer endWriting()
		return output.writeAll(results.outcomes)
	})
	if p.cfg.ProgressEvery > 0 {
		group.Go(func() error {
			output.progress.countAhead(writing, p.finder, p.cfg.ProgressEvery)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(outer)
}

// goCounted starts a member of the group that can also be waited for with its like.
func goCounted(group *errgroup.Group, like *sync.WaitGroup, stage func() error) {
	like.Add(1)
	group.Go(func() error {
		defer like.Done()
		return stage()
	})
}

func find(ctx context.Context, p *plan, progress *progress, files chan<- fileTask, results lane) error {
	for file := range p.finder.Walk(ctx, p.cfg.Ordered) {
		progress.queued.Add(1)
		out := results.reservePlace(1) // if the run is ordered; this waits while the writer is far behind
		if !send(files, fileTask{file, out}, ctx.Done()) {
			out.end()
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
		task.out.end() // even after a signal, or the writer would wait for it
	}
	return context.Cause(ctx)
}

// expand feeds a sweep's jobs to their pool, as fast as they take them.
func (w *worker) expand(ctx context.Context, sweep *expanded, swept chan<- sweptTask, out lane) {
	w.progress.sweptJobs.Add(sweep.Size - 1) // they take the file's place
	window := out.reservePlace(queueLength + 2*w.plan.cfg.Workers)
	defer window.end()
	for i := int64(0); i < sweep.Size && ctx.Err() == nil; i++ {
		name := sweep.source.Job + record.SweepMark + sweep.Name(i)
		if !w.plan.cfg.Shard.Has(name) {
			w.deliver(elsewhere{job: name, isInput: true}, window)
			continue
		}
		task := sweptTask{sweep: sweep, index: i, name: name, out: window.reservePlace(1)}
		if !send(swept, task, ctx.Done()) {
			task.out.end()
		}
	}
}

func (w *worker) serveSweeps(ctx context.Context, swept <-chan sweptTask) error {
	for task := range tasks(swept, w.account) {
		if ctx.Err() == nil {
			w.deliver(w.doSwept(ctx, task), task.out)
		}
		task.out.end()
	}
	return context.Cause(ctx)
}

func (w *worker) deliver(o outcome, out lane) {
	w.progress.done.Add(1)
	out.send(o)
}
