package view

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/compare/internal/collect"
	"github.com/puzzlebatch/batch/pipeline/compare/internal/section"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Sections names the parts of a report, in the order that they are written.
func Sections() []string {
	return []string{"results", "same-input", "same-answer", "spread", "sweeps", "odd", "changes", "solvers", "matrix", "history"}
}

// tables lists every section, even the empty ones.
func tables(r *section.Report) []table {
	return []table{
		resultsTable(r),
		sameInputTable(r.SameInput),
		sameAnswerTable(r.SameAnswer),
		spreadTable(r.Kinds, asItIs),
		sweepTable(r),
		oddTable(r),
		changesTable(r),
		solversTable(r),
		matrixTable(r, r.Solvers),
		historyTable(r, nil),
	}
}

// resultsAs makes a table of a row for each result.
func resultsAs(r *section.Report, name, title string, columns []column, rowOf func(*record.Result) row) table {
	rows := rowsOf(r.AllResults(r.RowDecoder()), rowOf)
	return table{section: name, title: title, columns: columns, length: r.Count(), rows: rows}
}

func resultsTable(r *section.Report) table {
	columns := []column{
		{name: "owner", role: owner},
		{name: "kind", role: heading},
		{name: "part1"},
		{name: "part2"},
		{name: "iterations1", short: "steps1", role: extra},
		{name: "iterations2", short: "steps2", role: extra},
		{name: "outcome", role: extra},
		{name: "result"},
		{name: "job", role: place},
	}
	steps := func(p *record.Part) string {
		if p == nil {
			return ""
		}
		return unlessZero(p.Iterations)
	}
	answer := func(p *record.Part) string {
		if r.Options().HideAnswers {
			return ""
		}
		return p.String()
	}
	return resultsAs(r, "results", "Results", columns, func(x *record.Result) row {
		cells := []string{x.Owner, x.Kind, answer(x.Part1), answer(x.Part2), steps(x.Part1), steps(x.Part2), section.Outcome(x), x.Headline(), x.Job}
		return row{cells: cells, picture: x.Picture, example: collect.IsExample(x)}
	})
}

var groupColumns = []column{{name: "count"}, {name: "owners", role: names, keep: 28}, {name: "jobs", role: names}}

func sameInputTable(groups []section.Group) table {
	columns := slices.Concat([]column{{name: "kind"}, {name: "digest", role: extra}}, groupColumns)
	return tableOf("same-input", "The same input", columns, groups, func(g section.Group) row {
		return rowOf(g.Kind, g.Digest.String()[:12], strconv.Itoa(len(g.Jobs))).withList(g.Owners).withList(g.Jobs)
	})
}

func sameAnswerTable(groups []section.Group) table {
	columns := slices.Concat(columnsOf("kind", "part", "answer"), groupColumns)
	return tableOf("same-answer", "The same answer from different inputs", columns, groups, func(g section.Group) row {
		return rowOf(g.Kind, strconv.Itoa(g.Part), optional(g.Answer), strconv.Itoa(len(g.Jobs))).withList(g.Owners).withList(g.Jobs)
	})
}

func spreadTable(kinds []section.KindSummary, spell func(figure string) string) table {
	var rows []row
	for _, k := range kinds {
		for _, s := range k.Spreads {
			rows = append(rows, rowOf(k.Kind, spell(s.Name), strconv.Itoa(s.Count), number(s.Min), number(s.Median), number(s.Max)))
		}
	}
	columns := append([]column{{name: "kind", role: label}, {name: "figure", role: label}}, columnsOf("count", "min", "median", "max")...)
	return tableOf("spread", "Spread", columns, rows, asItIs)
}

func oddTable(r *section.Report) table {
	columns := []column{{name: "kind"}, {name: "owner", role: owner}, {name: "why"}, {name: "job", role: place}, {name: "detail", role: prose}}
	return tableOf("odd", "The odd ones out", columns, r.Odd, func(o section.Oddity) row {
		return row{cells: []string{o.Kind, o.Owner, o.Why, o.Job, o.Detail}, example: r.Survey().OddExamples[o.Job]}
	})
}

func changesTable(r *section.Report) table {
	columns := []column{{name: "change"}, {name: "before", role: prose}, {name: "after", role: prose}, {name: "job", role: place}}
	return tableOf("changes", "Changes since the baseline", columns, r.Changes, func(c section.Change) row { return rowOf(c.Change, c.Before, c.After, c.Job) })
}

// A sweepLine is a combination with its file.
type sweepLine struct {
	file, name string
	section.Combination
}

// sweepLines also lists the figures that any of them has.
func sweepLines(r *section.Report) (lines []sweepLine, figures []string) {
	used := map[string]bool{}
	for _, s := range r.Sweeps {
		for _, c := range s.Combinations {
			lines = append(lines, sweepLine{s.File, section.SweepName(s), c})
			for _, spread := range c.Spreads {
				used[spread.Name] = true
			}
		}
	}
	for _, m := range record.Measures(nil) {
		if used[m.Name] {
			figures = append(figures, m.Name)
			delete(used, m.Name)
		}
	}
	return lines, append(figures, slices.Sorted(maps.Keys(used))...)
}

func (l *sweepLine) spread(name string) (section.Spread, bool) {
	i := slices.IndexFunc(l.Spreads, func(s section.Spread) bool { return s.Name == name })
	if i < 0 {
		return section.Spread{}, false
	}
	return l.Spreads[i], true
}

// sweepTable has a median and a range for each figure.
func sweepTable(r *section.Report) table {
	lines, figures := sweepLines(r)
	columns := []column{{name: "file", role: heading}, {name: "parameters", role: place, keep: 44}, {name: "seeds"}, {name: "outcomes", role: names, keep: 48}}
	for _, name := range figures {
		columns = append(columns, column{name: name}, column{name: "range", role: span})
	}
	columns = append(columns, columnsOf("fell quiet", "longest lived")...)
	return tableOf("sweeps", "Sweeps: medians over the seeds", columns, lines, func(l sweepLine) row {
		var outcomes []string
		for _, name := range slices.Sorted(maps.Keys(l.Outcomes)) {
			outcomes = append(outcomes, fmt.Sprint(l.Outcomes[name], " ", name))
		}
		line := rowOf(l.name, l.Params.String(), strconv.Itoa(l.Count)).withList(outcomes)
		for _, name := range figures {
			median, span := "", ""
			if s, ok := l.spread(name); ok {
				median, span = number(s.Median), number(s.Min)+"–"+number(s.Max)
			}
			line.cells = append(line.cells, median, span)
		}
		longest := l.longestSeed()
		switch outlived := l.Outcomes["unknown"]; {
		case outlived > 1:
			longest += fmt.Sprintf(" and %d more, still going", outlived-1)
		case outlived == 1:
			longest += ", still going"
		}
		line.cells = append(line.cells, unlessZero(l.Quiet), longest)
		return line
	})
}

// longestSeed is as in "seed=7", or empty.
func (l *sweepLine) longestSeed() string {
	for pair := range strings.SplitSeq(strings.TrimPrefix(l.Longest, l.file+record.SweepMark), ",") {
		if strings.HasPrefix(pair, "seed=") {
			return pair
		}
	}
	return ""
}

var sampleNames = []string{"population", "activity", "roughness", "red", "green", "blue", "symmetric"}

// sampleCells go with sampleNames.
func sampleCells(s record.Sample) []string {
	mean := make([]string, 3)
	for i, value := range s.Mean[:min(len(s.Mean), len(mean))] {
		mean[i] = number(value)
	}
	return slices.Concat([]string{optional(s.Population), optional(s.Activity), optional(s.Roughness)}, mean, []string{optional(s.Symmetric)})
}

// historyTable has a row for each sample, with the given parameters.
func historyTable(r *section.Report, params []string) table {
	columns := slices.Concat([]column{{name: "job", role: place}}, columnsOf(params...), []column{{name: "generation", role: label}}, columnsOf(sampleNames...))
	rows := func(yield func(row) bool) {
		for result := range r.AllResults(r.RowDecoder()) {
			for _, s := range result.History {
				cells := slices.Concat([]string{result.Job}, paramCells(result.Params, params), []string{strconv.FormatInt(s.Generation, 10)}, sampleCells(s))
				if !yield(rowOf(cells...)) {
					return
				}
			}
		}
	}
	return table{section: "history", title: "Histories", columns: columns, length: r.Survey().Samples, rows: rows}
}
