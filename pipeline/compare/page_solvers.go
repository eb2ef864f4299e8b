package compare

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/compare/internal/view"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// rankings say, for each puzzle, what its leaderboards go by.
func (r *Report) rankings() map[string]string {
	notes := map[string]string{}
	for _, board := range groupBy(r.Solvers, func(s Standing) contest { return contest{s.Puzzle, s.Part} }) {
		subject, clock := "Ranked", "wall time (wall ms)"
		if board[0].Part > 0 {
			subject = fmt.Sprintf("Part %d is ranked", board[0].Part)
		}
		if allHaveClocks(board) {
			clock = "the solvers' own clocks (own ms)"
		}
		puzzle := escape.Terminal(board[0].Puzzle)
		notes[puzzle] += fmt.Sprintf("%s by %s. ", subject, clock)
		most := mostParts(board)
		for _, s := range board {
			if s.partsShortOf(most) > 0 {
				notes[puzzle] += escape.Terminal(s.Solver) + " solves fewer parts, and has no rank. "
			}
		}
	}
	return notes
}

// failuresTable has a row for each failed run of a solver.
func (r *Report) failuresTable() view.Table {
	type run struct {
		solver, path string
		part         int
	}
	shrunk := map[run]string{}
	for _, c := range r.source.Shrunk {
		shrunk[run{c.Solver, c.Shrunk, c.Part}] = c.Path
	}
	columns := view.ColumnsOf("puzzle", "part", "solver", "input", "verdict", "warning", "shrunk input", "command")
	verdict := slices.IndexFunc(columns, func(c view.Column) bool { return c.Name == "verdict" })
	t := view.TableOf("failures", "Failures", columns, r.runsWhere((*record.Check).Failed), func(c *record.Check) view.Row {
		warnings := strings.ReplaceAll(c.Warnings, "\n", " ")
		row := view.RowOf(contestOf(c).puzzle, unlessZero(c.Part), c.Solver, c.Job, string(c.Verdict), warnings, shrunk[run{c.Solver, c.Path, c.Part}], c.Command)
		row.Details = map[int]string{verdict: explain(c)}
		return row
	})
	t.Note = r.whereToRepeat()
	return t
}

// whereToRepeat names a folder without its parents: the page's readers have no use for the sender's directories.
func (r *Report) whereToRepeat() string {
	var folders []string
	for _, run := range r.source.Runs {
		if name := escape.Terminal(filepath.Base(run.Dir)); run.Dir != "" && !slices.Contains(folders, name) {
			folders = append(folders, name)
		}
	}
	if folders == nil {
		return "Run a command in the folder where check was run."
	}
	return "Run a command in the folder " + strings.Join(folders, " or ") + "."
}
