package compare

import (
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// withoutAnswers is a puzzle's result as it may be shown to those who have not solved it.
// Its figures and its picture go too: an answer can be read from them.
func withoutAnswers(r *record.Result) *record.Result {
	if r.Part1 == nil && r.Part2 == nil {
		return r
	}
	hide := func(p *record.Part) *record.Part {
		switch {
		case p == nil:
			return nil
		case p.Wrong():
			return &record.Part{Outcome: "wrong", Iterations: p.Iterations}
		}
		return &record.Part{Outcome: p.Outcome, Iterations: p.Iterations}
	}
	hidden := *r
	hidden.Part1, hidden.Part2 = hide(r.Part1), hide(r.Part2)
	hidden.Figures, hidden.Picture = nil, ""
	return &hidden
}

// checkWithoutAnswers keeps only the verdict: all that a solver has printed may hold an answer.
func checkWithoutAnswers(c *record.Check) *record.Check {
	hidden := *c
	hidden.Parts, hidden.Reason, hidden.Stdout, hidden.Stderr = [2]*record.CheckedPart{}, "", "", ""
	return &hidden
}

// hideAnswers is for when all has been worked out that needs them.
func (r *Report) hideAnswers() {
	hideInGroups(r.SameAnswer)
	if r.withoutExamples != nil {
		hideInGroups(r.withoutExamples.sameAnswer)
	}
}

func hideInGroups(groups []Group) {
	for i := range groups {
		groups[i].Answer = nil
	}
	// Their order would say whose is the greater.
	slices.SortStableFunc(groups, func(a, b Group) int {
		return strings.Compare(a.Kind+unlessZero(a.Part)+a.Jobs[0], b.Kind+unlessZero(b.Part)+b.Jobs[0])
	})
}

// isExample is true for a grid or a list of less than a fifth of the real size: 90×90 cells, and 500 aunts.
func isExample(r *record.Result) bool {
	return r.Seats != nil && r.Width*r.Height < 90*90/5 || 0 < r.Aunts && r.Aunts < 500/5
}
