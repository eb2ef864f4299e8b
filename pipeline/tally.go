package pipeline

import (
	"cmp"
	"context"
	"fmt"

	"github.com/puzzlebatch/batch/pipeline/internal/discover"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// The tally is the last stage. It counts every outcome, and hands over those that the consumer is to see.
type tally struct {
	run      *run
	cfg      *Config
	start    record.Start
	handOver func(solved.Input) error

	summary        record.Summary
	inputElsewhere bool // some input belongs to another shard
}

func (t *tally) take(o outcome) error {
	switch o := o.(type) {
	case finished:
		t.run.earlier.MarkSeen(o.Result.Job)
		t.count(o)
		return t.handOver(solved.Input(o))
	case waiting:
		result, err := t.run.backlog.remove(o)
		if err != nil {
			return err
		}
		return t.take(result)
	case skipped:
		t.summary.Skipped++
		if !o.filtered && discover.LooksLikeInput(o.Job) {
			t.summary.OtherDays++
		}
		// A log must not go on showing the result of what is no longer an input, but keeps what is only filtered out.
		if logged := t.run.earlier.MarkSeen(o.Job); logged && !o.filtered || !logged && t.cfg.Verbose {
			return t.handOver(solved.Input{Result: o.Result})
		}
	case resumed:
		t.run.earlier.MarkSeen(o.source.Job)
		t.run.earlier.Rename(o.source, &t.start)
		t.summary.Resumed++
		t.countDoubts(o.Warned, o.Wrong)
	case elsewhere:
		t.run.earlier.MarkSeen(o.job)
		t.inputElsewhere = t.inputElsewhere || o.isInput
	}
	return nil
}

func (t *tally) count(o finished) {
	switch {
	case o.Result.Status == record.Timeout:
		t.summary.Timeouts++
	case o.Result.Status != record.OK:
		t.summary.Errors++
	default:
		t.summary.OK++
	}
	t.countDoubts(len(o.Result.Warnings) > 0, o.Result.Wrong())
}

func (t *tally) countDoubts(warned, wrong bool) {
	if warned {
		t.summary.Warned++
	}
	if wrong {
		t.summary.Wrong++
	}
}

// finish is for a run that has seen every job. It brings a resumed log up to date, and completes the summary.
func (t *tally) finish(ctx context.Context) (err error) {
	rewrite := func(r *Result) {
		if err == nil {
			err = t.handOver(solved.Input{Result: r})
		}
	}
	if unread := t.run.earlier.WriteRenamed(ctx, rewrite); unread != nil || err != nil {
		return cmp.Or(err, unread)
	}
	if err := t.withdrawOldFailures(); err != nil {
		return err
	}
	s := &t.summary
	s.Hints = t.run.hints(t.start)
	if t.cfg.Shard.Count > 1 {
		s.Inputs = fmt.Sprintf("%016x", t.run.inputs.Load())
	} else {
		s.Warnings = t.cfg.Expect.Warnings()
	}
	s.Empty = s.OK+s.Errors+s.Timeouts+s.Resumed == 0 && !t.inputElsewhere
	s.Complete = true
	return nil
}

// withdrawOldFailures deals with what a resumed log has that is no longer a job.
// A failure is withdrawn, provided that the run looked in all the same places.
// A result is never taken away, only counted.
func (t *tally) withdrawOldFailures() error {
	results, failures := t.run.earlier.Unseen()
	t.summary.LeftOver = results
	if len(failures) == 0 {
		return nil
	}
	if !runlog.SearchesAllOf(t.start, t.run.earlier.Start) {
		t.summary.LeftOver += int64(len(failures))
		return nil
	}
	for _, source := range failures {
		withdrawn := &Result{Source: source, Status: record.Skipped, Reason: "no longer a job of this run"}
		if err := t.handOver(solved.Input{Result: withdrawn}); err != nil {
			return err
		}
	}
	return nil
}
