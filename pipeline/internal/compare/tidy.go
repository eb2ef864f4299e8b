package compare

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// tidyTables are the sections with one number or word in a cell, under names that no two columns share.
func (r *Report) tidyTables() []output.Table {
	results := record.NewTidy(r.survey.Params, r.survey.Figures)
	return []output.Table{
		r.resultsAs("results", "", output.ColumnsOf(results.Header()...), func(x *record.Result) output.Row { return output.RowOf(results.Row(x)...) }),
		tidyGroups("same-input", []string{"digest"}, r.SameInput, func(g Group) []string { return []string{g.Digest.String()} }),
		tidyGroups("same-answer", []string{"part", "answer"}, r.SameAnswer, func(g Group) []string { return []string{strconv.Itoa(g.Part), output.Optional(g.Answer) + g.Text} }),
		spreadTable(r.Kinds, word),
		r.tidySweeps(),
		output.TableOf("odd", "", output.ColumnsOf("job", "owner", "kind", "why"), r.Odd, func(o Oddity) output.Row { return output.RowOf(o.Job, o.Owner, o.Kind, o.Why) }),
		output.TableOf("changes", "", output.ColumnsOf("job", "change"), r.Changes, func(c Change) output.Row { return output.RowOf(c.Job, strings.ReplaceAll(c.Change, " ", "-")) }),
		r.tidySolvers(),
		output.TableOf("matrix", "", output.ColumnsOf("puzzle", "part", "solver", "job", "owner", "verdict", "elapsed_us"), r.source.Checks, func(c *record.Check) output.Row {
			return output.RowOf(c.Puzzle, unlessZero(c.Part), c.Solver, c.Job, c.Owner, string(c.Verdict), unlessZero(c.Elapsed.Microseconds()))
		}),
		r.standingsTable(word),
		r.historyTable(slices.DeleteFunc(slices.Clone(r.survey.Params), func(name string) bool {
			return name == "job" || name == "generation" || slices.Contains(output.SampleNames, name)
		})),
		r.censusTable(byParams),
		r.longestTable(byParams),
		r.inputsTable(),
	}
}

// word is a name as the tidy results have it: "settled at" is settled_at, and "part 1" is part1.
func word(name string) string {
	return strings.NewReplacer(" 1", "1", " 2", "2", " / ", "_", " ", "_", "-", "_").Replace(name)
}

// tidyGroups has a row for each member.
func tidyGroups(name string, shared []string, groups []Group, cellsOf func(Group) []string) output.Table {
	var rows []output.Row
	for n, g := range groups {
		for i, job := range g.Jobs {
			rows = append(rows, output.RowOf(slices.Concat([]string{strconv.Itoa(n + 1), g.Kind}, cellsOf(g), []string{strconv.Itoa(len(g.Jobs)), g.Owners[i], job})...))
		}
	}
	header := slices.Concat([]string{"group", "kind"}, shared, []string{"count", "owner", "job"})
	return output.TableOf(name, "", output.ColumnsOf(header...), rows, asItIs)
}

func (r *Report) tidySweeps() output.Table {
	lines, figures := r.sweepLines()
	swept, seen := map[string]bool{}, map[string]bool{}
	for _, l := range lines {
		for _, p := range l.Params {
			swept[p.Name] = true
		}
		for name := range l.Outcomes {
			seen[name] = true
		}
	}
	params, outcomes := slices.Sorted(maps.Keys(swept)), slices.Sorted(maps.Keys(seen))
	own := []string{"seeds"}
	for _, name := range outcomes {
		own = append(own, "outcome_"+word(name))
	}
	for _, name := range figures {
		for _, statistic := range []string{"_count", "_min", "_median", "_max"} {
			own = append(own, word(name)+statistic)
		}
	}
	own = append(own, "longest_lived_seed")
	for _, name := range figures {
		own = append(own, word(name)+"_mean", word(name)+"_sem")
	}
	header := []string{"file"}
	for _, name := range params {
		if name == "file" || slices.Contains(own, name) {
			name = "params." + name
		}
		header = append(header, name)
	}
	return output.TableOf("sweeps", "", output.ColumnsOf(append(header, own...)...), lines, func(l sweepLine) output.Row {
		cells := slices.Concat([]string{l.name}, paramCells(l.Params, params), []string{strconv.Itoa(l.Count)})
		for _, name := range outcomes {
			cells = append(cells, strconv.Itoa(l.Outcomes[name]))
		}
		for _, name := range figures {
			if s, ok := l.spread(name); ok {
				cells = append(cells, strconv.Itoa(s.Count), output.Number(s.Min), output.Number(s.Median), output.Number(s.Max))
			} else {
				cells = append(cells, "0", "", "", "")
			}
		}
		cells = append(cells, strings.TrimPrefix(l.longestSeed(), "seed="))
		for _, name := range figures {
			mean, sem := "", ""
			s, ok := l.spread(name)
			if ok {
				mean = output.Number(s.Mean)
			}
			if s.SEM != nil {
				sem = output.Number(*s.SEM)
			}
			cells = append(cells, mean, sem)
		}
		return output.RowOf(cells...)
	})
}

func (r *Report) tidySolvers() output.Table {
	columns := output.ColumnsOf("puzzle", "part", "rank", "solver", "inputs", "passed", "failed", "elapsed_us", "cpu_us", "reported_us", "peak_bytes", "elapsed_min_us", "elapsed_max_us")
	return output.TableOf("solvers", "", columns, r.Solvers, func(s Standing) output.Row {
		return output.RowOf(s.Puzzle, unlessZero(s.Part), unlessZero(s.Rank), s.Solver, strconv.Itoa(s.Inputs), strconv.Itoa(s.Passed), strconv.Itoa(s.Failed),
			unlessZero(s.ElapsedUS), unlessZero(s.CPUUS), output.Optional(s.ReportedUS), unlessZero(s.PeakBytes), unlessZero(s.MinUS), unlessZero(s.MaxUS))
	})
}
