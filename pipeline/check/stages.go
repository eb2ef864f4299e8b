package check

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// queueLength is how many inputs may wait for the solvers, and in an ordered run, how many runs for an earlier one.
const queueLength = 1024

// A message goes to the writer. One of its pointers is set.
type message struct {
	start    *record.Start
	result   *record.Result // of an input that has failed or was skipped
	testCase *testCase
	attempt  *attempt
	done     chan struct{} // in an ordered run: closed once the attempt has ended
}

// runStages is: the pipeline ▶ the dispatcher ▶ workers ▶ the writer.
func (c *checker) runStages(outer context.Context, w *writer) error {
	group, ctx := errgroup.WithContext(outer)
	fed := make(chan message, queueLength)
	work := make(chan message)
	ended := make(chan message, queueLength)
	writing, endWriting := context.WithCancel(context.WithoutCancel(ctx))
	toWriter := func(m message) {
		select {
		case ended <- m:
		case <-writing.Done():
		}
	}

	group.Go(func() (err error) {
		defer close(fed)
		f := &feeder{checker: c, ctx: ctx, messages: fed}
		cfg := c.cfg
		cfg.Inspect, cfg.ProgressEvery = f.inspect, 0
		w.ofInputs, err = pipeline.Write(ctx, cfg, f)
		return err
	})
	var senders sync.WaitGroup
	senders.Add(1 + c.cfg.Workers)
	group.Go(func() error {
		defer senders.Done()
		defer close(work)
		c.dispatch(ctx, fed, work, toWriter, &w.progress)
		return nil
	})
	for range c.cfg.Workers {
		group.Go(func() error {
			defer senders.Done()
			return c.work(ctx, work, toWriter)
		})
	}
	group.Go(func() error {
		senders.Wait()
		close(ended)
		return nil
	})
	group.Go(func() error {
		defer endWriting()
		return w.writeAll(ended)
	})
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(outer)
}

// dispatch makes an attempt of each case for each of its solvers. One that need not be run goes straight to the writer.
func (c *checker) dispatch(ctx context.Context, fed <-chan message, work chan<- message, toWriter func(message), p *progress) {
	for m := range fed {
		if m.testCase == nil {
			toWriter(m)
			continue
		}
		attempts := c.attemptsAt(m.testCase)
		m.testCase.attempts, m.testCase.pending = attempts, len(attempts)
		p.note(len(attempts), len(fed))
		toWriter(m)
		for _, a := range attempts {
			next := message{attempt: a}
			if a.check != nil {
				toWriter(next)
				continue
			}
			if c.cfg.Ordered {
				next.done = make(chan struct{})
				toWriter(next)
			}
			select {
			case work <- next:
			case <-ctx.Done():
				if next.done != nil {
					close(next.done)
				}
			}
		}
	}
}

func (c *checker) work(ctx context.Context, work <-chan message, toWriter func(message)) error {
	bench := c.scratch.newPath()
	for m := range work {
		err := ctx.Err()
		if err == nil {
			m.attempt.check, err = c.try(ctx, bench, m.attempt, c.opts.Timeout)
		}
		if m.done != nil {
			close(m.done)
		} else {
			toWriter(m)
		}
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
	return nil
}
