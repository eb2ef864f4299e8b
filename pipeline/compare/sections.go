package compare

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// Sections names the parts of a report, in the order that they are written.
func Sections() []string {
	return []string{"results", "same-input", "same-answer", "spread", "sweeps", "odd", "changes", "solvers", "matrix"}
}

// A table is a section as rows of text. Rows are made when asked for, since there may be millions.
type table struct {
	section, title string
	header         []string
	length         int
	row            func(i int) []string
	details        func(row int) map[int]string // by column, for a page; may be nil
}

func tableOf[T any](section, title string, header []string, items []T, row func(T) []string) table {
	return table{section: section, title: title, header: header, length: len(items), row: func(i int) []string { return row(items[i]) }}
}

// tables lists every section, even the empty ones.
func (r *Report) tables() []table {
	type kindSpread struct {
		kind string
		Spread
	}
	var spread []kindSpread
	for _, k := range r.Kinds {
		for _, s := range k.Spreads {
			spread = append(spread, kindSpread{k.Kind, s})
		}
	}
	return []table{
		tableOf("results", "Results", []string{"owner", "kind", "part1", "part2", "iterations1", "iterations2", "outcome", "result", "job"}, r.Results, resultRow),
		tableOf("same-input", "The same input", []string{"kind", "digest", "count", "owners", "jobs"}, r.SameInput, func(g Group) []string {
			return []string{g.Kind, g.Digest.String()[:12], strconv.Itoa(len(g.Jobs)), some(g.Owners), some(g.Jobs)}
		}),
		tableOf("same-answer", "The same answer from different inputs", []string{"kind", "part", "answer", "count", "owners", "jobs"}, r.SameAnswer, func(g Group) []string {
			return []string{g.Kind, strconv.Itoa(g.Part), strconv.FormatInt(*g.Answer, 10), strconv.Itoa(len(g.Jobs)), some(g.Owners), some(g.Jobs)}
		}),
		tableOf("spread", "Spread", []string{"kind", "figure", "count", "min", "median", "max"}, spread, func(s kindSpread) []string {
			return []string{s.kind, s.Name, strconv.Itoa(s.Count), number(s.Min), number(s.Median), number(s.Max)}
		}),
		r.sweepTable(),
		tableOf("odd", "The odd ones out", []string{"kind", "owner", "why", "job", "detail"}, r.Odd, func(o Oddity) []string {
			return []string{o.Kind, o.Owner, o.Why, o.Job, o.Detail}
		}),
		tableOf("changes", "Changes since the baseline", []string{"change", "before", "after", "job"}, r.Changes, func(c Change) []string {
			return []string{c.Change, c.Before, c.After, c.Job}
		}),
		r.solversTable(),
		r.matrixTable(),
	}
}

func resultRow(r *record.Result) []string {
	steps := func(p *record.Part) string {
		if p == nil || p.Iterations == 0 {
			return ""
		}
		return strconv.Itoa(p.Iterations)
	}
	return []string{r.Owner, r.Kind, r.Part1.String(), r.Part2.String(), steps(r.Part1), steps(r.Part2), outcome(r), r.Headline(), r.Job}
}

// sweepTable has a median and a range for each figure that any sweep has.
func (r *Report) sweepTable() table {
	type line struct {
		file string
		Combination
	}
	var lines []line
	used := map[string]bool{}
	for _, s := range r.Sweeps {
		for _, c := range s.Combinations {
			lines = append(lines, line{s.File, c})
			for _, spread := range c.Spreads {
				used[spread.Name] = true
			}
		}
	}
	shown := slices.DeleteFunc(record.Measures(r.Results), func(m record.Measure) bool { return !used[m.Name] })
	header := []string{"file", "parameters", "seeds", "outcomes"}
	for _, m := range shown {
		header = append(header, m.Name, "range")
	}
	header = append(header, "fell quiet", "longest lived")
	return tableOf("sweeps", "Sweeps: medians over the seeds", header, lines, func(l line) []string {
		var outcomes []string
		for _, name := range slices.Sorted(maps.Keys(l.Outcomes)) {
			outcomes = append(outcomes, fmt.Sprint(l.Outcomes[name], " ", name))
		}
		row := []string{l.file, l.Params.String(), strconv.Itoa(l.Count), strings.Join(outcomes, ", ")}
		for _, m := range shown {
			median, span := "", ""
			if i := slices.IndexFunc(l.Spreads, func(s Spread) bool { return s.Name == m.Name }); i >= 0 {
				median, span = number(l.Spreads[i].Median), number(l.Spreads[i].Min)+"–"+number(l.Spreads[i].Max)
			}
			row = append(row, median, span)
		}
		longest := strings.TrimPrefix(l.Longest, l.file+record.SweepMark)
		if outlived := l.Outcomes["unknown"]; outlived > 0 {
			longest += fmt.Sprintf(" (1 of %d unknown)", outlived)
		}
		return append(row, unlessZero(l.Quiet), longest)
	})
}

func number(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

// some keeps a cell readable. The JSON report has every name.
func some(names []string) string {
	const most = 12
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
