package view

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/compare/internal/section"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// tidyTables are the sections with one number or word in a cell, under names that no two columns share.
func tidyTables(r *section.Report) []table {
	results := record.NewTidy(r.Survey().Params, r.Survey().Figures)
	return []table{
		resultsAs(r, "results", "", columnsOf(results.Header()...), func(x *record.Result) row { return rowOf(results.Row(x)...) }),
		tidyGroups("same-input", []string{"digest"}, r.SameInput, func(g section.Group) []string { return []string{g.Digest.String()} }),
		tidyGroups("same-answer", []string{"part", "answer"}, r.SameAnswer, func(g section.Group) []string { return []string{strconv.Itoa(g.Part), optional(g.Answer)} }),
		spreadTable(r.Kinds, word),
		tidySweeps(r),
		tableOf("odd", "", columnsOf("job", "owner", "kind", "why"), r.Odd, func(o section.Oddity) row { return rowOf(o.Job, o.Owner, o.Kind, o.Why) }),
		tableOf("changes", "", columnsOf("job", "change"), r.Changes, func(c section.Change) row { return rowOf(c.Job, strings.ReplaceAll(c.Change, " ", "-")) }),
		tidySolvers(r),
		tableOf("matrix", "", columnsOf("puzzle", "part", "solver", "job", "owner", "verdict", "elapsed_us"), r.Source().Checks, func(c *record.Check) row {
			return rowOf(c.Puzzle, unlessZero(c.Part), c.Solver, c.Job, c.Owner, string(c.Verdict), unlessZero(c.Elapsed.Microseconds()))
		}),
		historyTable(r, slices.DeleteFunc(slices.Clone(r.Survey().Params), func(name string) bool {
			return name == "job" || name == "generation" || slices.Contains(sampleNames, name)
		})),
	}
}

// word is a name as the tidy results have it: "settled at" is settled_at, and "part 1" is part1.
func word(name string) string {
	return strings.NewReplacer(" 1", "1", " 2", "2", " / ", "_", " ", "_", "-", "_").Replace(name)
}

// tidyGroups has a row for each member.
func tidyGroups(name string, shared []string, groups []section.Group, cellsOf func(section.Group) []string) table {
	var rows []row
	for n, g := range groups {
		for i, job := range g.Jobs {
			rows = append(rows, rowOf(slices.Concat([]string{strconv.Itoa(n + 1), g.Kind}, cellsOf(g), []string{strconv.Itoa(len(g.Jobs)), g.Owners[i], job})...))
		}
	}
	header := slices.Concat([]string{"group", "kind"}, shared, []string{"count", "owner", "job"})
	return tableOf(name, "", columnsOf(header...), rows, asItIs)
}

func tidySweeps(r *section.Report) table {
	lines, figures := sweepLines(r)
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
	header := []string{"file"}
	for _, name := range params {
		if name == "file" || slices.Contains(own, name) {
			name = "params." + name
		}
		header = append(header, name)
	}
	return tableOf("sweeps", "", columnsOf(append(header, own...)...), lines, func(l sweepLine) row {
		cells := slices.Concat([]string{l.name}, paramCells(l.Params, params), []string{strconv.Itoa(l.Count)})
		for _, name := range outcomes {
			cells = append(cells, strconv.Itoa(l.Outcomes[name]))
		}
		for _, name := range figures {
			if s, ok := l.spread(name); ok {
				cells = append(cells, strconv.Itoa(s.Count), number(s.Min), number(s.Median), number(s.Max))
			} else {
				cells = append(cells, "0", "", "", "")
			}
		}
		return rowOf(append(cells, strings.TrimPrefix(l.longestSeed(), "seed="))...)
	})
}

func tidySolvers(r *section.Report) table {
	columns := columnsOf("puzzle", "part", "rank", "solver", "inputs", "passed", "failed", "elapsed_us", "cpu_us", "reported_us", "peak_bytes")
	return tableOf("solvers", "", columns, r.Solvers, func(s section.Standing) row {
		return rowOf(s.Puzzle, unlessZero(s.Part), unlessZero(s.Rank), s.Solver, strconv.Itoa(s.Inputs), strconv.Itoa(s.Passed), strconv.Itoa(s.Failed),
			unlessZero(s.ElapsedUS), unlessZero(s.CPUUS), optional(s.ReportedUS), unlessZero(s.PeakBytes))
	})
}
