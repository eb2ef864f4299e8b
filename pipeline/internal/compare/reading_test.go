package compare

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/internal/width"
	"github.com/puzzlebatch/batch/pipeline/record"
)

const twoParameters = `model = "life"
width = 16
height = 16
generations = 40
history = 20
classify = true
[sweep]
seed = { from = -1, to = 1 }
density = [0.2, 0.5]
"birth.2" = [0, 1]
`

// everything has the examples, a sweep, a failure with a long name, and real inputs if there are any.
func everything(t *testing.T) pipeline.Config {
	t.Helper()
	long := strings.Repeat("長い名前", 12) + "/" + strings.Repeat("x", 90) + ".txt"
	cfg := on("../../../inputs/examples", fixture.Tree(t, map[string]string{"sweep.toml": twoParameters, long: "L.L\nL.L\nLxL\nLLL\n"}))
	if shared := os.Getenv("BATCH_SHARED"); shared != "" && !testing.Short() {
		cfg.Paths = append(cfg.Paths, filepath.Join(shared, "corpus"))
	}
	return cfg
}

func opened(t *testing.T, cfg pipeline.Config, opts Options) *Report {
	t.Helper()
	r, err := Open(t.Context(), cfg, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func sectionOf(t *testing.T, r *Report, format, name string) string {
	t.Helper()
	var out strings.Builder
	if err := r.Write(&out, format, name); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTablesFit(t *testing.T) {
	widths := []int{80, 60, 120}
	if testing.Short() {
		widths = widths[:1]
	}
	for _, columns := range widths {
		cfg := everything(t)
		r := opened(t, cfg, Options{Width: columns, Baseline: []string{"../../../inputs/examples/north"}, Title: strings.Repeat("A title ", 30)})
		var run strings.Builder
		if _, err := pipeline.Write(t.Context(), cfg, record.NewTable(&run, record.Style{Width: columns})); err != nil {
			t.Fatal(err)
		}
		for _, tables := range []string{run.String(), sectionOf(t, r, "table", "") + sectionOf(t, r, "table", "history") + sectionOf(t, r, "brief", "")} {
			for line := range strings.Lines(tables) {
				if width.Of(strings.TrimSuffix(line, "\n")) > columns {
					t.Errorf("past %d columns: %s", columns, line)
				}
			}
			if !strings.Contains(tables, " 2447 ") {
				t.Errorf("an answer is lost in\n%s", tables)
			}
		}
	}
}

func TestTidyCellsAreNumbersOrWords(t *testing.T) {
	cfg := everything(t)
	r := opened(t, cfg, Options{Tidy: true, Baseline: []string{"../../../inputs/examples/north"}})
	var run strings.Builder
	if _, err := pipeline.Write(t.Context(), cfg, record.NewTidyCSV(&run, record.Style{})); err != nil {
		t.Fatal(err)
	}
	files := []string{run.String()}
	for _, name := range Sections() {
		files = append(files, sectionOf(t, r, "csv", name))
	}
	words := strings.Fields("path job puzzle file owner kind status rule edge method outcome part1_outcome part2_outcome symmetric state digest class figure why change")
	numbers := 0
	for _, file := range files {
		rows, err := csv.NewReader(strings.NewReader(file)).ReadAll()
		if err != nil || len(slices.Compact(slices.Sorted(slices.Values(rows[0])))) != len(rows[0]) {
			t.Fatalf("%v: %.200s", err, file)
		}
		for _, row := range rows[1:] {
			for k, cell := range row {
				_, notNumber := strconv.ParseFloat(cell, 64)
				switch name := rows[0][k]; {
				case cell == "" || name == "path" || name == "job":
				case slices.Contains(words, name) && !strings.Contains(cell, " "):
				case notNumber != nil:
					t.Errorf("%s is %q", name, cell)
				case name == "seed" && cell == "-1":
					numbers++
				}
			}
		}
	}
	if numbers != 4+4+4*3 {
		t.Errorf("the seed -1 is a number in %d rows", numbers)
	}
}

func TestHiddenAnswersAreNowhere(t *testing.T) {
	var checks bytes.Buffer
	out := record.NewJSON(&checks, record.Style{NoTime: true})
	out.Start(record.Start{})
	out.Check(&record.Check{
		Source: record.Source{Path: "a", Job: "a", Owner: "a"}, Solver: "s", Verdict: record.Wrong, Reason: "got 7351, expected 2447", Outputs: record.Outputs{Stdout: "7351", Stderr: "7351"},
		Parts: [2]*record.CheckedPart{checkedPart("2447", "7351", record.ByBuiltin)},
	})
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	grid, err := os.ReadFile("../../../inputs/examples/north/2020/day11.txt")
	if err != nil {
		t.Fatal(err)
	}
	// The second grid has another row of floor, and so the same answers.
	t.Chdir(fixture.Tree(t, map[string]string{
		"in/a.txt": string(grid), "in/a.refout": "7351\n2200\n", "in/b.txt": string(grid) + strings.Repeat(".", 95) + "\n", "old/c.txt": string(grid), "checks.jsonl": checks.String(),
	}))
	for _, hide := range []bool{false, true} {
		var all strings.Builder
		for _, tidy := range []bool{false, true} {
			r := opened(t, on("in", "checks.jsonl"), Options{HideAnswers: hide, Tidy: tidy, Baseline: []string{"old"}})
			for _, name := range Sections() {
				for _, format := range output.Formats() {
					all.WriteString(sectionOf(t, r, format, name))
				}
			}
			if err := r.WriteHTML(&all); err != nil || r.Succeeded() || r.Odd[0].Why != "wrong" {
				t.Fatal(err, r.Odd)
			}
		}
		for _, answer := range []string{"2447", "2200", "7351"} {
			if strings.Contains(all.String(), answer) == hide {
				t.Errorf("hiding %v: %s", hide, answer)
			}
		}
	}
}

func TestExamplesAreLeftOutAndCounted(t *testing.T) {
	r := opened(t, on("../../../inputs/examples"), Options{NoExamples: true})
	if spread := sectionOf(t, r, "csv", "spread"); r.Examples != 1 || !strings.Contains(spread, "seating,part 2,2,2200,2220,2240") {
		t.Errorf("%d examples, and\n%s", r.Examples, spread)
	}
	var page strings.Builder
	if err := opened(t, on("../../../inputs/examples"), Options{}).WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	if sets := strings.Count(page.String(), `"histograms":`); sets != 2 || !strings.Contains(page.String(), `"examples":1,"sweeps"`) {
		t.Errorf("the page has %d sets of statistics, or does not count 1 example", sets)
	}
}
