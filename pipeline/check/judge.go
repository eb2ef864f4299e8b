package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// needsVotes reports whether some attempt at a case cannot be judged before the others have ended.
func (c *testCase) needsVotes() bool {
	for part, right := range c.right {
		if right.by == "" && !c.ours() && slices.ContainsFunc(c.attempts, func(a *attempt) bool { return a.wants(part) }) {
			return true
		}
	}
	return false
}

// A poll counts the solvers that gave each answer to one part.
type poll map[string]int

func (c *testCase) poll(part int) poll {
	p := poll{}
	for _, a := range c.attempts {
		if got := a.check.Parts[part]; a.check.Verdict == "" && got != nil && got.GotText != "" {
			p[got.GotText]++
		}
	}
	return p
}

func (p poll) voters() (n int) {
	for _, votes := range p {
		n += votes
	}
	return n
}

// majority is what more than half of those that answered gave, if at least two did.
func (p poll) majority() reference {
	for answer, votes := range p {
		if votes >= 2 && 2*votes > p.voters() {
			return reference{answer, record.ByMajority}
		}
	}
	return reference{}
}

func (p poll) String() string {
	const most = 4
	answers := slices.SortedFunc(maps.Keys(p), func(a, b string) int { return cmp.Or(p[b]-p[a], cmp.Compare(a, b)) })
	var counts []string
	for _, answer := range answers[:min(len(answers), most)] {
		counts = append(counts, fmt.Sprintf("%d for %s", p[answer], shown(answer)))
	}
	return strings.Join(counts, ", ")
}

// shown quotes an answer only where that helps.
func shown(answer string) string {
	if len(answer) <= 60 && plainWord().MatchString(answer) {
		return answer
	}
	return text.Quote(answer)
}

// severity ranks the verdicts that parts can have. A run's is the worst of its parts'.
var severity = []record.Verdict{record.Pass, record.Unconfirmed, record.Disputed, record.Unclear, record.Wrong}

// judge returns the record of an attempt. polls are those of the parts that have no known answer.
func (a *attempt) judge(polls [2]poll) *record.Check {
	check := *a.check
	verdict := record.Pass
	var reasons []string
	silent := !slices.ContainsFunc(check.Parts[:], func(p *record.CheckedPart) bool { return p != nil && (p.GotText != "" || p.Unclear) })
	for i, read := range a.check.Parts {
		if read == nil {
			continue
		}
		right := cmp.Or(a.testCase.right[i], polls[i].majority())
		p := record.NewCheckedPart(right.text, read.GotText, right.by)
		p.Unclear = read.Unclear
		check.Parts[i] = p
		own, reason := judgePart(p, polls[i])
		if own == record.Wrong && right.by == "" && p.GotText == "" {
			check.Parts[i] = nil // the puzzle may have no such part
			continue
		}
		if slices.Index(severity, own) > slices.Index(severity, verdict) {
			verdict = own
		}
		if reason != "" {
			reasons = append(reasons, fmt.Sprintf("part %d: %s", i+1, reason))
		}
	}
	if check.Verdict != "" {
		return &check // it has crashed, or the like
	}
	if silent && reasons == nil {
		verdict, reasons = record.Wrong, []string{"no answer printed"}
	}
	if silent && strings.TrimSpace(check.Stdout) == "" && strings.TrimSpace(check.Stderr) != "" {
		reasons = append(reasons, "it printed only to standard error; if its answers are there, add 2>&1 to its command")
	}
	if hint := a.hintAt(&check, silent); hint != "" && verdict == record.Wrong {
		reasons = append(reasons, hint)
	}
	if check.Reason != "" { // why it is unclear
		reasons = append(reasons, check.Reason)
	}
	check.Verdict, check.Reason = verdict, strings.Join(reasons, "; ")
	return &check
}

// hintAt guesses which flag a solver with a missing answer lacks.
func (a *attempt) hintAt(check *record.Check, silent bool) string {
	first, second := check.Parts[0], check.Parts[1]
	switch {
	case silent && a.solver.answer != nil:
		return "the pattern for the answers matches nothing"
	case silent || first == nil || second == nil || second.GotText != "" || second.Unclear:
		return ""
	case first.GotText == second.ExpectedText:
		return "if it does only part 2, say --part 2"
	case first.Correct():
		return "if it does only part 1, say --part 1"
	}
	return ""
}

func judgePart(p *record.CheckedPart, votes poll) (verdict record.Verdict, reason string) {
	switch {
	case p.Unclear:
		return record.Unclear, ""
	case p.GotText == "":
		return record.Wrong, "no answer printed, expected " + shown(p.ExpectedText)
	case p.Correct():
		return record.Pass, ""
	case p.JudgedBy == record.ByMajority:
		return record.Wrong, fmt.Sprintf("got %s, but %d of %d gave %s", shown(p.GotText), votes[p.ExpectedText], votes.voters(), shown(p.ExpectedText))
	case p.JudgedBy != "":
		return record.Wrong, fmt.Sprintf("got %s, expected %s", shown(p.GotText), shown(p.ExpectedText))
	case votes.voters() > 1:
		return record.Disputed, fmt.Sprintf("got %s, and there is no majority: %s", shown(p.GotText), votes)
	}
	return record.Unconfirmed, fmt.Sprintf("got %s, and there is nothing to hold it to", shown(p.GotText))
}
