package compare

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/compare/internal/collect"
	"github.com/puzzlebatch/batch/pipeline/compare/internal/view"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Sections names the parts of a report, in the order that they are written.
func Sections() []string {
	return []string{"results", "same-input", "same-answer", "spread", "sweeps", "odd", "changes", "solvers", "matrix", "standings", "history", "census", "longest"}
}

// tables lists every section, even the empty ones.
func (r *Report) tables() []view.Table {
	return []view.Table{
		r.resultsTable(),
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
	}
}

// resultsAs makes a table of a row for each result.
func (r *Report) resultsAs(name, title string, columns []view.Column, rowOf func(*record.Result) view.Row) view.Table {
	rows := view.RowsOf(r.allResults(r.rowDecoder()), rowOf)
	return view.Table{Section: name, Title: title, Columns: columns, Length: r.count(), Rows: rows}
}

func (r *Report) resultsTable() view.Table {
	columns := []view.Column{
		{Name: "owner", Role: view.Owner},
		{Name: "kind", Role: view.Heading},
		{Name: "part1"},
		{Name: "part2"},
		{Name: "iterations1", Short: "steps1", Role: view.Extra},
		{Name: "iterations2", Short: "steps2", Role: view.Extra},
		{Name: "outcome", Role: view.Extra},
		{Name: "result"},
		{Name: "job", Role: view.Place},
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
	rows := func(yield func(view.Row) bool) {
		for origin, x := range r.resultsWithOrigins(r.rowDecoder()) {
			cells := []string{x.Owner, x.Kind, answer(x.Part1), answer(x.Part2), steps(x.Part1), steps(x.Part2), outcome(x), x.Headline(), x.Job}
			if !yield(view.Row{Cells: cells, Picture: x.Picture, Origin: origin, Example: collect.IsExample(x)}) {
				return
			}
		}
	}
	return view.Table{Section: "results", Title: "Results", Columns: columns, Length: r.count(), Rows: rows}
}

var groupColumns = []view.Column{{Name: "count"}, {Name: "owners", Role: view.Names, Keep: 28}, {Name: "jobs", Role: view.Names}}

func sameInputTable(groups []Group) view.Table {
	columns := slices.Concat([]view.Column{{Name: "kind"}, {Name: "digest", Role: view.Extra}}, groupColumns)
	return view.TableOf("same-input", "The same input", columns, groups, func(g Group) view.Row {
		return view.RowOf(g.Kind, g.Digest.String()[:12], strconv.Itoa(len(g.Jobs))).WithList(g.Owners).WithList(g.Jobs)
	})
}

func sameAnswerTable(groups []Group) view.Table {
	columns := slices.Concat(view.ColumnsOf("kind", "part", "answer"), groupColumns)
	return view.TableOf("same-answer", "The same answer from different inputs", columns, groups, func(g Group) view.Row {
		return view.RowOf(g.Kind, strconv.Itoa(g.Part), view.Optional(g.Answer), strconv.Itoa(len(g.Jobs))).WithList(g.Owners).WithList(g.Jobs)
	})
}

func spreadTable(kinds []KindSummary, spell func(figure string) string) view.Table {
	var rows []view.Row
	for _, k := range kinds {
		for _, s := range k.Spreads {
			rows = append(rows, view.RowOf(k.Kind, spell(s.Name), strconv.Itoa(s.Count), view.Number(s.Min), view.Number(s.Median), view.Number(s.Max)))
		}
	}
	columns := append([]view.Column{{Name: "kind", Role: view.Label}, {Name: "figure", Role: view.Label}}, view.ColumnsOf("count", "min", "median", "max")...)
	return view.TableOf("spread", "Spread", columns, rows, asItIs)
}

func (r *Report) oddTable() view.Table {
	columns := []view.Column{{Name: "kind"}, {Name: "owner", Role: view.Owner}, {Name: "why"}, {Name: "job", Role: view.Place}, {Name: "detail", Role: view.Prose}}
	return view.TableOf("odd", "The odd ones out", columns, r.Odd, func(o Oddity) view.Row {
		return view.Row{Cells: []string{o.Kind, o.Owner, o.Why, o.Job, o.Detail}, Example: r.survey.OddExamples[o.Job]}
	})
}

func (r *Report) changesTable() view.Table {
	columns := []view.Column{{Name: "change"}, {Name: "before", Role: view.Prose}, {Name: "after", Role: view.Prose}, {Name: "job", Role: view.Place}}
	return view.TableOf("changes", "Changes since the baseline", columns, r.Changes, func(c Change) view.Row { return view.RowOf(c.Change, c.Before, c.After, c.Job) })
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
func (r *Report) sweepTable() view.Table {
	lines, figures := r.sweepLines()
	columns := []view.Column{{Name: "file", Role: view.Heading}, {Name: "parameters", Role: view.Place, Keep: 44}, {Name: "seeds"}, {Name: "outcomes", Role: view.Names, Keep: 48}}
	for _, name := range figures {
		columns = append(columns, view.Column{Name: name}, view.Column{Name: "range", Role: view.Span})
	}
	columns = append(columns, view.ColumnsOf("fell quiet", "longest lived")...)
	for _, name := range figures {
		columns = append(columns, view.Column{Name: "mean " + name, Short: "mean " + strings.Replace(name, "average ", "avg. ", 1)})
	}
	return view.TableOf("sweeps", "Sweeps: medians and means over the seeds", columns, lines, func(l sweepLine) view.Row {
		var outcomes []string
		for _, name := range slices.Sorted(maps.Keys(l.Outcomes)) {
			outcomes = append(outcomes, fmt.Sprint(l.Outcomes[name], " ", name))
		}
		line := view.RowOf(l.name, l.Params.String(), strconv.Itoa(l.Count)).WithList(outcomes)
		for _, name := range figures {
			median, span := "", ""
			if s, ok := l.spread(name); ok {
				median, span = view.Number(s.Median), view.Number(s.Min)+"–"+view.Number(s.Max)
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
func (r *Report) historyTable(params []string) view.Table {
	columns := slices.Concat([]view.Column{{Name: "job", Role: view.Place}}, view.ColumnsOf(params...), []view.Column{{Name: "generation", Role: view.Label}}, view.ColumnsOf(view.SampleNames...))
	for _, name := range r.survey.SampleFigures {
		columns = append(columns, view.Column{Name: "figures." + name})
	}
	rows := func(yield func(view.Row) bool) {
		for result := range r.allResults(r.rowDecoder()) {
			for _, s := range result.History {
				cells := slices.Concat([]string{result.Job}, paramCells(result.Params, params), []string{strconv.FormatInt(s.Generation, 10)}, view.SampleCells(s), paramCells(record.Params(s.Figures), r.survey.SampleFigures))
				if !yield(view.RowOf(cells...)) {
					return
				}
			}
		}
	}
	return view.Table{Section: "history", Title: "Histories", Columns: columns, Length: r.survey.Samples, Rows: rows}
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
