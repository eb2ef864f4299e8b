package compare

import (
	"cmp"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// ourName names our own solver among the others. No command starts so.
const ourName = "(built in)"

// A Standing is how one solver did on one puzzle. Its times are medians over the inputs that it has not failed on, without the examples.
type Standing struct {
	Puzzle string `json:"puzzle"`
	Part   int    `json:"part,omitzero"`
	Solver string `json:"solver"`
	Rank   int    `json:"rank,omitzero"` // only if it has failed none, and solves as many parts as any; ours has none
	Inputs int    `json:"inputs"`
	Passed int    `json:"passed"`
	Failed int    `json:"failed"`

	ElapsedUS  int64  `json:"elapsed_us,omitzero"`
	MinUS      int64  `json:"elapsed_min_us,omitzero"` // of the repeats
	MaxUS      int64  `json:"elapsed_max_us,omitzero"`
	CPUUS      int64  `json:"cpu_us,omitzero"`
	PeakBytes  int64  `json:"peak_bytes,omitzero"`
	ReportedUS *int64 `json:"reported_us,omitzero"`

	checks []*record.Check // nil for our own solver
	solved partSet
}

// A contest is one puzzle, or one part of it.
type contest struct {
	puzzle string
	part   int
}

func contestOf(c *record.Check) contest { return contest{cmp.Or(c.Puzzle, c.Kind), c.Part} }

// An entry is one solver in one contest.
type entry struct {
	contest contest
	solver  string
}

func entryOf(c *record.Check) entry { return entry{contestOf(c), c.Solver} }

// isTimed reports whether a run's time says how fast the solver is.
func isTimed(c *record.Check) bool {
	return !c.Example && (c.Verdict == record.Pass || c.Verdict == record.Unconfirmed)
}

func leaderboards(checks []*record.Check) (all []Standing) {
	contests := groupBy(checks, contestOf)
	slices.SortFunc(contests, func(a, b []*record.Check) int {
		x, y := contestOf(a[0]), contestOf(b[0])
		return cmp.Or(natural.Compare(x.puzzle, y.puzzle), x.part-y.part)
	})
	for _, entered := range contests {
		var board []Standing
		for _, own := range groupBy(entered, func(c *record.Check) string { return c.Solver }) {
			board = append(board, standingOf(own))
		}
		if entered[0].Kind != "" {
			board = append(board, ourStanding(entered))
		}
		all = append(all, rank(board)...)
	}
	return all
}

func standingOf(checks []*record.Check) Standing {
	in := contestOf(checks[0])
	s := Standing{Puzzle: in.puzzle, Part: in.part, Solver: cmp.Or(checks[0].Solver, "(unnamed)"), checks: checks, solved: solvedParts(checks)}
	var elapsed, least, most, cpu, peak, reported []int64
	for _, c := range checks {
		if c.Verdict == record.NoAnswer {
			continue
		}
		s.Inputs++
		if c.Failed() {
			s.Failed++
			continue
		}
		if c.Verdict == record.Pass {
			s.Passed++
		}
		if !isTimed(c) {
			continue
		}
		elapsed = append(elapsed, c.Elapsed.Microseconds())
		least, most = append(least, c.ElapsedMin.Microseconds()), append(most, c.ElapsedMax.Microseconds())
		cpu = append(cpu, c.CPU.Microseconds())
		peak = append(peak, c.PeakBytes)
		if c.Reported != nil {
			reported = append(reported, c.Reported.Microseconds())
		}
	}
	s.ElapsedUS, s.CPUUS, s.PeakBytes = median(elapsed), median(cpu), median(peak)
	s.MinUS, s.MaxUS = median(least), median(most)
	if reported != nil {
		s.ReportedUS = new(median(reported))
	}
	return s
}

// ourStanding is for reading and both parts, without starting a process, so it counts as a solver's own clock too.
func ourStanding(checks []*record.Check) Standing {
	in := contestOf(checks[0])
	var times []int64
	solved := slices.DeleteFunc(slices.Clone(checks), func(c *record.Check) bool { return c.Kind == "" || c.Verdict == record.NoAnswer })
	inputs := groupBy(solved, func(c *record.Check) string { return c.Path })
	for _, same := range inputs {
		if !same[0].Example {
			times = append(times, same[0].Builtin.Microseconds())
		}
	}
	s := Standing{Puzzle: in.puzzle, Part: in.part, Solver: ourName, Inputs: len(inputs), Passed: len(inputs), ElapsedUS: median(times)}
	if s.ElapsedUS > 0 {
		s.ReportedUS = &s.ElapsedUS
	}
	return s
}

func median(values []int64) int64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func (s *Standing) ranked() bool { return s.Failed == 0 && s.Passed > 0 && s.ElapsedUS > 0 }

func allHaveClocks(board []Standing) bool {
	return !slices.ContainsFunc(board, func(s Standing) bool { return s.ranked() && s.ReportedUS == nil })
}

func (s *Standing) microseconds(ownClock bool) int64 {
	if ownClock && s.ReportedUS != nil {
		return *s.ReportedUS
	}
	return s.ElapsedUS
}

// mostParts is how many parts the best of the sound solvers solves.
func mostParts(board []Standing) (most int) {
	for _, s := range board {
		if s.ranked() {
			most = max(most, s.solved.count())
		}
	}
	return most
}

// partsShortOf is 0 for our own solver, and for one that is out of the ranking anyway.
func (s *Standing) partsShortOf(most int) int {
	if s.checks == nil || !s.ranked() {
		return 0
	}
	return most - s.solved.count()
}

// rank goes by the solvers' own clocks if all have one, and otherwise by ours.
// A solver that leaves a part out has less to do, so it comes after the others and has no rank.
func rank(board []Standing) []Standing {
	ownClocks, most := allHaveClocks(board), mostParts(board)
	slices.SortFunc(board, func(a, b Standing) int {
		return cmp.Or(
			a.Failed-b.Failed,
			min(b.Passed, 1)-min(a.Passed, 1),
			cmp.Compare(min(b.ElapsedUS, 1), min(a.ElapsedUS, 1)), // a solver without a time is not the fastest
			a.partsShortOf(most)-b.partsShortOf(most),
			cmp.Compare(a.microseconds(ownClocks), b.microseconds(ownClocks)),
			cmp.Compare(a.Solver, b.Solver),
		)
	})
	place := 0
	var leader Standing // of the latest rank
	for i, s := range board {
		if s.ranked() && s.checks != nil && s.partsShortOf(most) == 0 {
			if place++; !s.isLevelWith(&leader, ownClocks) {
				leader = s
				leader.Rank = place
			}
			board[i].Rank = leader.Rank
		}
	}
	return board
}

// isLevelWith wants close medians, and ranges that about meet. Neither end of a range is enough, since a machine has quick and slow moments.
func (s *Standing) isLevelWith(faster *Standing, ownClocks bool) bool {
	const closeMedians, closeRanges = 1.1, 1.03
	isClose := float64(s.microseconds(ownClocks)) <= closeMedians*float64(faster.microseconds(ownClocks))
	return s.MinUS > 0 && isClose && float64(s.MinUS) <= closeRanges*float64(faster.MaxUS)
}
