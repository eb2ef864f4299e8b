package check

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// The writer judges what the workers have run, and is the only stage that touches the output.
type writer struct {
	*checker
	out      record.Writer
	started  time.Time
	begun    bool
	ticks    <-chan time.Time
	progress progress

	summary  record.Summary
	ofInputs record.Summary // the pipeline's
	tally    *tally
}

// progress counts attempts.
type progress struct {
	cases, attempts, waiting atomic.Int64 // the last are cases
	done, resumed            int64
}

func (p *progress) note(attempts, waiting int) {
	p.cases.Add(1)
	p.attempts.Add(int64(attempts))
	p.waiting.Store(int64(waiting))
}

func (w *writer) reportProgress() {
	p := &w.progress
	found := p.attempts.Load() + p.waiting.Load()*p.attempts.Load()/max(p.cases.Load(), 1)
	now := record.Progress{Done: p.done, Found: found, Rate: float64(p.done-p.resumed) / time.Since(w.started).Seconds()}
	if now.Rate > 0 && p.waiting.Load() < queueLength-1 {
		now.Left = time.Duration(float64(found-p.done) / now.Rate * float64(time.Second))
	}
	w.out.Progress(now)
}

func (w *writer) writeAll(messages <-chan message) error {
	if w.cfg.ProgressEvery > 0 {
		ticker := time.NewTicker(w.cfg.ProgressEvery)
		defer ticker.Stop()
		w.ticks = ticker.C
	}
	for w.out.Err() == nil {
		m, open := await(w, messages)
		if !open {
			break
		}
		if m.done != nil {
			await(w, m.done)
		}
		w.write(m)
	}
	return w.out.Flush()
}

// await flushes before it waits, so that a finished run is in the log at once.
func await[T any](w *writer, from <-chan T) (next T, open bool) {
	for {
		select {
		case next, open = <-from:
			return next, open
		default:
		}
		if w.out.Flush() != nil {
			return next, false
		}
		select {
		case next, open = <-from:
			return next, open
		case <-w.ticks:
			w.reportProgress()
		}
	}
}

func (w *writer) write(m message) {
	switch {
	case w.out.Err() != nil:
	case m.start != nil:
		m.start.Solvers = len(w.solvers)
		w.out.Start(*m.start)
		w.begun = true
	case m.result != nil:
		w.out.Result(m.result)
	case m.testCase != nil:
		w.tally.noteCase(m.testCase)
	case m.attempt.check != nil: // or it was stopped
		w.take(m.attempt)
	}
}

// take writes an attempt's record, or if that needs the other solvers' votes, all their records once the last is in.
func (w *writer) take(a *attempt) {
	c := a.testCase
	c.pending--
	w.progress.done++
	if a.logged != nil {
		w.progress.resumed++
	}
	switch journal, keeps := w.out.(record.Journal); {
	case !c.needsVotes():
		w.conclude(a, a.judge([2]poll{}))
	case c.pending == 0:
		polls := [2]poll{c.poll(0), c.poll(1)}
		for _, each := range c.attempts {
			w.conclude(each, each.judge(polls))
		}
	case keeps && w.group.Resumable && a.logged == nil:
		journal.Unjudged(a.check)
	}
	if c.pending == 0 && w.opts.Shrink == "" { // or it may yet be shrunk
		c.discard()
	}
}

func (w *writer) conclude(a *attempt, check *record.Check) {
	if !a.solver.picked {
		return
	}
	w.tally.noteCheck(a, check)
	s := &w.summary
	if check.Verdict == record.Unconfirmed {
		s.Warned++
	}
	if a.logged.stands(check) {
		s.Resumed++
		if check.Failed() {
			s.Wrong++
		}
		return
	}
	if check.Failed() {
		s.Errors++
	} else {
		s.OK++
	}
	w.writeCheck(a, check)
}

func (w *writer) writeCheck(a *attempt, check *record.Check) {
	if check.Verdict == record.Pass || check.Verdict == record.NoAnswer {
		check.Stdout = ""
	} else {
		check.Command = w.commandAgain(a, check.Path)
	}
	w.out.Check(check)
}

// commandAgain checks one solver on one input, or all of them if it takes their votes.
func (c *checker) commandAgain(a *attempt, path string) string {
	s := a.solver
	words := slices.Clone(c.group.Again)
	if words == nil {
		words = []string{"batch", "check"}
	}
	if c.group.File != "" {
		words = append(words, "--solvers", c.group.File)
	}
	votes := a.testCase.needsVotes()
	var lines []string
	for _, other := range c.solvers {
		if !other.fromFile && (votes || other == s) {
			lines = append(lines, other.runLine)
		}
	}
	for _, line := range slices.Compact(lines) {
		words = append(words, "--solver", line)
	}
	if c.group.File != "" && !votes {
		words = append(words, "--pick", s.label)
	}
	if s.part != "" && c.opts.Part == 0 {
		words = append(words, "--part", fmt.Sprint(numberIn(s.part)))
	}
	return commandLine(append(words, "--", path))
}

// finish writes the summary.
func (w *writer) finish(complete bool) record.Summary {
	s, of := &w.summary, w.ofInputs
	s.Errors += of.Errors
	s.Timeouts, s.Skipped = of.Timeouts, of.Skipped
	s.Complete = complete
	s.Warnings = append(w.tally.warnings(), s.Warnings...)
	if complete {
		s.Inputs, s.Empty = of.Inputs, of.Empty
		s.LeftOver = w.earlier.leftOver()
		s.Hints = of.Hints
		if w.cfg.Shard.Count <= 1 {
			w.noteIdleness()
		}
	}
	s.Elapsed = time.Since(w.started)
	w.out.Summary(*s)
	return *s
}

// noteIdleness is only for a run that has seen all inputs.
func (w *writer) noteIdleness() {
	s := &w.summary
	if w.group.Expect != nil {
		s.Warnings = append(s.Warnings, w.group.Expect.Warnings()...)
	}
	if w.tally.judged == 0 && !s.Empty && s.Errors == 0 {
		s.Empty = true
		s.Warnings = append(s.Warnings, "Nothing was checked: no input has both an answer and a solver.")
	}
	idle := slices.DeleteFunc(slices.Clone(w.solvers), func(s *solver) bool { return !s.picked || w.tally.used[s] })
	if len(idle) > 0 && !w.narrowed {
		s.Hints = append(s.Hints, fmt.Sprintf("%d of the solvers had no input of their day, the first %s", len(idle), idle[0].label))
	}
	if w.tally.unserved > 0 {
		s.Hints = append(s.Hints, fmt.Sprintf("%d of the inputs had no solver for their day, the first %s", w.tally.unserved, w.tally.firstUnserved))
	}
}
