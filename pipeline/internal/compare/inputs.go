package compare

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	"github.com/puzzlebatch/batch/pipeline/internal/compare/collect"
	"github.com/puzzlebatch/batch/pipeline/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// inputsTable says who has which puzzle.
func (r *Report) inputsTable() output.Table {
	columns := []output.Column{{Name: "owner", Role: output.Owner}, {Name: "puzzle", Role: output.Label}, {Name: "digest", Role: output.Extra}, {Name: "path", Role: output.Place}}
	rows := func(yield func(output.Row) bool) {
		all := slices.Clone(r.OtherInputs)
		for x := range r.allResults(r.rowDecoder()) {
			if puzzle := r.puzzleOf[x.Kind]; puzzle != "" && x.Digest != (record.Hash{}) && !collect.IsExample(x) {
				all = append(all, &collect.Input{Owner: x.Owner, Puzzle: puzzle, Digest: x.Digest, Path: x.Path})
			}
		}
		slices.SortStableFunc(all, func(a, b *collect.Input) int {
			return cmp.Or(natural.Compare(a.Puzzle, b.Puzzle), natural.Compare(a.Owner, b.Owner))
		})
		for _, in := range all {
			if !yield(output.RowOf(in.Owner, in.Puzzle, in.Digest.String(), in.Path)) {
				return
			}
		}
	}
	return output.Table{Section: "inputs", Title: "Inputs", Columns: columns, Length: len(r.OtherInputs) + r.survey.puzzles, Rows: rows}
}

// answersTable is the page's part of the results.
func (r *Report) answersTable() output.Table {
	columns := []output.Column{{Name: "puzzle"}, {Name: "owner", Role: output.Owner}, {Name: "part1"}, {Name: "part2"}, {Name: "job", Role: output.Place}}
	return output.TableOf("answers", "Inputs and their answers", columns, r.OtherInputs, func(in *collect.Input) output.Row {
		return output.RowOf(in.Puzzle, in.Owner, in.Answers[0], in.Answers[1], in.Job)
	})
}

func groupOf(members []*collect.Input) Group {
	g := Group{Kind: members[0].Puzzle}
	for _, in := range members {
		g.Jobs, g.Owners = append(g.Jobs, in.Job), append(g.Owners, in.Owner)
	}
	return g
}

func sharedInputs(inputs []*collect.Input) (groups []Group) {
	// The year is left out, since a tree may not name it.
	for _, same := range groupBy(inputs, func(in *collect.Input) string { return in.Digest.String() + path.Base(in.Puzzle) }) {
		if g := groupOf(same); len(same) > 1 {
			g.Digest = same[0].Digest
			groups = append(groups, g)
		}
	}
	return groups
}

// sharedAnswers has those that different inputs of a puzzle give.
func sharedAnswers(inputs []*collect.Input) (groups []Group) {
	for part := range 2 {
		for _, same := range groupBy(inputs, func(in *collect.Input) [2]string { return [2]string{in.Puzzle, in.Answers[part]} }) {
			answer := same[0].Answers[part]
			if answer == "" || !slices.ContainsFunc(same, func(in *collect.Input) bool { return in.Digest != same[0].Digest }) {
				continue
			}
			g := groupOf(same)
			g.Part, g.Text = part+1, answer
			if n, err := strconv.ParseInt(answer, 10, 64); err == nil && strconv.FormatInt(n, 10) == answer {
				g.Answer, g.Text = &n, ""
			}
			groups = append(groups, g)
		}
	}
	return groups
}
