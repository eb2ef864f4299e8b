package compare

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/compare/collect"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Sections names the parts of a report, in the order that they are written.
func Sections() []string {
	return []string{"results", "same-input", "same-answer", "spread", "sweeps", "odd", "changes", "solvers", "matrix", "standings", "history", "census", "longest", "inputs"}
}

// tables lists every section, even the empty ones.
func (r *Report) tables() []output.Table {
	return []output.Table{
		r.resultsTable(r.OtherInputs),
		sameInputTable(r.SameInput),
		sameAnswerTable(r.SameAnswer),
		spreadTable(r.Kinds, asItIs),
		r.sweepTable(),
		r.oddTable(),
		r.changesTable(),
		r.solversTable(),
		r.matrixTable(r.Solvers),
		r.standingsTable(asItIs),
		r.historyTable(nil),
		r.censusTable(byTitle),
		r.longestTable(byTitle),
		r.inputsTable(),
	}
}

// resultsAs makes a table of a row for each result.
func (r *Report) resultsAs(name, title string, columns []output.Column, rowOf func(*record.Result) output.Row) output.Table {
	rows := output.RowsOf(r.allResults(r.rowDecoder()), rowOf)
	return output.Table{Section: name, Title: title, Columns: columns, Length: r.count(), Rows: rows}
}

func (r *Report) resultsTable(others []*collect.Input) output.Table {
	columns := []output.Column{
		{Name: "owner", Role: output.Owner},
		{Name: "kind", Role: output.Heading},
		{Name: "part1"},
		{Name: "part2"},
		{Name: "iterations1", Short: "steps1", Role: output.Extra},
		{Name: "iterations2", Short: "steps2", Role: output.Extra},
		{Name: "outcome", Role: output.Extra},
		{Name: "result"},
		{Name: "job", Role: output.Place},
	}
	steps := func(p *record.Part) string {
		if p == nil {
			return ""
		}
		return unlessZero(p.Iterations)
	}
	answer := func(p *record.Part) string {
		if r.opts.HideAnswers {
			return ""
		}
		return p.String()
	}
	rows := func(yield func(output.Row) bool) {
		for origin, x := range r.resultsWithOrigins(r.rowDecoder()) {
			cells := []string{x.Owner, x.Kind, answer(x.Part1), answer(x.Part2), steps(x.Part1), steps(x.Part2), outcome(x), x.Headline(), x.Job}
			if !yield(output.Row{Cells: cells, Picture: x.Picture, Origin: origin, Example: collect.IsExample(x)}) {
				return
			}
		}
		for _, in := range others {
			if !yield(output.RowOf(in.Owner, in.Puzzle, in.Answers[0], in.Answers[1], "", "", "", "", in.Job)) {
				return
			}
		}
	}
	return output.Table{Section: "results", Title: "Results", Columns: columns, Length: r.count() + len(others), Rows: rows}
}

var groupColumns = []output.Column{{Name: "count"}, {Name: "owners", Role: output.Names, Keep: 28}, {Name: "jobs", Role: output.Names}}

func sameInputTable(groups []Group) output.Table {
	columns := slices.Concat([]output.Column{{Name: "kind"}, {Name: "digest", Role: output.Extra}}, groupColumns)
	return output.TableOf("same-input", "The same input", columns, groups, func(g Group) output.Row {
		return output.RowOf(g.Kind, g.Digest.String()[:12], strconv.Itoa(len(g.Jobs))).WithList(g.Owners).WithList(g.Jobs)
	})
}

func sameAnswerTable(groups []Group) output.Table {
	columns := slices.Concat(output.ColumnsOf("kind", "part", "answer"), groupColumns)
	return output.TableOf("same-answer", "The same answer from different inputs", columns, groups, func(g Group) output.Row {
		return output.RowOf(g.Kind, strconv.Itoa(g.Part), output.Optional(g.Answer)+g.Text, strconv.Itoa(len(g.Jobs))).WithList(g.Owners).WithList(g.Jobs)
	})
}

func spreadTable(kinds []KindSummary, spell func(figure string) string) output.Table {
	var rows []output.Row
	for _, k := range kinds {
		for _, s := range k.Spreads {
			rows = append(rows, output.RowOf(k.Kind, spell(s.Name), strconv.Itoa(s.Count), output.Number(s.Min), output.Number(s.Median), output.Number(s.Max)))
		}
	}
	columns := append([]output.Column{{Name: "kind", Role: output.Label}, {Name: "figure", Role: output.Label}}, output.ColumnsOf("count", "min", "median", "max")...)
	return output.TableOf("spread", "Spread", columns, rows, asItIs)
}

func (r *Report) oddTable() output.Table {
	columns := []output.Column{{Name: "kind"}, {Name: "owner", Role: output.Owner}, {Name: "why"}, {Name: "job", Role: output.Place}, {Name: "detail", Role: output.Prose}}
	return output.TableOf("odd", "The odd ones out", columns, r.Odd, func(o Oddity) output.Row {
		return output.Row{Cells: []string{o.Kind, o.Owner, o.Why, o.Job, o.Detail}, Example: r.survey.OddExamples[o.Job]}
	})
}

func (r *Report) changesTable() output.Table {
	columns := []output.Column{{Name: "change"}, {Name: "before", Role: output.Prose}, {Name: "after", Role: output.Prose}, {Name: "job", Role: output.Place}}
	return output.TableOf("changes", "Changes since the baseline", columns, r.Changes, func(c Change) output.Row { return output.RowOf(c.Change, c.Before, c.After, c.Job) })
}

// A sweepLine is a combination with its file.
type sweepLine struct {
	file, name string
	Combination
}

// sweepLines also lists the figures that any of them has.
func (r *Report) sweepLines() (lines []sweepLine, figures []string) {
	used := map[string]bool{}
	for _, s := range r.Sweeps {
		for _, c := range s.Combinations {
			lines = append(lines, sweepLine{s.File, sweepName(s), c})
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

func (l *sweepLine) spread(name string) (Spread, bool) {
	i := slices.IndexFunc(l.Spreads, func(s Spread) bool { return s.Name == name })
	if i < 0 {
		return Spread{}, false
	}
	return l.Spreads[i], true
}

// sweepTable has a median and a range for each figure, and then each one's mean with its standard error.
func (r *Report) sweepTable() output.Table {
	lines, figures := r.sweepLines()
	columns := []output.Column{{Name: "file", Role: output.Heading}, {Name: "parameters", Role: output.Place, Keep: 44}, {Name: "seeds"}, {Name: "outcomes", Role: output.Names, Keep: 48}}
	for _, name := range figures {
		columns = append(columns, output.Column{Name: name}, output.Column{Name: "range", Role: output.Span})
	}
	columns = append(columns, output.ColumnsOf("fell quiet", "longest lived")...)
	for _, name := range figures {
		columns = append(columns, output.Column{Name: "mean " + name, Short: "mean " + strings.Replace(name, "average ", "avg. ", 1)})
	}
	return output.TableOf("sweeps", "Sweeps: medians and means over the seeds", columns, lines, func(l sweepLine) output.Row {
		var outcomes []string
		for _, name := range slices.Sorted(maps.Keys(l.Outcomes)) {
			outcomes = append(outcomes, fmt.Sprint(l.Outcomes[name], " ", name))
		}
		line := output.RowOf(l.name, l.Params.String(), strconv.Itoa(l.Count)).WithList(outcomes)
		for _, name := range figures {
			median, span := "", ""
			if s, ok := l.spread(name); ok {
				median, span = output.Number(s.Median), output.Number(s.Min)+"–"+output.Number(s.Max)
			}
			line.Cells = append(line.Cells, median, span)
		}
		longest := l.longestSeed()
		switch outlived := l.Outcomes["unknown"]; {
		case outlived > 1:
			longest += fmt.Sprintf(" and %d more, still going", outlived-1)
		case outlived == 1:
			longest += ", still going"
		}
		line.Cells = append(line.Cells, unlessZero(l.Quiet), longest)
		for _, name := range figures {
			mean := ""
			if s, ok := l.spread(name); ok && s.Count > 1 {
				mean = s.meanWithError()
			}
			line.Cells = append(line.Cells, mean)
		}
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

// historyTable has a row for each sample, with the given parameters.
func (r *Report) historyTable(params []string) output.Table {
	columns := slices.Concat([]output.Column{{Name: "job", Role: output.Place}}, output.ColumnsOf(params...), []output.Column{{Name: "generation", Role: output.Label}}, output.ColumnsOf(output.SampleNames...))
	for _, name := range r.survey.SampleFigures {
		columns = append(columns, output.Column{Name: "figures." + name})
	}
	rows := func(yield func(output.Row) bool) {
		for result := range r.allResults(r.rowDecoder()) {
			for _, s := range result.History {
				cells := slices.Concat([]string{result.Job}, paramCells(result.Params, params), []string{strconv.FormatInt(s.Generation, 10)}, output.SampleCells(s), paramCells(record.Params(s.Figures), r.survey.SampleFigures))
				if !yield(output.RowOf(cells...)) {
					return
				}
			}
		}
	}
	return output.Table{Section: "history", Title: "Histories", Columns: columns, Length: r.survey.Samples, Rows: rows}
}

func unlessZero[T int | int64](n T) string {
	return strings.TrimPrefix(strconv.FormatInt(int64(n), 10), "0")
}

func paramCells(params record.Params, names []string) []string {
	cells := make([]string, len(names))
	for _, p := range params {
		if i := slices.Index(names, p.Name); i >= 0 {
			cells[i] = p.Value
		}
	}
	return cells
}

func asItIs[T any](value T) T { return value }
