package compare

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

const (
	dyingBoards = "model = 'life'\nwidth = 4\nheight = 4\ndensity = 0\ngenerations = 9\n[sweep]\n"
	twoSeeds    = dyingBoards + "seed = [1, 2]"
	fourSeeds   = dyingBoards + "seed = [1, 2, 3, 4]"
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
	later := regexp.MustCompile(`,"(dir|root|inputs)":"[^"]*"|,"quiet_at":\d+`)
	rewrite(t, "log", func(log string) string { return later.ReplaceAllString(log, "") })
	if r := report(t, on("log")); len(r.Warnings) > 0 {
		t.Errorf("before the upgrade: %q", r.Warnings)
	}
	rewrite(t, "in/s.toml", func(string) string { return fourSeeds })
	resume(t, "log", on("in"))
	r := report(t, on("log"))
	if len(r.Sweeps) != 1 || r.Sweeps[0].Combinations[0].Count != 4 || !warns(r, "2 records of s.toml were written without quiet_at") {
		t.Errorf("got %+v, with %q", r.Sweeps, r.Warnings)
	}
}

func TestSweepsOfOneNameSayWhereTheyAre(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"north/s.toml": twoSeeds, "a/in/s.toml": twoSeeds, "b/in/s.toml": twoSeeds, "b/in/t.toml": twoSeeds})
	var logs []string
	for _, tree := range []string{"north", "a/in", "b/in"} {
		logs = append(logs, saved(t, logOf(t, on(filepath.Join(dir, tree)))))
	}
	got := section(t, report(t, on(logs...)), "csv", "sweeps")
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
	if r := report(t, on(saved(t, log), saved(t, other))); len(r.Results) != 4 || !warns(r, "disagree on 1 of their jobs") {
		t.Errorf("%d results, with %q", len(r.Results), r.Warnings)
	}
}
