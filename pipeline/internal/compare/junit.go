package compare

import (
	"cmp"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// testCases yields each result and each run, and then whatever else fails the comparison.
func (r *Report) testCases(yield func(output.TestCase) bool) {
	for result := range r.allResults(r.rowDecoder()) {
		if !yield(testCaseOfResult(result)) {
			return
		}
	}
	for _, c := range r.source.Checks {
		if !yield(r.testCaseOfRun(c)) {
			return
		}
	}
	for _, c := range r.Changes {
		if r.opts.failsOn(c) && !yield(output.TestCase{Class: "changes", Name: c.Job, Failure: output.NewCause(c.Change, "")}) {
			return
		}
	}
	if r.source.Incomplete || r.Empty() {
		why := cmp.Or(strings.Join(r.Warnings, " "), "There are no results.")
		yield(output.TestCase{Class: "logs", Name: "complete", Failure: output.NewCause(why, "")})
	}
}

func testCaseOfResult(result *record.Result) output.TestCase {
	test := output.TestCase{Class: cmp.Or(result.Kind, "unknown"), Name: result.Job}
	if hasFailed(result) || isHiddenAndWrong(result.Part1) || isHiddenAndWrong(result.Part2) {
		test.Failure = output.NewCause(cmp.Or(strings.Join(result.Notes(), " "), outcome(result)), "")
	}
	return test
}

func (r *Report) testCaseOfRun(c *record.Check) output.TestCase {
	test := output.TestCase{Class: entryName(c), Name: c.Job}
	if c.Elapsed > 0 {
		test.Seconds = output.Number(float64(c.Elapsed.Microseconds()) / 1e6)
	}
	why := strings.TrimSuffix(string(c.Verdict)+": "+c.Reason, ": ")
	switch {
	case isOldFailure(c):
		test.Skipped = output.NewCause("old failure: "+why, explain(c))
	case c.Failed():
		test.Failure = output.NewCause(why, explain(c))
	case c.Verdict != record.Pass:
		test.Skipped = output.NewCause(why, "")
	}
	return test
}
