package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A tally is what shows only across the records of a run.
type tally struct {
	judged        int
	used          map[*solver]bool
	unserved      int
	firstUnserved string
	aboutAnswers  []string

	habits    map[habitKey]*habit
	unclocked map[string]bool       // solvers whose own time was not found, by name
	failures  map[habitKey]*failure // the first of each by job, for our own kinds
}

type habitKey struct {
	solver *solver
	puzzle string
}

// A habit follows whether a solver's answers depend on its input.
type habit struct {
	answers [2]string
	input   record.Hash
	repeats int
	varies  bool
	doubted bool // some verdict was not a pass
}

func newTally() *tally {
	return &tally{used: map[*solver]bool{}, habits: map[habitKey]*habit{}, unclocked: map[string]bool{}, failures: map[habitKey]*failure{}}
}

func (t *tally) noteCase(c *testCase) {
	const mostWarnings = 20
	if c.warning != "" && len(t.aboutAnswers) < mostWarnings {
		t.aboutAnswers = append(t.aboutAnswers, c.warning)
	}
	if len(c.attempts) > 0 {
		return
	}
	c.discard()
	if t.unserved == 0 || c.source.Path < t.firstUnserved {
		t.firstUnserved = c.source.Path
	}
	t.unserved++
}

func (t *tally) noteCheck(a *attempt, check *record.Check) {
	t.used[a.solver] = true
	if check.Verdict == record.NoAnswer {
		return
	}
	t.judged++
	key := habitKey{a.solver, check.Puzzle + check.Kind}
	first := t.failures[key]
	shrinkable := a.testCase.ours() && check.Failed() && check.Verdict != record.Unbuilt && started(check)
	if shrinkable && (first == nil || check.Job < first.check.Job) {
		t.failures[key] = &failure{a, check}
	}
	if a.solver.clock != nil && a.logged == nil && check.Reported == nil && !check.Failed() {
		t.unclocked[a.solver.label] = true
	}
	t.noteAnswers(key, check)
}

func (t *tally) noteAnswers(key habitKey, check *record.Check) {
	var answers [2]string
	for i, p := range check.Parts {
		if p != nil {
			answers[i] = p.GotText
		}
	}
	h := t.habits[key]
	switch {
	case answers == [2]string{}:
		return
	case h == nil:
		h = &habit{answers: answers, input: check.Digest}
		t.habits[key] = h
	case answers != h.answers:
		h.varies = true
	case check.Digest != h.input:
		h.repeats++
	}
	// A majority of such solvers would pass each other. Two inputs may well share a short answer.
	byVote := slices.ContainsFunc(check.Parts[:], func(p *record.CheckedPart) bool { return p != nil && p.JudgedBy == record.ByMajority })
	h.doubted = h.doubted || check.Verdict != record.Pass || byVote && (h.repeats > 1 || len(answers[0]+answers[1]) > 3)
}

func (s *solver) adviceOnInput() string {
	switch {
	case s.inputName == "":
		return "If it opens a file of its own, say --input-name NAME, and --dir if that lies beside its source."
	case s.dir == "":
		return "If it looks for its input beside its source, say --dir too."
	}
	return "Does it open the file that --input-name gives?"
}

func (t *tally) warnings() (warnings []string) {
	for key, h := range t.habits {
		// Nothing found is what most faults give, so it says little about the input.
		const nothing = "0"
		if h.repeats > 0 && !h.varies && h.doubted && (h.answers[0] != nothing && h.answers[1] != nothing) {
			warnings = append(warnings, fmt.Sprintf("The solver %s gave the same answers for different inputs. %s", shown(key.solver.label), key.solver.adviceOnInput()))
		}
	}
	for _, name := range slices.Collect(maps.Keys(t.unclocked)) {
		warnings = append(warnings, fmt.Sprintf("The pattern for the time found none in what %s printed.", shown(name)))
	}
	warnings = append(warnings, t.aboutAnswers...)
	slices.Sort(warnings)
	return slices.Compact(warnings)
}
