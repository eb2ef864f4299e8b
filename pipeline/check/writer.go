package check

import (
	"slices"

	"github.com/puzzlebatch/batch/pipeline/check/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// The writer judges what the workers have run, and is the only stage that touches the output.
type writer struct {
	plan     *plan
	out      record.Writer
	tally    *tally
	progress *progress

	streaks map[string]*[2]judge.Streak // by puzzle and part
	// held are the events whose records wait for a streak, and in an ordered run, all after them.
	held    []event
	written map[runKey]*loggedRun // if not nil, it gets every check that is written
}

func (w *writer) take(e event) error {
	switch e := e.(type) {
	case unusableFile:
		if e.Error != "" && w.plan.baseline.unusable[inputError{e.Job, e.Line, e.Column}] {
			w.tally.oldInputErrors++
		}
		w.held = append(w.held, e)
	case *testCase:
		w.tally.noteCase(e)
		w.discardIfDone(e)
	case *attempt:
		w.takeAttempt(e)
		w.discardIfDone(e.testCase)
	}
	w.release()
	return w.out.Err()
}

// takeAttempt readies an attempt for judging. If that needs the other solvers' votes, it readies all once the last is in.
func (w *writer) takeAttempt(a *attempt) {
	c := a.testCase
	c.ended++
	w.progress.done++
	if a.logged != nil {
		w.progress.resumed++
	}
	ready := c.ended == len(c.attempts)
	if c.needsVotes() {
		c.judge.Count(a.check)
		if ready {
			w.followStreaks(c)
			w.held = append(w.held, c)
		}
	} else {
		ready = true
		w.held = append(w.held, a)
	}
	waits := !ready || c.waitsForStreak() || w.plan.cfg.Ordered && len(w.held) > 1
	if journal, keeps := w.out.(record.Journal); waits && keeps && w.plan.group.Resumable && a.logged == nil {
		w.writeReads(a.check.Depends)
		journal.Unjudged(a.check)
	}
}

// conclude judges an attempt, and writes its record unless the reader has that already.
func (w *writer) conclude(a *attempt) {
	check := a.judged()
	check.InBaseline = check.Failed() && w.plan.baseline.had(a, check)
	unchanged := a.logged.hasSameRecord(check)
	if a.solver.Picked {
		w.tally.noteCheck(a, check, unchanged)
	}
	completesLog := a.logged != nil && a.logged.inBaseline && w.plan.group.Resumable
	if a.solver.Picked && !unchanged || completesLog {
		w.write(a, check)
	}
}

func (w *writer) write(a *attempt, check *record.Check) {
	if check.Verdict == record.Pass || check.Verdict == record.NoAnswer {
		check.Stdout = ""
	} else {
		check.Command = w.plan.commandAgain(a, check)
	}
	w.writeReads(check.Depends)
	w.out.Check(check)
	if w.written != nil && check.Shrunk == "" {
		w.written[keyOf(check)] = &loggedRun{Check: check, judged: true}
	}
}

// writeReads gives a log the list of what a run has read, unless it has that already.
func (w *writer) writeReads(id record.Hash) {
	journal, keeps := w.out.(record.Journal)
	list := w.plan.catalog.List(id)
	if !keeps || !w.plan.group.Resumable || list == nil || w.plan.earlier.listed[id] {
		return
	}
	w.plan.earlier.listed[id] = true
	for _, other := range list.With {
		w.writeReads(other)
	}
	journal.Reads(list)
}

func (w *writer) discardIfDone(c *testCase) {
	mayBeShrunk := w.plan.opts.Shrink != "" && len(c.attempts) > 0
	if c.ended == len(c.attempts) && !mayBeShrunk {
		c.puzzle.Discard()
	}
}

// needsVotes reports whether some attempt cannot be judged before the others have ended.
func (c *testCase) needsVotes() bool {
	for part, known := range c.judge.Known {
		wanted := slices.ContainsFunc(c.attempts, func(a *attempt) bool { return a.wants(part) })
		if wanted && known.By == "" && !c.isOurKind() {
			return true
		}
	}
	return false
}

// judged is for an attempt that has ended, as have the others if their votes are needed.
func (a *attempt) judged() *record.Check {
	return a.testCase.judge.Verdict(a.check, a.solver.Answer != nil)
}
