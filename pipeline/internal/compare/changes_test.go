package compare

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func changesOf(r *Report) string {
	var list []string
	for _, c := range r.Changes {
		list = append(list, c.Job+": "+c.Change)
	}
	return strings.Join(list, "; ")
}

func TestHowAResultHasChanged(t *testing.T) {
	log := logOf(t, on(fixture.Tree(t, map[string]string{"list": fixture.Aunts})))
	for _, c := range []struct {
		pattern, replacement, want string
		succeeds                   bool
	}{
		{`"answer":3,`, `"answer":3,"expected":4,`, "list: status changed", true},
		{`"fingerprint":"\w+"`, `"fingerprint":"of other options"`, "list: input changed", true},
		{`"complete":true`, `"complete":false`, "", false},
	} {
		baseline := regexp.MustCompile(c.pattern).ReplaceAllString(log, c.replacement)
		if r := report(t, on(saved(t, log)), saved(t, baseline)); changesOf(r) != c.want || r.Succeeded() != c.succeeds {
			t.Errorf("with %s in the baseline: got %q, and success is %t", c.replacement, changesOf(r), r.Succeeded())
		}
	}
}

func TestHowASolverHasChanged(t *testing.T) {
	run := func(verdict record.Verdict, milliseconds int) string {
		c := solverRun("s", "a", verdict)
		c.Elapsed = time.Duration(milliseconds) * time.Millisecond
		return checkLog(t, c)
	}
	for _, c := range []struct {
		before, after, want string
		succeeds            bool
	}{
		{run(record.Pass, 1), run(record.Wrong, 1), "s on a: broke", false},
		{run(record.Crash, 1), run(record.Pass, 1), "s on a: mended", true},
		{run(record.Pass, 40), run(record.Pass, 60), "s on 2020/11: slower", true},
		{run(record.Pass, 100), run(record.Pass, 149), "", true},
		{run(record.Pass, 1), run(record.Pass, 20), "", true},
	} {
		if r := report(t, on(c.after), c.before); changesOf(r) != c.want || r.Succeeded() != c.succeeds {
			t.Errorf("got %q, want %q; success is %t", changesOf(r), c.want, r.Succeeded())
		}
	}
}

func TestOnlyASolverWithoutFailuresIsRanked(t *testing.T) {
	r := report(t, on(checkLog(t, solverRun("flaky", "a", record.Pass), solverRun("flaky", "b", record.Wrong), solverRun("sound", "a", record.Pass))))
	if s := r.Solvers; s[0].Solver != "sound" || s[0].Rank != 1 || s[1].Rank != 0 {
		t.Errorf("got %+v", s)
	}
}

func TestOfTwoLogsTheLaterCheckCounts(t *testing.T) {
	r := report(t, on(checkLog(t, solverRun("s", "a", record.Wrong)), checkLog(t, solverRun("s", "a", record.Pass))))
	if len(r.Checks) != 1 || !r.Succeeded() {
		t.Errorf("got %d checks, the first of them %s", len(r.Checks), r.Checks[0].Verdict)
	}
}

func TestTheMedianOfAnEvenCountLiesBetweenTwoValues(t *testing.T) {
	r := report(t, on(fixture.Tree(t, map[string]string{"a": "L", "b": "L.L", "c": "L.L.L", "d": "L.L.L.L.L.L"})))
	if s := r.Kinds[0].Spreads[0]; fmt.Sprint(s.Count, s.Min, s.Median, s.Max) != "4 1 2.5 6" {
		t.Errorf("got %+v", s)
	}
}

func TestACheckWithdrawsTheEarlierFailureOfItsInput(t *testing.T) {
	const log = `{"v":1,"event":"start","paths":["/in"]}
{"v":1,"event":"result","path":"/in/a","job":"a","status":"error"}
{"v":1,"event":"start","paths":["/in"],"resumes":true}
{"v":1,"event":"check","path":"/in/a","job":"a","solver":"s","verdict":"pass"}
{"v":1,"event":"summary","complete":true}
`
	if r := report(t, on(saved(t, log))); !r.Succeeded() {
		t.Errorf("got %v, with %q", r.Odd, r.Warnings)
	}
}

func TestACheckInAMovedTreeReplacesTheEarlierCheck(t *testing.T) {
	const log = `{"v":1,"event":"start","paths":["/old"]}
{"v":1,"event":"check","path":"/old/a","job":"a","solver":"s","verdict":"wrong"}
{"v":1,"event":"start","paths":["/new"],"resumes":true}
{"v":1,"event":"check","path":"/new/a","job":"a","solver":"s","verdict":"pass"}
{"v":1,"event":"summary","complete":true}
`
	if r := report(t, on(saved(t, log))); len(r.Checks) != 1 || !r.Succeeded() {
		t.Errorf("got %d checks, with %q", len(r.Checks), r.Warnings)
	}
}

func TestShardsThatWereRunAgain(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"s.toml": fourSeeds})
	shard := func(index int) string {
		cfg := on(dir)
		cfg.Shard = record.Shard{Index: index, Count: 2}
		return logOf(t, cfg)
	}
	first, second := shard(0), shard(1)
	timedOut := strings.ReplaceAll(first, `"status":"ok"`, `"status":"timeout"`)
	if r := report(t, on(saved(t, timedOut), saved(t, first), saved(t, second))); len(r.results()) != 4 || !r.Succeeded() || timedOut == first {
		t.Errorf("got %q, with %q", rows(r), r.Warnings)
	}
	ofOtherInputs := strings.Replace(second, `"inputs":"`, `"inputs":"0`, 1)
	if r := report(t, on(saved(t, first), saved(t, ofOtherInputs))); r.Succeeded() || !warns(r, "saw different inputs") {
		t.Errorf("got %q", r.Warnings)
	}
}

func TestNamesakesInSeveralTreesAreNotPaired(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"north/list": fixture.Aunts, "south/grid": fixture.Grid, "west/grid": fixture.Grid})
	logged := func(tree string) string {
		cfg := on(filepath.Join(dir, tree))
		cfg.Owner = regexp.MustCompile(`(north|south|west)`)
		return saved(t, logOf(t, cfg))
	}
	r := report(t, on(logged("north"), logged("south")), logged("north"), logged("west"))
	if got := changesOf(r); got != "grid: new; grid: gone" {
		t.Errorf("got %q", got)
	}
}
