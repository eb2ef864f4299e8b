package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlebatch/batch/pipeline/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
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
func (r *Report) matrixTable(solvers []Standing) output.Table {
	nameOf := inputNames(r.source.Checks)
	var names []string
	for _, c := range r.source.Checks {
		names = append(names, nameOf(c))
	}
	slices.SortFunc(names, natural.Compare)
	names = slices.Compact(names)
	labels := []output.Column{{Name: "puzzle", Role: output.Heading}, {Name: "part", Role: output.Label}, {Name: "solver", Role: output.Label}}
	columnOf := func(c *record.Check) int {
		at, _ := slices.BinarySearchFunc(names, nameOf(c), natural.Compare)
		return len(labels) + at
	}

	rows := slices.DeleteFunc(slices.Clone(solvers), func(s Standing) bool { return s.checks == nil })
	slices.SortStableFunc(rows, func(a, b Standing) int {
		return cmp.Or(natural.Compare(a.Puzzle, b.Puzzle), a.Part-b.Part, cmp.Compare(a.Solver, b.Solver)) // not by time, so that it stays put
	})
	columns := slices.Concat(labels, output.ColumnsOf(names...))
	for _, c := range r.source.Checks {
		columns[columnOf(c)].Owner = c.Owner
	}
	return output.TableOf("matrix", "Solvers against inputs", columns, rows, func(s Standing) output.Row {
		line := output.Row{Cells: append([]string{s.Puzzle, unlessZero(s.Part), s.Solver}, make([]string, len(names))...), Details: map[int]string{}}
		for _, c := range s.checks {
			line.Cells[columnOf(c)] = string(c.Verdict)
			if c.Verdict != record.Pass && c.Verdict != record.NoAnswer {
				line.Details[columnOf(c)] = explain(c)
			}
		}
		return line
	})
}

// flawsTable is the matrix less the rows that the leaderboard has said all about.
func (r *Report) flawsTable() output.Table {
	t := r.matrixTable(slices.DeleteFunc(slices.Clone(r.Solvers), func(s Standing) bool { return s.Passed == s.Inputs }))
	t.Title = "Solvers that did not pass every input"
	return t
}

func (r *Report) solversTable() output.Table {
	columns := output.ColumnsOf("puzzle", "part", "rank", "solver", "inputs", "passed", "failed", "wall ms", "cpu ms", "own ms", "memory", "wall range")
	columns[0].Role, columns[1].Role, columns[3].Role = output.Heading, output.Label, output.Label
	columns[4].Short, columns[5].Short, columns[6].Short = "of", "pass", "fail"
	return output.TableOf("solvers", "Solvers", columns, r.Solvers, func(s Standing) output.Row {
		var own, memory, spread string
		if s.MinUS > 0 {
			spread = milliseconds(s.MinUS) + "–" + milliseconds(s.MaxUS)
		}
		if s.ReportedUS != nil {
			own = cmp.Or(milliseconds(*s.ReportedUS), "0")
		}
		if s.PeakBytes > 0 {
			memory = humanize.IBytes(uint64(s.PeakBytes))
		}
		return output.RowOf(
			s.Puzzle, unlessZero(s.Part), unlessZero(s.Rank), s.Solver, strconv.Itoa(s.Inputs), strconv.Itoa(s.Passed), strconv.Itoa(s.Failed),
			milliseconds(s.ElapsedUS), milliseconds(s.CPUUS), own, memory, spread,
		)
	})
}

func milliseconds(microseconds int64) string {
	if microseconds == 0 {
		return ""
	}
	return strconv.FormatFloat(float64(microseconds)*float64(time.Microsecond)/float64(time.Millisecond), 'f', 3, 64)
}
