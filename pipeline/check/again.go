package check

import (
	"fmt"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// commandAgain checks one solver on one input, or all of them if it takes their votes.
func (p *plan) commandAgain(a *attempt, check *record.Check) string {
	s := a.solver
	words := slices.Clone(p.group.Again)
	if words == nil {
		words = []string{"batch", "check"}
	}
	if p.group.File != "" {
		words = append(words, "--solvers", p.group.File)
	}
	votes := a.testCase.needsVotes()
	var lines []string
	for _, other := range p.solvers {
		if !other.FromFile && (votes || other == s) {
			lines = append(lines, other.RunLine)
		}
	}
	for _, line := range slices.Compact(lines) {
		words = append(words, "--solver", line)
	}
	if p.group.File != "" && !votes {
		words = append(words, "--pick", s.Label)
	}
	if votes && len(p.group.Pick) > 0 { // other voters could make another majority
		var voters []string
		for _, other := range a.testCase.attempts {
			voters = append(voters, other.solver.Label)
		}
		slices.Sort(voters)
		for _, name := range slices.Compact(voters) {
			words = append(words, "--pick", name)
		}
	}
	if s.Part != "" && p.opts.Part == 0 {
		words = append(words, "--part", fmt.Sprint(paths.Number(s.Part)))
	}
	if check.Shrunk != "" && (p.group.File != "" || p.group.Inputs != "") { // the group's pattern would not match it
		words = append(words, "--inputs", check.Path)
	}
	return shell.Join(append(words, "--", check.Path))
}
