package compare

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/puzzlebatch/batch/pipeline/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

const howStandingsRank = "Ranked by parts solved on every input, and then by time factor: the time over the day's fastest " +
	"for the same parts, as a geometric mean of the days. Solvers of one part each are added up. " +
	"A day goes by the solvers' own clocks if all have one, and otherwise by wall time. " +
	"Of a person's or a language's solvers, the fastest counts."

// A Placing is how a person or a language did over all days.
type Placing struct {
	By    string `json:"by"` // "person" or "language"
	Name  string `json:"name"`
	Rank  int    `json:"rank,omitzero"` // only if a part was solved
	Parts int    `json:"parts"`         // solved on every input
	Days  int    `json:"days"`          // with a solved part

	// TimeFactor is the geometric mean, over the timed days, of the time divided by the fastest for the same parts.
	TimeFactor   float64 `json:"time_factor,omitzero"`
	OwnClockDays int     `json:"own_clock_days"` // timed by the solvers' own clocks
	WallTimeDays int     `json:"wall_time_days"`
}

// A partSet has a bit for each part of a puzzle.
type partSet uint

const (
	firstPart partSet = 1 << iota
	secondPart
	bothParts = firstPart | secondPart
)

func (p partSet) count() int { return bits.OnesCount(uint(p)) }

// solvedParts are those that a solver has passed on some real input, and failed on none.
func solvedParts(checks []*record.Check) partSet {
	var passed, failed partSet
	for _, c := range checks {
		for i, part := range []partSet{firstPart, secondPart} {
			switch verdict := c.PartVerdict(i); {
			case verdict == record.Pass && !c.Example:
				passed |= part
			case c.Failed() && !slices.Contains([]record.Verdict{"", record.Pass, record.Unconfirmed}, verdict):
				failed |= part
			}
		}
	}
	return passed &^ failed
}

// bestTimes are the least microseconds in which each set of parts was solved.
type bestTimes map[partSet]int64

func (b bestTimes) add(parts partSet, microseconds int64) {
	if b[parts] == 0 || microseconds < b[parts] {
		b[parts] = microseconds
	}
}

// dayOf sums up the solvers that one person or language has for one puzzle.
func dayOf(solvers []Standing, ownClocks bool) (solved partSet, times bestTimes) {
	times = bestTimes{}
	for _, s := range solvers {
		solved |= s.solved
		if s.ranked() && s.solved != 0 {
			times.add(s.solved, max(s.microseconds(ownClocks), 1))
		}
	}
	if times[firstPart] > 0 && times[secondPart] > 0 {
		times.add(bothParts, times[firstPart]+times[secondPart])
	}
	return solved, times
}

// standings ranks people, and then languages. Our own solver is neither.
func standings(solvers []Standing) []Placing {
	solvers = slices.DeleteFunc(slices.Clone(solvers), func(s Standing) bool { return s.checks == nil })
	languageOf := func(s Standing) string { return cmp.Or(s.checks[0].Language, "(unknown)") }
	return slices.Concat(placings("person", solvers, personOf), placings("language", solvers, languageOf))
}

func personOf(s Standing) string { return cmp.Or(s.checks[0].Person, s.Solver) }

func placings(by string, solvers []Standing, nameOf func(Standing) string) []Placing {
	byName, logFactors := map[string]Placing{}, map[string]float64{}
	for _, day := range groupBy(solvers, func(s Standing) string { return s.Puzzle }) {
		ownClocks := allHaveClocks(day)
		entrants := groupBy(day, nameOf)
		fastest := bestTimes{}
		for _, own := range entrants {
			_, times := dayOf(own, ownClocks)
			for parts, microseconds := range times {
				fastest.add(parts, microseconds)
			}
		}
		for _, own := range entrants {
			name := nameOf(own[0])
			solved, times := dayOf(own, ownClocks)
			p := cmp.Or(byName[name], Placing{By: by, Name: name})
			p.addDay(solved, times[solved] > 0, ownClocks)
			byName[name] = p
			if times[solved] > 0 {
				logFactors[name] += math.Log(float64(times[solved]) / float64(fastest[solved]))
			}
		}
	}
	all := slices.Collect(maps.Values(byName))
	for i, p := range all {
		if timed := p.OwnClockDays + p.WallTimeDays; timed > 0 {
			all[i].TimeFactor = math.Round(100*math.Exp(logFactors[p.Name]/float64(timed))) / 100
		}
	}
	return rankPlacings(all)
}

func (p *Placing) addDay(solved partSet, timed, ownClocks bool) {
	if solved == 0 {
		return
	}
	p.Days++
	p.Parts += solved.count()
	switch {
	case timed && ownClocks:
		p.OwnClockDays++
	case timed:
		p.WallTimeDays++
	}
}

// rankPlacings gives equals the same rank.
func rankPlacings(all []Placing) []Placing {
	byMerit := func(a, b Placing) int {
		untimed := math.Inf(1)
		return cmp.Or(b.Parts-a.Parts, cmp.Compare(cmp.Or(a.TimeFactor, untimed), cmp.Or(b.TimeFactor, untimed)))
	}
	slices.SortFunc(all, func(a, b Placing) int { return cmp.Or(byMerit(a, b), natural.Compare(a.Name, b.Name)) })
	for i, p := range all {
		if p.Parts > 0 {
			firstEqual, _ := slices.BinarySearchFunc(all, p, byMerit)
			all[i].Rank = firstEqual + 1
		}
	}
	return all
}

func (r *Report) standingsTable(spell func(name string) string) output.Table {
	columns := output.ColumnsOf(output.Escaped([]string{"by", "rank", "name", "parts", "days", "time factor", "own clock days", "wall time days"}, spell)...)
	columns[0].Role, columns[2].Role = output.Heading, output.Label
	t := output.TableOf("standings", "Standings", columns, r.Standings, func(p Placing) output.Row {
		var factor string
		if p.TimeFactor > 0 {
			factor = strconv.FormatFloat(p.TimeFactor, 'f', 2, 64)
		}
		return output.RowOf(p.By, unlessZero(p.Rank), p.Name, strconv.Itoa(p.Parts), strconv.Itoa(p.Days), factor, strconv.Itoa(p.OwnClockDays), strconv.Itoa(p.WallTimeDays))
	})
	t.Note = howStandingsRank
	return t
}
