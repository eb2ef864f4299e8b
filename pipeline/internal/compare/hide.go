package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// hiddenAndWrong is the outcome of a wrong part whose answers are left out.
const hiddenAndWrong = "wrong"

func isHiddenAndWrong(p *record.Part) bool { return p != nil && p.Outcome == hiddenAndWrong }

// shown is a result as the report may have it. With a puzzle's answers go its figures
// and its picture, since an answer can be read from them.
func (o *Options) shown(r *record.Result) *record.Result {
	if !o.HideAnswers || r.Part1 == nil && r.Part2 == nil {
		return r
	}
	hide := func(p *record.Part) *record.Part {
		switch {
		case p == nil:
			return nil
		case p.Wrong():
			return &record.Part{Outcome: hiddenAndWrong, Iterations: p.Iterations}
		}
		return &record.Part{Outcome: p.Outcome, Iterations: p.Iterations}
	}
	hidden := *r
	hidden.Part1, hidden.Part2 = hide(r.Part1), hide(r.Part2)
	hidden.Figures, hidden.Picture = nil, ""
	return &hidden
}

// hideAnswers keeps only the verdicts and the exit status: all that a solver has printed may hold an answer.
func hideAnswers(c *record.Check) {
	var reasons []string
	for i, p := range c.Parts {
		if p != nil && c.HasAnswered() && p.Verdict.Fails() {
			reasons = append(reasons, fmt.Sprintf("part %d is %s", i+1, p.Verdict))
		}
	}
	if c.ExitCode != nil && c.Failed() {
		reasons = append(reasons, fmt.Sprint("exit status ", *c.ExitCode))
	}
	c.Parts, c.Reason, c.Advice, c.Stdout, c.Stderr = [2]*record.CheckedPart{}, strings.Join(reasons, "; "), "", "", ""
	if c.Warnings != nil {
		c.Warnings = []string{"The warning is left out with the answers."}
	}
}

func hideInGroups(groups []Group) {
	for i := range groups {
		groups[i].Answer, groups[i].Text = nil, ""
	}
	// The order of the groups would say whose answer is the greater.
	slices.SortStableFunc(groups, func(a, b Group) int {
		return strings.Compare(a.Kind+strconv.Itoa(a.Part)+a.Jobs[0], b.Kind+strconv.Itoa(b.Part)+b.Jobs[0])
	})
}
