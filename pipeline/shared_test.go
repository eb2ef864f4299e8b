package pipeline

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func TestRealInputs(t *testing.T) {
	dir, rows := fixture.Shared(t, "corpus")
	for _, bands := range []int{0, 3} {
		cfg := on(dir)
		cfg.Bands = bands
		results := byJob(t, cfg)
		if len(results) != len(rows) {
			t.Fatalf("%d results for %d inputs", len(results), len(rows))
		}
		for _, row := range rows {
			r := results[row["path"]]
			got := fmt.Sprintln(r.Kind, r.Part1, r.Part2, r.Part1.Iterations, r.Part2.Iterations, r.Warnings)
			if want := fmt.Sprintln(row["kind"], row["part1"], row["part2"], cmp.Or(row["iterations1"], "0"), cmp.Or(row["iterations2"], "0"), "[]"); got != want {
				t.Errorf("%s: got %swant %s", r.Job, got, want)
			}
		}
	}
}

func TestCases(t *testing.T) {
	checkCases(t, "cases", 1000)
	checkCases(t, "faults", 100)
}

func checkCases(t *testing.T, table string, generations int64) {
	t.Helper()
	dir, rows := fixture.Shared(t, table)
	answer := func(p *record.Part) string {
		if p != nil && p.Answer == nil {
			return "null"
		}
		return p.String()
	}
	for _, row := range rows {
		cfg := on(filepath.Join(dir, row["path"]))
		cfg.Kinds = kindsFor(t, generations)
		r := byJob(t, cfg)[row["path"]]
		if string(r.Status) != row["status"] || answer(r.Part1) != row["part1"] || answer(r.Part2) != row["part2"] ||
			row["population"] != "" && strconv.FormatInt(*r.Population, 10) != row["population"] ||
			row["warns"] != "" && (row["warns"] == "yes") != (len(r.Warnings) > 0) ||
			row["line"] != "" && strconv.Itoa(r.Line) != row["line"] || !strings.Contains(r.Error, row["error_mentions"]) {
			t.Errorf("got %+v, want %v", r, row)
		}
	}
}
