package compare

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

const unrulyOutput = "```\n</details>\r# big\n\x00\x1b[31m]]>\uffff"

// pullRequest has a newly broken solver, and one of each sort that is no news.
func pullRequest() (runs []*record.Check) {
	for _, input := range []string{"a", "b", "c"} {
		broken := solverRun("<new>", input, record.Wrong)
		broken.Parts[0] = checkedPart("41", "42", record.ByMajority)
		broken.Reason, broken.Stdout, broken.Command = "part 1: got 42, the majority has 41", unrulyOutput, "batch check "+input
		old := solverRun("old", input, record.OutOfMemory)
		old.InBaseline = true
		runs = append(runs, broken, old, solverRun("rare", input, record.Unavailable), solverRun("lone", input, record.Unconfirmed), solverRun("good", input, record.Pass))
	}
	return runs
}

func TestMarkdownLeadsWithNewFailures(t *testing.T) {
	log := checkLog(t, pullRequest()...)
	got := written(t, report(t, on(log)), "markdown")
	want := `## 3 new failures in 1 solver

15 runs, 3 old failures, 3 unavailable, 3 unconfirmed.

### &lt;new&gt; on 2020/11: wrong on 3 of 3 inputs

    a
    part 1: got 42, the majority has 41

To repeat it:

    batch check a

<details><summary>Its output</summary>

    Printed:
    ` + "```" + `
    </details>\r# big
    \x00\x1b[31m]]>`
	if !strings.HasPrefix(got, want) || !strings.Contains(got, "| old | 3 | out-of-memory |") || !strings.Contains(got, "| rare | 3 | unavailable |") {
		t.Errorf("got\n%s", got)
	}
	// This baseline lacks the solver old, and has another verdict for b. It excuses a, and the new input c.
	baseline := checkLog(t, solverRun("<new>", "a", record.Wrong), solverRun("<new>", "b", record.Crash))
	if got := written(t, report(t, on(log), baseline), "markdown"); !strings.HasPrefix(got, "## 4 new failures in 2 solvers") {
		t.Errorf("against another baseline, got\n%s", got)
	}
}

func TestOldFailuresDoNotFailTheComparison(t *testing.T) {
	r := report(t, on(checkLog(t, pullRequest()[1:5]...)))
	if got := written(t, r, "brief") + written(t, r, "markdown"); !r.Succeeded() || !strings.HasPrefix(got, "1 still failing: old on a\n## No new failures\n") {
		t.Errorf("success is %t, with\n%s", r.Succeeded(), got)
	}
}

func TestJUnit(t *testing.T) {
	inputs := fixture.Tree(t, group)
	for _, c := range []struct {
		path string
		hide bool
		want [3]int // tests, failures and skipped
	}{
		{checkLog(t, pullRequest()...), false, [3]int{15, 3, 9}},
		{inputs, false, [3]int{12, 2, 0}},
		{inputs, true, [3]int{12, 2, 0}},
		{saved(t, `{"level":"info","v":1,"event":"start"}`+"\n"), false, [3]int{1, 1, 0}},
	} {
		var read struct {
			Suite struct {
				Tests    int        `xml:"tests,attr"`
				Failures int        `xml:"failures,attr"`
				Skipped  int        `xml:"skipped,attr"`
				Cases    []struct{} `xml:"testcase"`
			} `xml:"testsuite"`
		}
		out := written(t, opened(t, on(c.path), Options{HideAnswers: c.hide}), "junit")
		if err := xml.Unmarshal([]byte(out), &read); err != nil {
			t.Fatal(err)
		}
		declared := [3]int{read.Suite.Tests, read.Suite.Failures, read.Suite.Skipped}
		found := [3]int{len(read.Suite.Cases), strings.Count(out, "<failure "), strings.Count(out, "<skipped ")}
		if declared != c.want || found != c.want {
			t.Errorf("want %v:\n%s", c.want, out)
		}
	}
}

// timedRun has passed one part, or with 0 both.
func timedRun(solver, language string, day, part, milliseconds int) *record.Check {
	c := solverRun(solver, fmt.Sprint("day", day), record.Pass)
	c.Person, _, _ = strings.Cut(solver, ".")
	c.Language, c.Puzzle, c.Part = language, fmt.Sprint("2020/", day), part
	c.Elapsed = time.Duration(milliseconds) * time.Millisecond
	for i := range c.Parts {
		if part == 0 || part == i+1 {
			c.Parts[i] = checkedPart("1", "1", record.ByMajority)
		}
	}
	return c
}

func TestStandingsRankLikeWithLike(t *testing.T) {
	withClock := func(c *record.Check, own time.Duration) *record.Check {
		c.Reported = &own
		return c
	}
	halfRight := timedRun("dee", "C", 1, 0, 1)
	halfRight.Verdict, halfRight.Parts[1] = record.Wrong, checkedPart("1", "2", record.ByMajority)
	log := checkLog(t,
		// Day 1 goes by wall time. Both parts take ann 10 ms and bo 40; cy's one part is held against bo's first.
		timedRun("ann", "Go", 1, 0, 10), halfRight,
		withClock(timedRun("bo.py", "Python", 1, 1, 15), time.Microsecond), timedRun("bo.c", "C", 1, 1, 90), timedRun("bo", "Python", 1, 2, 25),
		timedRun("cy", "C", 1, 1, 5),
		// Day 2 goes by own clocks.
		withClock(timedRun("ann", "Go", 2, 0, 10), 9*time.Millisecond), withClock(timedRun("bo", "Python", 2, 0, 50), time.Millisecond),
	)
	const want = `by,rank,name,parts,days,time factor,own clock days,wall time days
person,1,bo,4,2,2.00,1,1
person,2,ann,4,2,3.00,1,1
person,3,cy,1,1,1.00,0,1
person,4,dee,1,1,,0,0
language,1,Python,4,2,2.00,1,1
language,2,Go,4,2,3.00,1,1
language,3,C,1,1,1.00,0,1
`
	for _, hide := range []bool{false, true} {
		r := opened(t, on(log), Options{HideAnswers: hide})
		if got := sectionOf(t, r, "csv", "standings"); got != want {
			t.Errorf("got\n%s", got)
		}
		if got := written(t, r, "table"); !strings.Contains(got, "Ranked by parts solved") {
			t.Errorf("the table does not say how it ranks:\n%s", got)
		}
	}
}

func TestExamplesCountInNoTiming(t *testing.T) {
	logWith := func(milliseconds int) string {
		runs := []*record.Check{timedRun("s", "", 1, 0, 7)}
		for _, solver := range []string{"s", "only examples"} {
			example := timedRun(solver, "", 1, 0, milliseconds)
			example.Path, example.Job, example.Example = "example", "example", true
			runs = append(runs, example)
		}
		return checkLog(t, runs...)
	}
	r := report(t, on(logWith(900)), logWith(1))
	if s := r.Solvers; s[0].ElapsedUS != 7000 || s[0].Rank != 1 || s[1].Rank != 0 || len(r.Changes) > 0 || r.Standings[1].Parts != 0 {
		t.Errorf("got %+v, %v and %v", s, r.Changes, r.Standings)
	}
}

func TestASolverThatCannotBeRunIsNotMended(t *testing.T) {
	r := report(t, on(checkLog(t, solverRun("s", "a", record.Unavailable))), checkLog(t, solverRun("s", "a", record.Wrong)))
	if got := changesOf(r); got != "s on a: broke" || r.Solvers[0].ElapsedUS != 0 {
		t.Errorf("got %q and %+v", got, r.Solvers)
	}
}

func TestAnInputsWarningIsListedOnce(t *testing.T) {
	runs := []*record.Check{solverRun("s", "a", record.Pass), solverRun("t", "a", record.Pass)}
	for _, c := range runs {
		c.Warnings = []string{"Sue 7351 is there twice."}
	}
	for _, hide := range []bool{false, true} {
		r := opened(t, on(checkLog(t, runs...)), Options{HideAnswers: hide})
		if len(r.Odd) != 1 || strings.Contains(written(t, r, "json"), "7351") == hide {
			t.Errorf("hiding %t: %v", hide, r.Odd)
		}
	}
}

func TestSolversThatRepeatsCannotTellApartShareARank(t *testing.T) {
	var runs []*record.Check
	for solver, times := range map[string][3]int64{"a": {98, 100, 190}, "b": {103, 108, 110}, "c": {118, 120, 121}, "d": {0, 121, 0}} {
		c := solverRun(solver, "ann", record.Pass)
		c.ElapsedMin, c.Elapsed, c.ElapsedMax = time.Duration(times[0]*1e6), time.Duration(times[1]*1e6), time.Duration(times[2]*1e6)
		runs = append(runs, c)
	}
	var ranks []int
	for _, s := range report(t, on(checkLog(t, runs...))).Solvers {
		ranks = append(ranks, s.Rank)
	}
	if want := []int{1, 1, 3, 4}; !slices.Equal(ranks, want) {
		t.Errorf("the ranks are %v, want %v", ranks, want)
	}
}

func TestMarkdownOfALargeGroupFitsAComment(t *testing.T) {
	t.Parallel()
	var before, now []*record.Check
	for day := range 250 {
		for person := range 60 {
			c := solverRun(fmt.Sprint("person", person), fmt.Sprintf("person%d/%d", person, day), record.Pass)
			c.Puzzle, c.Owner = fmt.Sprintf("%d/%d", 2015+day/25, 1+day%25), c.Solver
			before = append(before, c.Clone())
			if day%10 == 0 {
				c.Verdict, c.Stderr = record.Crash, strings.Repeat("a trace\n", 200)
			}
			now = append(now, c)
		}
	}
	r, err := Open(t.Context(), on(checkLog(t, now...)), Options{Baseline: []string{checkLog(t, before...)}})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	whole := sectionOf(t, r, "markdown", "")
	if len(whole) > 65_536 || !strings.HasPrefix(whole, "## 1,500 new failures") || strings.Index(whole, "## Changes") > strings.Index(whole, "## Solvers") {
		t.Errorf("%d bytes, from %.80s", len(whole), whole)
	}
	for _, want := range []string{"more solvers have new failures", "of 15,000 rows are left out"} {
		if !strings.Contains(whole, want) {
			t.Errorf("it does not say %q", want)
		}
	}
	if rows := strings.Count(sectionOf(t, r, "markdown", "solvers"), "| person"); rows != 15_000 {
		t.Errorf("its own section has %d rows", rows)
	}
}
