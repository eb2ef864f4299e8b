package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/answers"
	"github.com/puzzlebatch/batch/pipeline/record"
)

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

// explain words the reason of a run that has answered. If it seems that we have misread the output, the run is unclear and not wrong.
func explain(run *record.Check) {
	var reasons []string
	var got, right [2]string
	silent := true
	for i, p := range run.Parts {
		if p == nil {
			continue
		}
		got[i], right[i], silent = p.Got, p.Expected, silent && p.Got == "" && !p.Unclear
		if why := whyNotPassed(run, p); why != "" {
			reasons = append(reasons, fmt.Sprintf("part %d: %s", i+1, why))
		}
	}
	if silent && run.Verdict != record.Wrong {
		run.Verdict, reasons = record.Wrong, []string{"no answer printed"}
	}
	if run.Verdict.Fails() {
		advice, misread := adviceOnReading(run, got, right)
		reasons = append(reasons, run.Advice, advice)
		if misread {
			doubtReading(run)
		}
	}
	run.Reason = strings.Join(slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" }), "; ")
}

func whyNotPassed(run *record.Check, p *record.CheckedPart) string {
	got := "got " + Quote(p.Got)
	if p.Got == "" {
		got = "no answer printed"
	}
	switch {
	case p.Verdict == record.Pass, p.Unclear:
		return ""
	case p.JudgedBy == record.ByMajority && p.Got != "" && p.Votes != nil:
		voters := 0
		for _, votes := range p.Votes {
			voters += votes
		}
		return fmt.Sprintf("%s, but %d of %d gave %s", got, p.Votes[p.Expected], voters, Quote(p.Expected))
	case p.JudgedBy != "":
		return got + ", expected " + Quote(p.Expected)
	case p.Earlier != "" && !Same(p.Got, p.Earlier):
		return got + ", where the baseline has " + Quote(p.Earlier) + "; if that was wrong, record the answer"
	case p.Verdict == record.Disputed:
		return got + ", and there is no majority to trust: " + describeVotes(p.Votes)
	case run.PuzzleRuns > 0:
		return got + ", and the majority is not certain without the puzzle's other runs"
	case p.Got == "":
		return got + ", though another solver has one"
	case p.NoVote:
		return got + ", which has no vote: it is 0, or is given for three inputs, or the solver has failed an example"
	}
	return got + ", and there is no other answer to check it against"
}

func describeVotes(votes map[string]int) string {
	const most = 4
	given := slices.SortedFunc(maps.Keys(votes), func(a, b string) int { return cmp.Or(votes[b]-votes[a], cmp.Compare(a, b)) })
	var counts []string
	for _, answer := range given[:min(len(given), most)] {
		counts = append(counts, fmt.Sprintf("%d for %s", votes[answer], Quote(answer)))
	}
	return strings.Join(counts, ", ")
}

// adviceOnReading says which setting may be missing, and whether the output has the right answers after all.
func adviceOnReading(run *record.Check, got, right [2]string) (advice string, misread bool) {
	if pattern := answers.PatternFor(run.Stdout, got, right); pattern != "" {
		return fmt.Sprintf("its output has the right answer elsewhere; if that is its answer, use --answer '%s'", pattern), true
	}
	switch {
	case slices.ContainsFunc(run.Parts[:], func(p *record.CheckedPart) bool { return p != nil && p.Unclear }):
		return "use --answer REGEX to pick out the answers", false
	case run.Part != 0 || got[1] != "" || right[1] == "":
	case Same(got[0], right[0]):
		return "if it solves only part 1, use --part 1, or part = 1 in a solvers file", false
	case Same(got[0], right[1]):
		return "if it solves only part 2, use --part 2, or part = 2 in a solvers file", true
	}
	return "", false
}

func doubtReading(run *record.Check) {
	run.Verdict = record.Unclear
	for _, p := range run.Parts {
		if p != nil && p.Verdict == record.Wrong {
			p.Verdict = record.Unclear
		}
	}
}
