package judge

import (
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// runOf reads "a,b" as two answers, of which "-" is none and "?" is unclear. After a "!" the solver has crashed.
func runOf(said string) *record.Check {
	run := new(record.Check)
	said, crashed := strings.CutSuffix(said, "!")
	if crashed {
		run.Verdict = record.Crash
	}
	for i, answer := range strings.Split(said, ",") {
		run.Parts[i] = record.NewCheckedPart("", strings.Trim(answer, "-?"), "")
		run.Parts[i].Unclear = answer == "?"
	}
	return run
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct{ name, expected, runs, want string }{
		{"a majority", "", "1 1 2", "pass pass wrong"},
		{"a tie", "", "1 1 2 2", "disputed disputed disputed disputed"},
		{"half", "", "1 1 2 3", "disputed disputed disputed disputed"},
		{"alone", "", "1", "unconfirmed"},
		{"a crash has no vote", "", "1 1!", "unconfirmed crash"},
		{"crashes outvote nobody", "", "1 1 2! 2! 2!", "pass pass crash crash crash"},
		{"silence has no vote", "", "1 1 - -", "pass pass wrong wrong"},
		{"silence alone", "", "-", "wrong"},
		{"the expected answer beats a majority", "2", "1 1 2", "wrong wrong pass"},
		{"a known part is missing", "1,2", "1,-", "wrong"},
		{"an unknown part is missing", "1", "1,-", "pass"},
		{"a part that only another has answered", "1", "1,- 1,5", "unconfirmed unconfirmed"},
		{"brackets around the right answer", "6", "(6) (7)", "pass wrong"},
		{"unclear", "1,2", "1,?", "unclear"},
		{"wrong is worse than unclear", "1,2", "3,?", "wrong"},
		{"disputed is worse than unconfirmed", "", "1,5 2,-", "disputed disputed"},
	} {
		var j Judge
		for i, text := range strings.FieldsFunc(c.expected, func(r rune) bool { return r == ',' }) {
			j.Known[i] = Reference{text, record.ByExpected}
		}
		for said := range strings.FieldsSeq(c.runs) {
			j.Count(runOf(said))
		}
		var got []string
		for said := range strings.FieldsSeq(c.runs) {
			got = append(got, string(j.Verdict(runOf(said), false).Verdict))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}
