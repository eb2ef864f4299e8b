package pipeline

import (
	"fmt"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/identity"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// The writer is the only stage that touches the output, and does all the counting.
type writer struct {
	plan     *plan
	cfg      *Config
	start    record.Start
	out      record.Writer
	progress *progress
	ticks    <-chan time.Time

	summary        record.Summary
	inputElsewhere bool // some input belongs to another shard
}

func newWriter(p *plan, out record.Writer, start record.Start) *writer {
	return &writer{plan: p, cfg: &p.cfg, start: start, out: out, progress: &progress{started: time.Now()}}
}

// writeAll takes what the workers deliver. It ends when that does, or a write has failed.
func (w *writer) writeAll(outcomes <-chan outcome) error {
	if w.cfg.ProgressEvery > 0 {
		ticker := time.NewTicker(w.cfg.ProgressEvery)
		defer ticker.Stop()
		w.ticks = ticker.C
	}
	w.writeLane(outcomes)
	return w.out.Flush()
}

func (w *writer) writeLane(outcomes <-chan outcome) {
	for o := w.receive(outcomes); o != nil; o = w.receive(outcomes) {
		w.write(o)
	}
}

// receive returns nil at the end of the lane or after a failed write. It flushes
// whenever it would have to wait, so that output is both batched and prompt.
func (w *writer) receive(outcomes <-chan outcome) outcome {
	for w.out.Err() == nil {
		select {
		case <-w.ticks:
			w.reportProgress()
			continue
		default:
		}
		select {
		case o := <-outcomes:
			return o
		default:
		}
		if w.out.Flush() != nil {
			break
		}
		select {
		case o := <-outcomes:
			return o
		case <-w.ticks:
			w.reportProgress()
		}
	}
	return nil
}

func (w *writer) reportProgress() { w.out.Progress(w.progress.snapshot(w.summary.Resumed)) }

func (w *writer) write(o outcome) {
	s := &w.summary
	switch o := o.(type) {
	case forked:
		w.writeLane(o)
	case finished:
		w.plan.earlier.MarkSeen(o.Job)
		w.countStatus(o.Status)
		w.countDoubts(len(o.Warnings) > 0, o.Wrong())
		w.out.Result(o.Result)
	case checked:
		w.plan.earlier.MarkSeen(o.Job)
		if o.Failed() {
			s.Errors++
		} else {
			s.OK++
		}
		w.out.Check(o.Check)
	case skipped:
		s.Skipped++
		// A log must not go on showing the result of what is no longer an input.
		if logged := w.plan.earlier.MarkSeen(o.Job); logged || w.cfg.Verbose {
			w.out.Result(o.Result)
		}
	case resumed:
		w.plan.earlier.MarkSeen(o.source.Job)
		w.plan.earlier.Rename(o.source, &w.start)
		s.Resumed++
		w.countDoubts(o.Warned, o.Wrong)
	case elsewhere:
		w.plan.earlier.MarkSeen(o.job)
		w.inputElsewhere = w.inputElsewhere || o.isInput
	}
}

func (w *writer) countStatus(status record.Status) {
	switch status {
	case record.OK:
		w.summary.OK++
	case record.Timeout:
		w.summary.Timeouts++
	default:
		w.summary.Errors++
	}
}

func (w *writer) countDoubts(warned, wrong bool) {
	if warned {
		w.summary.Warned++
	}
	if wrong {
		w.summary.Wrong++
	}
}

// finish writes the summary.
func (w *writer) finish(complete bool) record.Summary {
	s := &w.summary
	if complete {
		w.withdrawOldFailures()
		s.Hints = w.hints()
		if w.cfg.Shard.Count > 1 {
			s.Inputs = fmt.Sprintf("%016x", w.plan.inputs.Load())
		} else if w.cfg.Expect != nil {
			s.Warnings = w.cfg.Expect.Warnings()
		}
		s.Empty = s.OK+s.Errors+s.Timeouts+s.Resumed == 0 && !w.inputElsewhere
	}
	s.Complete = complete
	s.Elapsed = time.Since(w.progress.started)
	w.out.Summary(*s)
	return *s
}

// withdrawOldFailures deals with what a resumed log has that is no longer a job.
// A failure is withdrawn, provided that the run looked in all the same places.
// A result is never taken away, only counted.
func (w *writer) withdrawOldFailures() {
	results, failures := w.plan.earlier.Unseen()
	w.summary.LeftOver = results
	if len(failures) == 0 {
		return
	}
	if !identity.SearchesAllOf(w.start, w.plan.earlier.Start) {
		w.summary.LeftOver += int64(len(failures))
		return
	}
	for _, source := range failures {
		w.out.Result(&Result{Source: source, Status: record.Skipped, Reason: "no longer a job of this run"})
	}
}
