package pipeline

import (
	"slices"
	"time"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A lane carries results to the writer. In an unordered run there is only one.
// In an ordered run each job gets a lane of its own, forked in input order, and
// the writer reads each fork to its end before it goes on; the parent's
// capacity is the window of jobs that may run ahead.
type lane struct {
	items   chan item
	ordered bool
}

// An item is a fork, or a result with perhaps the check that replaces it.
type item struct {
	fork   chan item
	result *Result
	check  *record.Check
}

func (l lane) fork(capacity int) lane {
	if !l.ordered {
		return l
	}
	child := lane{make(chan item, capacity), true}
	l.items <- item{fork: child.items}
	return child
}

// end closes a lane that came from fork.
func (l lane) end() {
	if l.ordered {
		close(l.items)
	}
}

// The writer is the only stage that touches the output.
type writer struct {
	run     *run
	out     record.Writer
	ticks   <-chan time.Time
	stop    func() // called when a write has failed
	summary record.Summary
}

func (w *writer) drain(items chan item) {
	for {
		next, open := w.receive(items)
		switch {
		case !open:
			return
		case next.fork != nil:
			w.drain(next.fork)
		case w.out.Err() == nil:
			w.write(next)
		}
	}
}

// receive flushes whenever it would have to wait, so that output is both batched and prompt.
func (w *writer) receive(items chan item) (next item, open bool) {
	for {
		if w.out.Err() != nil {
			w.stop()
		}
		select {
		case <-w.ticks:
			w.out.Progress(w.run.snapshot())
		default:
		}
		select {
		case next, open = <-items:
			return next, open
		default:
		}
		if w.out.Flush() != nil {
			w.stop()
		}
		select {
		case next, open = <-items:
			return next, open
		case <-w.ticks:
			w.out.Progress(w.run.snapshot())
		}
	}
}

func (w *writer) write(it item) {
	r, s := it.result, &w.summary
	switch {
	case it.check != nil && it.check.Failed():
		s.Errors++
	case r.Status == record.OK:
		s.OK++
	case r.Status == record.Failed:
		s.Errors++
	case r.Status == record.Timeout:
		s.Timeouts++
	}
	if it.check != nil {
		w.out.Check(it.check)
		return
	}
	if len(r.Warnings) > 0 {
		s.Warned++
	}
	if r.Wrong() {
		s.Wrong++
	}
	w.out.Result(r)
}

// retire deals with what a resumed log has that is no longer a job. A failure
// is withdrawn, provided that the run looked in all the same places. A result
// is never taken away, only counted.
func (w *writer) retire() {
	r := w.run
	var failures []record.Source
	w.summary.LeftOver, failures = r.Resume.Unmet()
	if len(failures) == 0 || len(r.Include)+len(r.Exclude) > 0 || !slices.Equal(r.Paths, r.Resume.Start.Paths) {
		w.summary.LeftOver += int64(len(failures))
		return
	}
	for _, source := range failures {
		w.out.Result(&Result{Source: source, Status: record.Skipped, Reason: "no longer a job of this run"})
	}
}
