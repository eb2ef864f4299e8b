package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// The ways in which a solver can differ from the baseline, beside [Added], [Gone] and [StatusChanged].
const (
	Broke  = "broke"
	Mended = "mended"
	Slower = "slower"
)

// A checkEntry is a check with the place of its input.
type checkEntry struct {
	*record.Check
	location string
}

type entrant struct {
	solver string
	part   int
}

type checkKey struct {
	input string
	entrant
}

// putCheck lets the later of two checks of one solver on one input stand.
func (s *source) putCheck(c *record.Check) (added bool) {
	in := s.current()
	e := checkEntry{c, in.placeOf(c.Source)}
	if _, at, failed := s.findLocation(e.location, ""); failed {
		s.entries.stubs[at].skipped = true // the input has been mended since
	}
	who := entrant{c.Solver, c.Part}
	at, known := s.checkAt[checkKey{e.location, who}]
	if !known && !in.Beside {
		at, known = s.checkAt[checkKey{"\x00" + c.Job, who}] // the tree has moved
	}
	if !known {
		at = len(s.checks)
		s.checks = append(s.checks, e)
	}
	s.checks[at] = e
	s.checkAt[checkKey{e.location, who}], s.checkAt[checkKey{"\x00" + c.Job, who}] = at, at
	return !known
}

// gatherChecks counts once what several logs have: the later stands.
func gatherChecks(sources []*source) (checks []checkEntry) {
	at := map[checkKey]int{}
	for _, s := range sources {
		for _, e := range s.checks {
			key := checkKey{e.location + e.Digest.String(), entrant{e.Solver, e.Part}}
			if earlier, known := at[key]; known {
				checks[earlier] = e
				continue
			}
			at[key] = len(checks)
			checks = append(checks, e)
		}
	}
	slices.SortStableFunc(checks, func(a, b checkEntry) int {
		return cmp.Or(compareNaturally(a.Job, b.Job), cmp.Compare(a.Solver, b.Solver), a.Part-b.Part)
	})
	return checks
}

// solverChanges compares each solver with itself, on the inputs that are the same.
func solverChanges(before, after []checkEntry) []Change {
	list := inputChanges(before, after)
	type entry struct {
		contest
		solver string
	}
	entryOf := func(e checkEntry) (entry, bool) {
		in, _ := contestOf(e.Check)
		return entry{in, e.Solver}, true
	}
	earlier := map[entry][]checkEntry{}
	groups := groupBy(before, entryOf)
	for _, checks := range groups {
		key, _ := entryOf(checks[0])
		earlier[key] = checks
	}
	for _, now := range groupBy(after, entryOf) {
		key, _ := entryOf(now[0])
		if was, known := earlier[key]; known {
			list = append(list, changesOfSolver(was, now)...)
		} else {
			list = append(list, Change{entryName(now[0].Check), Added, "", score(now)})
		}
		delete(earlier, key)
	}
	for _, was := range groups {
		if key, _ := entryOf(was[0]); earlier[key] != nil {
			list = append(list, Change{entryName(was[0].Check), Gone, score(was), ""})
		}
	}
	return list
}

// inputChanges names each input once, however many solvers have run on it.
func inputChanges(before, after []checkEntry) (list []Change) {
	if len(before) == 0 || len(after) == 0 {
		return nil
	}
	byJob := func(e checkEntry) (string, bool) { return e.Job, true }
	was := map[string]record.Hash{}
	for _, e := range before {
		was[e.Job] = e.Digest
	}
	for _, now := range groupBy(after, byJob) {
		switch digest, known := was[now[0].Job]; {
		case !known:
			list = append(list, Change{Job: now[0].Job, Change: Added})
		case !slices.ContainsFunc(now, func(e checkEntry) bool { return e.Digest == digest }):
			list = append(list, Change{Job: now[0].Job, Change: InputChanged})
		}
		delete(was, now[0].Job)
	}
	for _, job := range slices.SortedFunc(maps.Keys(was), compareNaturally) {
		list = append(list, Change{Job: job, Change: Gone})
	}
	return list
}

func solverName(c *record.Check) string {
	if c.Part != 0 {
		return fmt.Sprintf("%s, part %d,", c.Solver, c.Part)
	}
	return c.Solver
}

func entryName(c *record.Check) string {
	return solverName(c) + " on " + cmp.Or(c.Puzzle, c.Kind, "all inputs")
}

func score(checks []checkEntry) string {
	passed := 0
	for _, c := range checks {
		if c.Verdict == record.Pass {
			passed++
		}
	}
	return fmt.Sprintf("%d of %d passed", passed, len(checks))
}

func changesOfSolver(before, after []checkEntry) (list []Change) {
	type input struct {
		job    string
		digest record.Hash
	}
	earlier := map[input]checkEntry{}
	for _, e := range before {
		earlier[input{e.Job, e.Digest}] = e
	}
	var wall, own [2]time.Duration // in all, before and after
	var timed time.Duration        // how many inputs
	for _, now := range after {
		was, known := earlier[input{now.Job, now.Digest}]
		change := Change{Job: solverName(now.Check) + " on " + now.Job, After: string(now.Verdict)}
		switch {
		case !known && now.Failed():
			change.Change = Added
		case !known:
		case was.Verdict != now.Verdict:
			change.Change, change.Before = verdictChange(was.Check, now.Check), string(was.Verdict)
		case !now.Failed() && was.Elapsed > 0 && now.Elapsed > 0:
			timed++
			for i, c := range [2]checkEntry{was, now} {
				wall[i] += c.Elapsed
				own[i] += *cmp.Or(c.Reported, &c.Elapsed)
			}
		}
		if change.Change != "" {
			list = append(list, change)
		}
	}
	// Starting a process alone varies by some milliseconds.
	const noise = 20 * time.Millisecond
	if timed > 0 && 2*wall[1] >= 3*wall[0] && (wall[1]-wall[0])/timed >= noise && own[1] > own[0] {
		mean := func(all time.Duration) string { return (all / timed).Round(100 * time.Microsecond).String() }
		list = append(list, Change{entryName(after[0].Check), Slower, mean(wall[0]), mean(wall[1])})
	}
	return list
}

func verdictChange(was, now *record.Check) string {
	switch {
	case was.Failed() == now.Failed():
		return StatusChanged
	case now.Failed():
		return Broke
	}
	return Mended
}
