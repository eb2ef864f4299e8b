package check

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlebatch/batch/pipeline/check/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/internal/ordered"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// queueLength is how many inputs may wait for the solvers, and in an ordered run, how many runs for an earlier one.
const queueLength = 1024

// An event is what the writer is told: an unusableFile, a *testCase that begins, or an *attempt that has ended.
type event interface{ isEvent() }

// An unusableFile has failed or was skipped.
type unusableFile struct{ *record.Result }

func (unusableFile) isEvent() {}
func (*testCase) isEvent()    {}
func (*attempt) isEvent()     {}

// A task is an attempt for a worker to run, with its place in the output.
type task struct {
	attempt *attempt
	out     ordered.Lane[event]
}

// runStages is: the stream ▶ the dispatcher ▶ workers ▶ the writer. It returns the
// stream's summary, and why it stopped early, if it did.
func runStages(outer context.Context, p *plan, stream solved.Stream, w *writer) (inputSummary record.Summary, err error) {
	group, ctx := errgroup.WithContext(outer)
	inputs := make(chan solved.Input, queueLength)
	tasks := make(chan task)
	events := ordered.NewLane[event](queueLength, p.cfg.Ordered)

	group.Go(func() error {
		defer close(inputs)
		take := func(in solved.Input) error {
			inputs <- in // the dispatcher takes all, even after a signal
			return nil
		}
		examples, err := p.eachExample(ctx, take)
		if err == nil {
			inputSummary, err = stream.Each(ctx, solved.Consumer{Take: take})
		}
		inputSummary.Errors += examples.Errors
		inputSummary.Empty = inputSummary.Empty && examples.OK == 0
		return err
	})
	var senders sync.WaitGroup
	senders.Add(1 + p.cfg.Workers)
	group.Go(func() error {
		defer senders.Done()
		defer close(tasks)
		for in := range inputs {
			if in.Puzzle == nil {
				p.nameOwner(&in.Result.Source)
				events.Send(unusableFile{in.Result})
				continue
			}
			c := p.newCase(ctx, in)
			w.progress.noteCase(len(c.attempts), len(inputs))
			p.dispatch(ctx, c, tasks, events)
		}
		return nil
	})
	for worker := range p.cfg.Workers {
		group.Go(func() error {
			defer senders.Done()
			return p.work(ctx, p.site.Slot(worker), tasks)
		})
	}
	group.Go(func() error {
		senders.Wait()
		events.Close()
		return nil
	})
	group.Go(func() error {
		tick := func() { w.out.Progress(w.progress.snapshot()) }
		return events.Drain(ordered.Reader[event]{Take: w.take, Idle: w.out.Flush, Tick: tick, TickEvery: p.cfg.ProgressEvery})
	})
	err = group.Wait()
	return inputSummary, cmp.Or(err, context.Cause(outer))
}

// dispatch hands out the attempts at one input. One that need not be run goes straight to the writer.
func (p *plan) dispatch(ctx context.Context, c *testCase, tasks chan<- task, events ordered.Lane[event]) {
	events.Send(c)
	for _, a := range c.attempts {
		if a.check != nil {
			events.Send(a)
			continue
		}
		out := events.Reserve(1)
		if !ordered.Offer(tasks, task{a, out}, ctx.Done()) {
			out.Close()
		}
	}
}

func (p *plan) work(ctx context.Context, slot *confine.Slot, tasks <-chan task) error {
	for task := range tasks {
		check, err := p.try(ctx, slot, task.attempt, task.attempt.solver.Timeout)
		if err == nil {
			task.attempt.check = check
			task.out.Send(task.attempt)
		}
		task.out.Close()
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
	return nil
}
