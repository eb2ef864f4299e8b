package compare

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
)

const (
	stillBoards = "model = 'life'\nwidth = 9\nheight = 9\ndensity = 0\nimmortal = [[4, 4]]\ngenerations = 9\n[sweep]\n"
	twoSeeds    = stillBoards + "seed = [1, 2]"
	fourSeeds   = stillBoards + "seed = [1, 2, 3, 4]"
)

func rewrite(t *testing.T, path string, change func(string) string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, []byte(change(string(data))), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func warns(r *Report, words string) bool {
	return slices.ContainsFunc(r.Warnings, func(w string) bool { return strings.Contains(w, words) })
}

func TestASweepResumedInAMovedTreeIsOneSweep(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"old/s.toml": twoSeeds})
	log, old, moved := filepath.Join(dir, "log"), filepath.Join(dir, "old"), filepath.Join(dir, "new")
	resume(t, log, on(old))
	if err := os.Rename(old, moved); err != nil {
		t.Fatal(err)
	}
	rewrite(t, filepath.Join(moved, "s.toml"), func(string) string { return fourSeeds })
	resume(t, log, on(moved))
	if r := report(t, on(log)); len(r.Sweeps) != 1 || r.Sweeps[0].Combinations[0].Count != 4 || len(r.Warnings) > 0 {
		t.Errorf("got %+v, with %q", r.Sweeps, r.Warnings)
	}
}

func TestASweepResumedAfterAnUpgradeIsOneSweepAndSaysWhatItCannotCount(t *testing.T) {
	t.Chdir(fixture.Tree(t, map[string]string{"in/s.toml": twoSeeds}))
	resume(t, "log", on("in"))
	later := regexp.MustCompile(`,"(dir|root|inputs)":"[^"]*"|,"quiet_at":\d+|,"bounds":{[^}]*}`)
	rewrite(t, "log", func(log string) string { return later.ReplaceAllString(log, "") })
	if r := report(t, on("log")); len(r.Warnings) > 0 {
		t.Errorf("before the upgrade: %q", r.Warnings)
	}
	rewrite(t, "in/s.toml", func(string) string { return fourSeeds })
	resume(t, "log", on("in"))
	r := report(t, on("log"))
	if len(r.Sweeps) != 1 || r.Sweeps[0].Combinations[0].Count != 4 || !warns(r, "s.toml are from a version that did not write quiet_at") {
		t.Errorf("got %+v, with %q", r.Sweeps, r.Warnings)
	}
}

func TestSweepsOfOneNameSayWhereTheyAre(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"north/s.toml": twoSeeds, "a/in/s.toml": twoSeeds, "b/in/s.toml": twoSeeds, "b/in/t.toml": twoSeeds})
	var logs []string
	for _, tree := range []string{"north", "a/in", "b/in"} {
		logs = append(logs, saved(t, logOf(t, on(filepath.Join(dir, tree)))))
	}
	got := sectionOf(t, report(t, on(logs...)), "csv", "sweeps")
	for _, want := range []string{"\nnorth/s.toml,", "/a/in/s.toml,", "/b/in/s.toml,", "\nt.toml,"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestLogsThatDisagreeSaySo(t *testing.T) {
	log := logOf(t, on(fixture.Tree(t, map[string]string{"grid": fixture.Grid, "s.toml": twoSeeds})))
	if r := report(t, on(saved(t, log), saved(t, log))); len(r.Warnings) > 0 {
		t.Errorf("of one log twice: %q", r.Warnings)
	}
	other := strings.Replace(log, `"answer":`, `"answer":1`, 1)
	if r := report(t, on(saved(t, log), saved(t, other))); len(r.results()) != 4 || !warns(r, "disagree on 1 of their jobs") {
		t.Errorf("%d results, with %q", len(r.results()), r.Warnings)
	}
}

func TestBoardsThatStayActiveEarnNoWarning(t *testing.T) {
	soups := "model = 'life'\nwidth = 8\nheight = 8\ndensity = 0.12\ngenerations = 4\n[sweep]\nseed = { from = 1, to = 40 }"
	r := report(t, on(fixture.Tree(t, map[string]string{"s.toml": soups})))
	if c := r.Sweeps[0].Combinations[0]; c.Quiet == 0 || c.Quiet == c.Count || len(r.Warnings) > 0 {
		t.Errorf("%d of %d fell quiet, with %q", c.Quiet, c.Count, r.Warnings)
	}
}

func TestJoinedLogsOfTwoTreesHaveTwoSweeps(t *testing.T) {
	t.Chdir(fixture.Tree(t, map[string]string{"a/s.toml": twoSeeds, "b/s.toml": stillBoards + "seed = [5, 6, 7]"}))
	var joined strings.Builder
	for _, tree := range []string{"a", "b"} {
		if _, err := pipeline.Write(t.Context(), on(tree), record.NewJSON(&joined, record.Style{NoTime: true})); err != nil {
			t.Fatal(err)
		}
	}
	if r := report(t, on(saved(t, joined.String()))); len(r.Sweeps) != 2 {
		t.Errorf("got %+v", r.Sweeps)
	}
}

func TestCombinationsCountTowardsTheLimitOnMemory(t *testing.T) {
	const boards = "model = 'life'\nwidth = 4\nheight = 4\n[sweep]\n"
	for swept, fits := range map[string]bool{"seed": true, "generations": false} {
		cfg := on(saved(t, logOf(t, on(fixture.Tree(t, map[string]string{"s.toml": boards + swept + " = { from = 1, to = 1500 }"})))))
		cfg.MaxMemory = 2 << 20
		r, err := Open(t.Context(), cfg, Options{Section: "sweeps"})
		if err == nil {
			r.Close()
		}
		if limit := new(kind.LimitError); errors.As(err, &limit) == fits || fits && err != nil {
			t.Errorf("over %s: got %v", swept, err)
		}
	}
}
