package compare

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func on(paths ...string) pipeline.Config {
	return pipeline.Config{Selection: inputs.Selection{Paths: paths}}
}

func Example() {
	var cfg pipeline.Config
	cfg.Paths = []string{"../../../inputs/examples/west"}
	report, err := Open(context.Background(), cfg, Options{Baseline: nil})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Odd[0].Job, report.Odd[0].Why)
	// Output: octagon.txt oscillates
}

func report(t *testing.T, cfg pipeline.Config, baseline ...string) *Report {
	t.Helper()
	r, err := Open(t.Context(), cfg, Options{Baseline: baseline})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func written(t *testing.T, r *Report, format string) string {
	t.Helper()
	var out strings.Builder
	if err := r.Write(&out, format, ""); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func logOf(t *testing.T, cfg pipeline.Config) string {
	t.Helper()
	var out strings.Builder
	if _, err := pipeline.Write(t.Context(), cfg, record.NewJSON(&out, record.Style{})); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func saved(t *testing.T, log string) string {
	t.Helper()
	return filepath.Join(fixture.Tree(t, map[string]string{"log": log}), "log")
}

func TestRealInputsFallIntoTheirGroups(t *testing.T) {
	dir, rows := fixture.Shared(t, "corpus")
	groups := map[string][]string{}
	for _, row := range rows {
		groups[row["same_input"]] = append(groups[row["same_input"]], row["path"])
	}
	maps.DeleteFunc(groups, func(_ string, jobs []string) bool { return len(jobs) == 1 })
	r := report(t, on(dir))
	for _, want := range groups {
		if !slices.ContainsFunc(r.SameInput, func(g Group) bool { return slices.Equal(g.Jobs, want) }) {
			t.Errorf("%q are not a group", want)
		}
	}
	if fromLog := report(t, on(saved(t, logOf(t, on(dir))))); len(r.SameInput) != len(groups) || written(t, r, "json") != written(t, fromLog, "json") {
		t.Errorf("%d groups, want %d; or the log gives another report", len(r.SameInput), len(groups))
	}
}

var group = map[string]string{
	"a/day11": fixture.Grid, "b/day11": strings.ReplaceAll(fixture.Grid, "\n", "\r\n"), "c/day11": "............\n" + fixture.Grid,
	"d/day11": fixture.Octagon, "e/day11": fixture.Grid + "L", "f/input": fixture.Aunts, "f/answers.txt": "2\n4\n",
	"s.toml": "model = 'life'\ngenerations = 0\nwidth = 2\n[sweep]\nheight = [10, 9]\nseed = [1, 2, 3]\ndensity = [1]",
}

func TestReport(t *testing.T) {
	dir := fixture.Tree(t, group)
	r := report(t, on(dir))
	var odd []string
	for _, o := range r.Odd {
		odd = append(odd, o.Owner+" "+o.Why)
	}
	c := r.Sweeps[0].Combinations
	got := fmt.Sprintln(r.SameInput[0].Owners, len(r.SameInput), r.SameAnswer[1].Owners, *r.SameAnswer[1].Answer, odd, len(c), c[0].Params, c[0].Count, c[0].Spreads[0].Median, r.Succeeded())
	if want := "[a b] 1 [a b c] 27 [f wrong d oscillates e failed] 2 density=1,height=9 3 18 false\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	fromLog := report(t, on(saved(t, logOf(t, on(dir)))))
	for _, format := range output.Formats() {
		if written(t, r, format) != written(t, fromLog, format) {
			t.Errorf("%s: the log gives another report", format)
		}
	}
}

func TestBaseline(t *testing.T) {
	old := logOf(t, on(fixture.Tree(t, map[string]string{"same": fixture.Grid, "edited": fixture.Grid, "gone": fixture.Grid, "list": fixture.Aunts})))
	now := on(fixture.Tree(t, map[string]string{"same": "title\n" + fixture.Grid, "edited": "L", "new": "L", "list": fixture.Aunts}))
	r := report(t, now, saved(t, old))
	if got := fmt.Sprint(r.Changes); got != "[{edited input changed 26 / 27 1 / 1} {new new  1 / 1} {gone gone 26 / 27 }]" || !r.Succeeded() {
		t.Errorf("got %s", got)
	}
	r = report(t, now, saved(t, strings.Replace(old, `"answer":3,`, `"answer":9,`, 1)))
	if got := r.Changes[1]; got != (Change{Job: "list", Change: AnswerChanged, Before: "2 / 9", After: "2 / 3"}) || r.Succeeded() {
		t.Errorf("got %v", got)
	}
}

func TestShardsAndLaterRecords(t *testing.T) {
	cfg := on(fixture.Tree(t, map[string]string{"s.toml": group["s.toml"]}))
	var logs []string
	for index := range 3 {
		cfg.Shard = record.Shard{Index: index, Count: 3}
		logs = append(logs, logOf(t, cfg))
	}
	failed := strings.ReplaceAll(logs[0], `"status":"ok"`, `"status":"timeout"`)
	if r := report(t, on(saved(t, failed+logs[0]), saved(t, logs[1]), saved(t, logs[2]))); len(r.results()) != 6 || !r.Succeeded() || failed == logs[0] {
		t.Errorf("got %d results, %q", len(r.results()), r.Warnings)
	}
	r := report(t, on(saved(t, logs[0]), saved(t, logs[2][:len(logs[2])-9])))
	if got := strings.Join(r.Warnings, " "); r.Succeeded() || !strings.Contains(got, "was ignored") || !strings.Contains(got, "Shard 1/3 is missing. Shard 2/3 is incomplete") {
		t.Errorf("got %s", got)
	}
}

var hostileNames = []string{"=1+1", "<script>alert(1)<script>", "$(touch x)", "-rf", `"a|b'`, "two\nlines", "\x1b[31mred", "[a](b)"}

// hostileLog has n results under names that would like to be more than text.
func hostileLog(t *testing.T, n int) string {
	t.Helper()
	var log bytes.Buffer
	out := record.NewJSON(&log, record.Style{})
	out.Start(record.Start{})
	for i := range n {
		name := append(hostileNames, "</script><img src=x onerror=\"document.title='owned'\">")[i%(len(hostileNames)+1)]
		part := &record.Part{Answer: new(int64(i * 7919 % n)), Outcome: "settled", Iterations: 1 + i%50}
		job := fmt.Sprint(name, "/", i)
		out.Result(&record.Result{Source: record.Source{Path: job, Job: job, Owner: name, Kind: "seating", Digest: record.HashOf([]byte(job))}, Status: record.OK, Part1: part, Part2: part})
	}
	if out.Summary(record.Summary{Complete: true}); out.Flush() != nil {
		t.Fatal(out.Err())
	}
	return saved(t, log.String())
}

func TestNamesStayText(t *testing.T) {
	r := report(t, on(hostileLog(t, 10)))
	for format, wanted := range map[string][]string{
		"table":    {`two\nlines`, `\x1b[31mred`},
		"csv":      {"\n'=1+1,", "\n'-rf,", `"""a|b'",`, "\"two\nlines\","},
		"markdown": {"| &lt;script&gt;", `| "a\|b' |`, `| \[a\](b) |`, `| two\\nlines |`},
	} {
		out := written(t, r, format)
		for _, want := range wanted {
			if !strings.Contains(out, want) || strings.Contains(out, "\x1b") {
				t.Errorf("%s lacks %q:\n%s", format, want, out)
			}
		}
	}
}

func TestJSONHasEveryFieldOfTheReport(t *testing.T) {
	cfg := on(hostileLog(t, 1500), "../../../inputs/examples", checkLog(t, solverRun("s", "a", record.Pass)))
	r := report(t, cfg, "../../../inputs/examples/north")
	r.Title, r.Examples = "a title", 1
	var read Report
	if err := json.Unmarshal([]byte(written(t, r, "json")), &read); err != nil {
		t.Fatal(err)
	}
	got, gotErr := json.Marshal(&read)
	want, wantErr := json.Marshal(r)
	if !bytes.Equal(got, want) || gotErr != nil || wantErr != nil {
		t.Errorf("the JSON differs; %v, %v", gotErr, wantErr)
	}
}

func TestJSONHasAResultAsTheLogHasIt(t *testing.T) {
	cfg := on(fixture.Tree(t, group))
	var log strings.Builder
	if _, err := pipeline.Write(t.Context(), cfg, record.NewJSON(&log, record.Style{NoTime: true})); err != nil {
		t.Fatal(err)
	}
	got := written(t, report(t, cfg), "json")
	for line := range strings.Lines(log.String()) {
		if strings.Contains(line, `"event":"result"`) && !strings.Contains(got, strings.TrimSpace(line)) {
			t.Errorf("the report lacks %s", line)
		}
	}
	if !strings.Contains(got, `"correct":false`) || strings.Count(got, "\n") != 1 {
		t.Errorf("want one line with a wrong answer, got %s", got)
	}
}

func solverRun(solver, job string, verdict record.Verdict) *record.Check {
	source := record.Source{Path: job, Job: job, Owner: job, Digest: record.HashOf([]byte(job))}
	return &record.Check{Source: source, Solver: solver, Puzzle: "2020/11", Verdict: verdict, Elapsed: time.Millisecond}
}

func checkLog(t *testing.T, checks ...*record.Check) string {
	t.Helper()
	return logFrom(t, "", checks...)
}

// logFrom is of a check that was run in a folder.
func logFrom(t *testing.T, dir string, checks ...*record.Check) string {
	t.Helper()
	var log strings.Builder
	out := record.NewJSON(&log, record.Style{})
	out.Start(record.Start{Dir: dir})
	for _, c := range checks {
		out.Check(c)
	}
	out.Summary(record.Summary{Complete: true})
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	return saved(t, log.String())
}

func FuzzLog(f *testing.F) {
	f.Add(`{"v":1,"event":"start","shard":"1/2"}` + "\n" + `{"v":1,"event":"result","job":"a#b=1","path":"a","kind":"k","status":"ok","params":{"b":1},"mean":[1e308],"part1":{"answer":1}}
{"v":1,"event":"result","job":"c","kind":"k","status":"ok","mean":[-2]}`)
	f.Fuzz(func(t *testing.T, log string) {
		cfg := on(inputs.Stdin)
		cfg.Stdin = strings.NewReader(log)
		r, err := Open(t.Context(), cfg, Options{Baseline: nil})
		if err != nil {
			return
		}
		if table := written(t, r, "table"); strings.ContainsRune(table, '\x1b') {
			t.Fatalf("an escape code reached the terminal: %q", table)
		}
		_ = r.WriteHTML(io.Discard) // figures may overflow, but must not panic
	})
}

func (r *Report) results() []*record.Result { return slices.Collect(r.allResults(record.Decoder{})) }

func checkedPart(expected, got string, by record.Judge) *record.CheckedPart {
	p := &record.CheckedPart{Expected: expected, Got: got, JudgedBy: by, Verdict: record.Wrong}
	switch expected {
	case got:
		p.Verdict = record.Pass
	case "":
		p.Verdict = record.Unconfirmed
	}
	return p
}
