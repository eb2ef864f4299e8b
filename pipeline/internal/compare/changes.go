package compare

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// The ways in which a job or a solver can differ from the baseline.
const (
	Added         = "new"
	Gone          = "gone"
	InputChanged  = "input changed" // or an option that decides its result
	AnswerChanged = "answer changed"
	StatusChanged = "status changed"
	Broke         = "broke"
	Mended        = "mended"
	Slower        = "slower"
	// These are about the recorded answers of an input that is the same.
	ExpectedGone    = "expected gone"
	ExpectedChanged = "expected changed"
)

// A Change is a job that differs from the baseline.
type Change struct {
	Job    string `json:"job"`
	Change string `json:"change"`
	Before string `json:"before"`
	After  string `json:"after"`
}

func changes(store *runlog.Store, before, after []runlog.Job, shown func(*record.Result) *record.Result) []Change {
	answer := func(r *record.Result) string {
		if r.Wrong() {
			return runlog.Answer(shown(r)) + " (wrong)"
		}
		return runlog.Answer(shown(r))
	}
	earlier, gone := runlog.Pair(before, after, store.Result)
	name := runlog.Namer(before, after)
	var partners []runlog.Job
	for _, k := range earlier {
		if k >= 0 {
			partners = append(partners, before[k])
		}
	}
	withoutParams := record.Decoder{SkipParams: true}
	nextPartner, stop := iter.Pull2(store.Results(partners, withoutParams))
	defer stop()

	found := []Change{}
	for i, now := range store.Results(after, withoutParams) {
		if earlier[i] < 0 {
			found = append(found, Change{name(after[i]), Added, "", answer(now)})
			continue
		}
		_, was, _ := nextPartner()
		if change := classify(was, now); change != "" {
			found = append(found, Change{name(after[i]), change, answer(was), answer(now)})
		}
	}
	for i, was := range store.Results(gone, withoutParams) {
		found = append(found, Change{name(gone[i]), Gone, answer(was), ""})
	}
	return found
}

func classify(was, now *record.Result) string {
	known := was.Fingerprint != record.Hash{} && now.Fingerprint != record.Hash{}
	switch {
	case known && was.Fingerprint != now.Fingerprint, was.Status == record.OK && now.Status == record.OK && was.Digest != now.Digest:
		return InputChanged
	case was.Status != now.Status:
		return StatusChanged
	case was.Symmetric != nil && was.State == now.State:
		return "" // the first release mirrored a board only about its middle
	case runlog.Answer(was) != runlog.Answer(now):
		return AnswerChanged
	case was.Wrong() != now.Wrong():
		return StatusChanged
	}
	for i, p := range was.Parts() {
		if other := now.Parts()[i]; p != nil && other != nil && p.Expected != nil && other.Expected == nil {
			return ExpectedGone
		}
	}
	return ""
}

// solverChanges compares each solver with itself, on the inputs that are the same.
func solverChanges(baseline *judge.Baseline, before, after []*record.Check) []Change {
	list := append(inputChanges(before, after), expectedChanges(baseline, after)...)
	earlier := groupBy(before, entryOf)
	for _, now := range groupBy(after, entryOf) {
		at := slices.IndexFunc(earlier, func(was []*record.Check) bool { return entryOf(was[0]) == entryOf(now[0]) })
		if at < 0 {
			list = append(list, Change{entryName(now[0]), Added, "", score(now)})
			continue
		}
		list = append(list, changesOfSolver(baseline, now)...)
		earlier = slices.Delete(earlier, at, at+1)
	}
	for _, was := range earlier {
		list = append(list, Change{entryName(was[0]), Gone, score(was), ""})
	}
	return list
}

// inputChanges names each input once, however many solvers have run on it.
func inputChanges(before, after []*record.Check) (list []Change) {
	if len(before) == 0 || len(after) == 0 {
		return nil
	}
	byJob := func(c *record.Check) string { return c.Job }
	was := map[string]record.Hash{}
	for _, c := range before {
		was[c.Job] = c.Digest
	}
	for _, now := range groupBy(after, byJob) {
		switch digest, known := was[now[0].Job]; {
		case !known:
			list = append(list, Change{Job: now[0].Job, Change: Added})
		case !slices.ContainsFunc(now, func(c *record.Check) bool { return c.Digest == digest }):
			list = append(list, Change{Job: now[0].Job, Change: InputChanged})
		}
		delete(was, now[0].Job)
	}
	for _, job := range slices.SortedFunc(maps.Keys(was), natural.Compare) {
		list = append(list, Change{Job: job, Change: Gone})
	}
	return list
}

// expectedChanges names each input once. It leaves the answers out, which may have to be hidden.
func expectedChanges(baseline *judge.Baseline, after []*record.Check) (list []Change) {
	for _, now := range after {
		was := baseline.Before(now)
		hasRun := now.HasAnswered() || now.Elapsed > 0 // or else its record has no answers
		for i := 0; was != nil && hasRun && i < len(was.Parts); i++ {
			old, p := was.Parts[i], cmp.Or(now.Parts[i], new(record.CheckedPart))
			switch {
			case old == nil || old.JudgedBy != record.ByExpected || !now.Wants(i):
			case p.JudgedBy != record.ByExpected:
				list = append(list, Change{Job: now.Job, Change: ExpectedGone})
			case !judge.Same(p.Expected, old.Expected):
				list = append(list, Change{Job: now.Job, Change: ExpectedChanged})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b Change) int { return cmp.Compare(a.Change, b.Change) })
	return slices.Compact(list)
}

func solverName(c *record.Check) string {
	if c.Part != 0 {
		return fmt.Sprintf("%s, part %d,", c.Solver, c.Part)
	}
	return c.Solver
}

// checkName names one solver on one input.
func checkName(c *record.Check) string { return solverName(c) + " on " + c.Job }

func entryName(c *record.Check) string {
	return solverName(c) + " on " + cmp.Or(c.Puzzle, c.Kind, "all inputs")
}

func score(checks []*record.Check) string {
	passed := 0
	for _, c := range checks {
		if c.Verdict == record.Pass {
			passed++
		}
	}
	return fmt.Sprintf("%d of %d passed", passed, len(checks))
}

func changesOfSolver(baseline *judge.Baseline, after []*record.Check) (list []Change) {
	var wall, own [2]time.Duration // in all, before and after
	var timed time.Duration        // how many inputs
	for _, now := range after {
		was := baseline.Before(now)
		change := Change{Job: checkName(now), After: string(now.Verdict)}
		switch {
		case was == nil && now.Failed():
			change.Change = Added
		case was == nil:
		case isNewFailure(now):
			change.Change, change.Before = Broke, string(was.Verdict)
		case was.Failed() && !now.Failed() && !isUnavailable(now):
			change.Change, change.Before = Mended, string(was.Verdict)
		case was.Verdict != now.Verdict:
			change.Change, change.Before = StatusChanged, string(was.Verdict)
		case isTimed(was) && isTimed(now) && was.Elapsed > 0 && now.Elapsed > 0:
			timed++
			for i, c := range [2]*record.Check{was, now} {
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
		list = append(list, Change{entryName(after[0]), Slower, mean(wall[0]), mean(wall[1])})
	}
	return list
}
