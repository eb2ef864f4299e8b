package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// widestMatrix is how many inputs a matrix may have and still be shown without being asked for.
const widestMatrix = 60

// inputNames calls an input by its owner, so that all days share their columns; or by more, where one has several for a puzzle.
func inputNames(checks []*record.Check) func(*record.Check) string {
	type input struct{ puzzle, name string }
	namers := []func(*record.Check) string{
		func(c *record.Check) string { return c.Owner },
		func(c *record.Check) string { return c.Job },
	}
	paths, shared := map[input]string{}, map[input]bool{}
	for _, c := range checks {
		for i, name := range namers {
			key := input{fmt.Sprint(i, c.Puzzle, c.Kind), name(c)}
			shared[key] = shared[key] || paths[key] != "" && paths[key] != c.Path
			paths[key] = c.Path
		}
	}
	return func(c *record.Check) string {
		for i, name := range namers {
			if !shared[input{fmt.Sprint(i, c.Puzzle, c.Kind), name(c)}] {
				return name(c)
			}
		}
		return c.Path
	}
}

// matrixTable has a row for each solver of each puzzle, and a column for each input.
func (r *Report) matrixTable(solvers []Standing) table {
	nameOf := inputNames(r.checks)
	var names []string
	for _, c := range r.checks {
		names = append(names, nameOf(c))
	}
	slices.SortFunc(names, compareNaturally)
	names = slices.Compact(names)
	labels := []column{{name: "puzzle", role: heading}, {name: "part", role: label}, {name: "solver", role: label}}
	columnOf := func(c *record.Check) int {
		at, _ := slices.BinarySearchFunc(names, nameOf(c), compareNaturally)
		return len(labels) + at
	}

	rows := slices.DeleteFunc(slices.Clone(solvers), func(s Standing) bool { return s.checks == nil })
	slices.SortStableFunc(rows, func(a, b Standing) int {
		return cmp.Or(compareNaturally(a.Puzzle, b.Puzzle), a.Part-b.Part, cmp.Compare(a.Solver, b.Solver)) // not by time, so that it stays put
	})
	columns := slices.Concat(labels, columnsOf(names...))
	for _, c := range r.checks {
		columns[columnOf(c)].whose = c.Owner
	}
	return tableOf("matrix", "Solvers against inputs", columns, rows, func(s Standing) row {
		line := row{cells: append([]string{s.Puzzle, unlessZero(s.Part), s.Solver}, make([]string, len(names))...), details: map[int]string{}}
		for _, c := range s.checks {
			line.cells[columnOf(c)] = string(c.Verdict)
			if c.Failed() || c.Verdict == record.Unconfirmed {
				line.details[columnOf(c)] = explain(c)
			}
		}
		return line
	})
}

// flawsTable is the matrix less the rows that the leaderboard has said all about.
func (r *Report) flawsTable() table {
	t := r.matrixTable(slices.DeleteFunc(slices.Clone(r.Solvers), func(s Standing) bool { return s.Passed == s.Inputs }))
	t.title = "Solvers that did not pass every input"
	return t
}

// explain says what was expected, what was printed, and how to see it again.
func explain(c *record.Check) string {
	lines := []string{c.Path, c.Reason}
	for i, p := range c.Parts {
		if p != nil && p.JudgedBy != "" {
			lines = append(lines, fmt.Sprintf("Part %d: expected %s (%s), got %s", i+1, p.ExpectedText, p.JudgedBy, cmp.Or(p.GotText, "nothing")))
		}
	}
	for _, section := range [][2]string{{"Printed:", c.Stdout}, {"On standard error:", c.Stderr}, {"To repeat it:", c.Command}} {
		if section[1] != "" {
			lines = append(lines, "", section[0])
			lines = append(lines, strings.Split(strings.TrimRight(section[1], "\r\n"), "\n")...)
		}
	}
	for i, line := range lines {
		lines[i] = escape.Terminal(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
	}
	return strings.Join(lines, "\n")
}
