package compare

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A ranking says what one leaderboard goes by.
type ranking struct {
	Puzzle string `json:"puzzle"`
	Part   string `json:"part"` // empty for the whole puzzle
	Note   string `json:"note"`
}

func (r *Report) rankings() []ranking {
	rankings := []ranking{}
	for _, board := range groupBy(r.Solvers, func(s Standing) contest { return contest{s.Puzzle, s.Part} }) {
		rankings = append(rankings, ranking{escape.Terminal(board[0].Puzzle), unlessZero(board[0].Part), escape.Terminal(howRanked(board))})
	}
	return rankings
}

func howRanked(board []Standing) string {
	if !slices.ContainsFunc(board, func(s Standing) bool { return s.Rank > 0 }) {
		return "No solver is ranked: a rank needs a timed pass and no failure."
	}
	note := "Ranked by the median wall time (wall ms)."
	if allHaveClocks(board) {
		note = "Ranked by the median of the solvers' own clocks (own ms)."
	}
	most := mostParts(board)
	for _, s := range board {
		if s.partsShortOf(most) > 0 {
			note += " " + s.Solver + " solves fewer parts, and has no rank."
		}
	}
	return note
}

// unjudgedRuns has a sentence for each verdict that is neither a pass nor a failure.
func (r *Report) unjudgedRuns() (notes []string) {
	add := func(verdict record.Verdict, meaning string) {
		if n := len(r.runsWhere(func(c *record.Check) bool { return c.Verdict == verdict })); n > 0 {
			notes = append(notes, fmt.Sprintf("%s %s: %s.", english.Plural(n, "run", ""), verdict, meaning))
		}
	}
	add(record.Unconfirmed, "no right answer is known, and there are too few votes")
	add(record.Unavailable, "a program that the solver needs is not installed")
	add(record.OwnOnly, "the solver ignores other people's inputs")
	return notes
}

// failuresTable has a row for each failed run of a solver. It starts with one of each solver, so that none hides another.
func (r *Report) failuresTable(layout *output.Page) output.Table {
	type run struct {
		solver, path, dir string
		part              int
	}
	dirs := r.source.CheckDirs
	shrunkFrom := map[run]*record.Check{}
	for _, c := range r.source.Shrunk {
		shrunkFrom[run{c.Solver, c.Shrunk, dirs[c], c.Part}] = c
	}
	var firsts, others []*record.Check
	for _, s := range r.Solvers {
		if own := slices.DeleteFunc(slices.Clone(s.checks), func(c *record.Check) bool { return !c.Failed() }); len(own) > 0 {
			firsts, others = append(firsts, own[0]), append(others, own[1:]...)
		}
	}
	failures := slices.Concat(firsts, others)
	folders := folderNames(dirs)

	names := []string{"puzzle", "part", "solver", "input", "verdict", "warning", "shrunk input", "folder", "command"}
	verdictColumn, shrunkColumn := slices.Index(names, "verdict"), slices.Index(names, "shrunk input")
	return output.TableOf("failures", "Failures", output.ColumnsOf(names...), failures, func(c *record.Check) output.Row {
		warnings := strings.Join(c.Warnings, " ")
		row := output.RowOf(contestOf(c).puzzle, unlessZero(c.Part), c.Solver, c.Job, string(c.Verdict), warnings, "", folders[dirs[c]], c.Command)
		row.Details = map[int]string{verdictColumn: explain(c)}
		if shrunk := shrunkFrom[run{c.Solver, c.Path, dirs[c], c.Part}]; shrunk != nil {
			row.Cells[shrunkColumn] = shrunk.Path
			if !r.opts.HideAnswers { // a list that is cut down to the right aunt gives her away
				row.Details[shrunkColumn] = layout.ShrunkInput(dirs[c], shrunk)
			}
		}
		return row
	})
}

// folderNames has as few of each folder's parents as tell them all apart: the page's readers have no use for the sender's directories.
func folderNames(dirs map[*record.Check]string) map[string]string {
	paths := map[string][]string{}
	for _, dir := range dirs {
		paths[dir] = strings.Split(filepath.ToSlash(dir), "/")
	}
	names := map[string]string{}
	for dir, path := range paths {
		from := len(path) - 1
		for other, otherPath := range paths {
			for other != dir && from > 0 && endsWith(otherPath, path[from:]) {
				from--
			}
		}
		names[dir] = strings.Join(path[from:], "/")
	}
	return names
}

func endsWith(path, end []string) bool { return slices.Equal(path[max(len(path)-len(end), 0):], end) }
