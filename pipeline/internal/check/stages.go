package check

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlebatch/batch/pipeline/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/internal/ordered"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// queueLength is how many inputs may wait for the solvers, and how many events for the writer.
const queueLength = 1024

// An event is what the writer is told: an unusableFile, a *testCase that begins, or an *attempt that has ended.
type event interface{ isEvent() }

// An unusableFile has failed or was skipped.
type unusableFile struct {
	*record.Result
	byAnswers bool // it is only its expected answers that cannot be read
}

func (unusableFile) isEvent() {}
func (*testCase) isEvent()    {}
func (*attempt) isEvent()     {}

// runStages is: the stream ▶ the dispatcher ▶ workers ▶ the writer. It returns the
// stream's summary, and why it stopped early, if it did.
func runStages(outer context.Context, p *plan, stream solved.Stream, w *writer) (inputSummary record.Summary, err error) {
	group, ctx := errgroup.WithContext(outer)
	inputs := make(chan solved.Input, queueLength)
	tasks := make(chan *attempt)
	events := ordered.NewLane[event](queueLength, false) // the writer keeps the order

	group.Go(func() error {
		defer close(inputs)
		take := func(in solved.Input) error {
			inputs <- in // the dispatcher takes all, even after a signal
			return nil
		}
		examples, err := p.eachBeforehand(ctx, take)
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
			if c := p.admit(ctx, in, events); c != nil {
				w.progress.noteCase(c, len(inputs))
				p.dispatch(ctx, c, tasks, events)
			}
		}
		return nil
	})
	for worker := range p.cfg.Workers {
		group.Go(func() error {
			defer senders.Done()
			return p.work(ctx, p.site.Slot(worker), tasks, events)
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

// admit returns nil for a file that cannot be used, and tells the writer of it.
func (p *plan) admit(ctx context.Context, in solved.Input, events ordered.Lane[event]) *testCase {
	p.nameOwner(&in.Result.Source)
	unusable := unusableFile{Result: in.Result}
	if in.Puzzle != nil {
		p.earlier.jobs[in.Result.Job] = !p.witnesses[in.Result.Path]
		c, err := p.newCase(ctx, in)
		if err == nil {
			return c
		}
		unusable = unusableFile{&record.Result{Source: in.Result.Source, Status: record.Failed, Error: err.Error()}, true}
	}
	if !p.witnesses[in.Result.Path] {
		events.Send(unusable)
	}
	return nil
}

// dispatch hands out the attempts at one input. One that is not to be run goes straight to the writer.
func (p *plan) dispatch(ctx context.Context, c *testCase, tasks chan<- *attempt, events ordered.Lane[event]) {
	events.Send(c)
	var toRun []*attempt
	for _, a := range c.attempts {
		if a.left = p.turnsAt(c); a.check != nil {
			p.noteFailure(a, a.check)
			events.Send(a)
		} else {
			toRun = append(toRun, a)
		}
	}
	for range p.turnsAt(c) {
		for _, a := range toRun {
			ordered.Offer(tasks, a, ctx.Done())
		}
	}
}

func (p *plan) work(ctx context.Context, slot *confine.Slot, tasks <-chan *attempt, events ordered.Lane[event]) error {
	for a := range tasks {
		hasEnded, err := p.takeTurn(ctx, slot, a)
		if hasEnded && a.isForeign {
			a.check, err = p.keepToOwn(ctx, slot, a, a.check)
		}
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		if hasEnded {
			p.noteFailure(a, a.check)
			events.Send(a)
		}
	}
	return nil
}
