package check

import (
	"slices"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// The writer judges what the workers have run, and is the only stage that touches the output.
type writer struct {
	plan     *plan
	out      record.Writer
	tally    *tally
	progress *progress
}

func (w *writer) take(e event) error {
	switch e := e.(type) {
	case unusableFile:
		w.out.Result(e.Result)
	case *testCase:
		w.tally.noteCase(e)
		w.discardIfDone(e)
	case *attempt:
		w.takeAttempt(e)
		w.discardIfDone(e.testCase)
	}
	return w.out.Err()
}

// takeAttempt writes an attempt's record. If that needs the other solvers' votes, it writes all their records once the last is in.
func (w *writer) takeAttempt(a *attempt) {
	c := a.testCase
	c.ended++
	w.progress.done++
	if a.logged != nil {
		w.progress.resumed++
	}
	if !c.needsVotes() {
		w.conclude(a)
		return
	}
	c.judge.Count(a.check)
	if c.ended == len(c.attempts) {
		for _, each := range c.attempts {
			w.conclude(each)
		}
	} else if journal, keeps := w.out.(record.Journal); keeps && w.plan.group.Resumable && a.logged == nil {
		journal.Unjudged(a.check)
	}
}

// conclude judges an attempt, and writes its record unless the resumed log has the same.
func (w *writer) conclude(a *attempt) {
	if !a.solver.Picked {
		return
	}
	check := a.judged()
	inLog := a.logged.hasSameRecord(check)
	w.tally.noteCheck(a, check, inLog)
	if !inLog {
		w.write(a, check)
	}
}

func (w *writer) write(a *attempt, check *record.Check) {
	if check.Verdict == record.Pass || check.Verdict == record.NoAnswer {
		check.Stdout = ""
	} else {
		check.Command = w.plan.commandAgain(a, check.Path)
	}
	w.out.Check(check)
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
