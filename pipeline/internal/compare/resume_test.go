package compare

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

// The cell is off the narrow board, so one job of this sweep fails.
const halfFailingSweep = "model = 'life'\nheight = 8\nimmortal = [[5, 5]]\n[sweep]\nwidth = [2, 8]\n"

func TestANarrowerResumeWithdrawsNothing(t *testing.T) {
	for name, narrow := range map[string]func(*pipeline.Config){
		"include":       func(cfg *pipeline.Config) { cfg.Include = []string{"list"} },
		"exclude":       func(cfg *pipeline.Config) { cfg.Exclude = []string{"grid", "bad", "*.toml"} },
		"only":          func(cfg *pipeline.Config) { cfg.Only = "aunts" },
		"only, verbose": func(cfg *pipeline.Config) { cfg.Only, cfg.Verbose = "aunts", true },
	} {
		dir := fixture.Tree(t, map[string]string{"list": fixture.Aunts, "grid": fixture.Grid, "bad": fixture.Grid + "L", "s.toml": halfFailingSweep})
		log, cfg := filepath.Join(t.TempDir(), "log"), on(dir)
		resume(t, log, cfg)
		want := rows(report(t, on(log)))
		narrow(&cfg)
		resume(t, log, cfg)
		if got := rows(report(t, on(log))); len(want) != 5 || !slices.Equal(got, want) {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, want)
		}
	}
}

func TestAnInputThatComesBackIsSolvedAgain(t *testing.T) {
	dir, log := fixture.Tree(t, map[string]string{"a": "", "b": fixture.Aunts}), filepath.Join(t.TempDir(), "log")
	for _, step := range []struct {
		content string
		results int
	}{{fixture.Grid, 2}, {"some notes", 1}, {fixture.Grid, 2}} {
		rewrite(t, filepath.Join(dir, "a"), func(string) string { return step.content })
		resume(t, log, on(dir))
		if got := rows(report(t, on(log))); len(got) != step.results {
			t.Errorf("with %.10q: got %q", step.content, got)
		}
	}
}

func TestAMendedResultOutlivesItsFile(t *testing.T) {
	dir, log := fixture.Tree(t, map[string]string{"a": fixture.Grid + "L", "b": fixture.Aunts}), filepath.Join(t.TempDir(), "log")
	resume(t, log, on(dir))
	rewrite(t, filepath.Join(dir, "a"), func(string) string { return fixture.Grid })
	resume(t, log, on(dir))
	if err := os.Remove(filepath.Join(dir, "a")); err != nil {
		t.Fatal(err)
	}
	resume(t, log, on(dir))
	if r := report(t, on(log)); len(r.results()) != 2 || !warns(r, "still has the results of 1 jobs") {
		t.Errorf("got %q, with %q", rows(r), r.Warnings)
	}
}

func TestAResumeOfFewerPathsWithdrawsNothing(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"here/list": fixture.Aunts, "unmounted/bad": fixture.Grid + "L"})
	log, here, unmounted := filepath.Join(dir, "log"), filepath.Join(dir, "here"), filepath.Join(dir, "unmounted")
	resume(t, log, on(here, unmounted))
	if err := os.RemoveAll(unmounted); err != nil {
		t.Fatal(err)
	}
	resume(t, log, on(here))
	if r := report(t, on(log)); len(r.Odd) != 1 || r.Odd[0].Why != "failed" {
		t.Errorf("got %q", rows(r))
	}
}

func TestALogCopiedWithItsTreeGoesOnInTheCopy(t *testing.T) {
	original, copied := fixture.Tree(t, map[string]string{"in/list": fixture.Aunts}), t.TempDir()
	t.Chdir(original)
	resume(t, "log", on("in"))
	if err := os.CopyFS(copied, os.DirFS(original)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(copied)
	resume(t, "log", on("in"))
	if got := rows(report(t, on("log"))); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}

func TestAResumeSavesBoardsThatWereNotAskedForBefore(t *testing.T) {
	log, cfg := filepath.Join(t.TempDir(), "log"), on(fixture.Tree(t, map[string]string{"s.toml": twoSeeds}))
	resume(t, log, cfg)
	cfg.Boards = t.TempDir()
	resume(t, log, cfg)
	if _, err := os.Stat(report(t, on(log)).results()[0].Board); err != nil {
		t.Error(err)
	}
}
