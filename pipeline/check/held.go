package check

import (
	"slices"

	"github.com/puzzlebatch/batch/pipeline/check/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// followStreaks is for a case whose votes are all in.
func (w *writer) followStreaks(c *testCase) {
	puzzle := c.puzzleName()
	if w.streaks[puzzle] == nil {
		w.streaks[puzzle] = new([2]judge.Streak)
	}
	var runs []*record.Check
	for _, a := range c.attempts {
		runs = append(runs, a.check)
	}
	for part := range c.streaks {
		if streak := &w.streaks[puzzle][part]; streak.Add(&c.judge, part, runs) {
			c.streaks[part] = streak
		}
	}
}

// waitsForStreak is true while a majority of the case may yet turn out to ignore its input. As a rule, the puzzle's next input settles that.
func (c *testCase) waitsForStreak() bool {
	return slices.ContainsFunc(c.streaks[:], func(s *judge.Streak) bool { return s != nil && !s.IsBroken() })
}

// release writes what need not wait any longer.
func (w *writer) release() {
	waiting := w.held[:0]
	for i, e := range w.held {
		switch e := e.(type) {
		case unusableFile:
			w.out.Result(e.Result)
		case *attempt:
			w.conclude(e)
		case *testCase:
			switch {
			case !e.waitsForStreak():
				for _, a := range e.attempts {
					w.conclude(a)
				}
				if w.plan.group.Accept {
					w.accept(e)
				}
			case w.plan.cfg.Ordered:
				w.held = w.held[i:]
				return
			default:
				waiting = append(waiting, e)
			}
		}
	}
	w.held = waiting
}

// releaseAll ends the streaks. A run that was stopped leaves their cases unjudged, for a resumed run to find.
func (w *writer) releaseAll(complete bool) {
	var ready []event
	for _, e := range w.held {
		if c, isCase := e.(*testCase); isCase && c.waitsForStreak() {
			if !complete {
				continue
			}
			for part, streak := range c.streaks {
				c.judge.Distrust[part] = streak != nil && (streak.IsRefuted() || w.plan.narrowed && c.wasDisputed())
			}
			c.streaks = [2]*judge.Streak{}
		}
		ready = append(ready, e)
	}
	w.held = ready
	w.release()
}

// wasDisputed is true if a resumed log has all of a case's runs, and has not trusted their majority. It may have seen more inputs.
func (c *testCase) wasDisputed() bool {
	isNew := func(a *attempt) bool { return a.logged == nil }
	disputed := func(a *attempt) bool { return a.logged.Verdict == record.Disputed }
	return !slices.ContainsFunc(c.attempts, isNew) && slices.ContainsFunc(c.attempts, disputed)
}
