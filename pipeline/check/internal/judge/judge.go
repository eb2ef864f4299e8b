// Package judge gives a verdict on the answers that a solver gave.
package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Reference is the right answer of one part. It is zero if none is known.
type Reference struct {
	Text string
	By   record.Judge
}

// A Judge judges the runs on one input. A part that has no known answer goes by the votes of the runs.
type Judge struct {
	Known [2]Reference
	// Earlier are the answers that a baseline was judged by. A majority that has changed since is not trusted.
	Earlier [2]string
	// Distrust sets a part's majority aside; see [Streak].
	Distrust [2]bool
	polls    [2]poll
}

// Count takes the votes of a run that is not judged yet.
func (j *Judge) Count(run *record.Check) {
	for part := range j.polls {
		if j.polls[part] == nil {
			j.polls[part] = poll{}
		}
		if answer := answerOf(run, part); answer != "" {
			j.polls[part][answer]++
		}
	}
}

// answerOf is empty for a run that has crashed, or the like.
func answerOf(run *record.Check, part int) string {
	if run.Verdict != "" || run.Parts[part] == nil {
		return ""
	}
	return run.Parts[part].GotText
}

var plainWord = text.Pattern(`^[\w./+@=:,%-]+$`)

// Quote quotes an answer only where that helps. It tells pictures apart by a hash.
func Quote(answer string) string {
	if strings.Contains(answer, "\n") {
		return fmt.Sprintf("a picture (%.6s)", record.HashOf([]byte(answer)))
	}
	if len(answer) <= 60 && plainWord().MatchString(answer) {
		return answer
	}
	return text.Quote(answer)
}

// severity ranks the verdicts that parts can have. A run's is the worst of its parts'.
var severity = []record.Verdict{record.Pass, record.Unconfirmed, record.Disputed, record.Unclear, record.Wrong}

// IsOnAnswers reports whether a verdict comes from judging, and so may change with the right answer.
func IsOnAnswers(verdict record.Verdict) bool { return slices.Contains(severity, verdict) }

// Verdict returns a judged copy of a run. byPattern says that the user's pattern has read its answers.
func (j *Judge) Verdict(run *record.Check, byPattern bool) *record.Check {
	check := *run
	verdict := record.Pass
	var reasons []string
	silent := !slices.ContainsFunc(check.Parts[:], func(p *record.CheckedPart) bool { return p != nil && (p.GotText != "" || p.Unclear) })
	for i, read := range run.Parts {
		if read == nil {
			continue
		}
		right := j.Right(i)
		p := record.NewCheckedPart(right.Text, spelledAs(read.GotText, right.Text), right.By)
		p.Unclear = read.Unclear
		check.Parts[i] = p
		if right.By == "" && p.GotText == "" && !p.Unclear && len(j.polls[i]) == 0 {
			check.Parts[i] = nil // the puzzle may have no such part
			continue
		}
		own, reason := j.judgePart(i, p)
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
	if silent && verdict != record.Wrong {
		verdict, reasons = record.Wrong, []string{"no answer printed"}
	}
	if silent && strings.TrimSpace(check.Stdout) == "" && strings.TrimSpace(check.Stderr) != "" {
		reasons = append(reasons, "it printed only to standard error; if its answers are there, add 2>&1 to its command")
	}
	if hint := missingFlag(&check, silent, byPattern); hint != "" && verdict == record.Wrong {
		reasons = append(reasons, hint)
	}
	if check.Reason != "" { // why it is unclear
		reasons = append(reasons, check.Reason)
	}
	check.Verdict, check.Reason = verdict, strings.Join(reasons, "; ")
	return &check
}

// missingFlag guesses which flag a solver with a missing answer lacks.
func missingFlag(check *record.Check, silent, byPattern bool) string {
	first, second := check.Parts[0], check.Parts[1]
	switch {
	case silent && byPattern:
		return "the answer pattern matches nothing in its output"
	case silent || first == nil || second == nil || second.GotText != "" || second.Unclear:
		return ""
	case first.GotText == second.ExpectedText:
		return "if it solves only part 2, use --part 2, or part = 2 in a solvers file"
	case first.Correct():
		return "if it solves only part 1, use --part 1, or part = 1 in a solvers file"
	}
	return ""
}

// Right is zero if there is neither a known answer nor a majority to trust.
func (j *Judge) Right(part int) Reference {
	if j.Distrust[part] || j.hasChanged(part) {
		return j.Known[part]
	}
	return cmp.Or(j.Known[part], j.polls[part].majority())
}

func (j *Judge) hasChanged(part int) bool {
	majority := j.polls[part].majority().Text
	return majority != "" && j.Earlier[part] != "" && majority != j.Earlier[part]
}

var grouped = text.Pattern(`^-?[1-9]\d{0,2}(?:,\d{3})+$`)

// spelledAs takes 1,234,567 for the right number, and (6,1) for the right 6,1. Only the right answer tells those from a list.
func spelledAs(got, right string) string {
	isGrouped := strings.ReplaceAll(got, ",", "") == right && grouped().MatchString(got)
	if isGrouped || right != "" && (got == "("+right+")" || got == "["+right+"]") {
		return right
	}
	return got
}

func (j *Judge) judgePart(part int, p *record.CheckedPart) (verdict record.Verdict, reason string) {
	votes := j.polls[part]
	switch {
	case p.Unclear:
		return record.Unclear, ""
	case p.GotText == "" && p.JudgedBy == "":
		return record.Unconfirmed, "no answer printed, though another solver has one"
	case p.GotText == "":
		return record.Wrong, "no answer printed, expected " + Quote(p.ExpectedText)
	case p.Correct():
		return record.Pass, ""
	case p.JudgedBy == record.ByMajority:
		return record.Wrong, fmt.Sprintf("got %s, but %d of %d gave %s", Quote(p.GotText), votes[p.ExpectedText], votes.voters(), Quote(p.ExpectedText))
	case p.JudgedBy != "":
		return record.Wrong, fmt.Sprintf("got %s, expected %s", Quote(p.GotText), Quote(p.ExpectedText))
	case j.hasChanged(part):
		return record.Disputed, fmt.Sprintf("got %s; the majority now gives %s, where the baseline has %s", Quote(p.GotText), Quote(votes.majority().Text), Quote(j.Earlier[part]))
	case j.Distrust[part]:
		return record.Disputed, fmt.Sprintf("got %s; the majority gives %s for every input, while another solver tells them apart", Quote(p.GotText), Quote(votes.majority().Text))
	case votes.voters() > 1:
		return record.Disputed, fmt.Sprintf("got %s, and there is no majority: %s", Quote(p.GotText), votes)
	}
	return record.Unconfirmed, fmt.Sprintf("got %s, and there is no other answer to check it against", Quote(p.GotText))
}
