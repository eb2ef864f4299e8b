package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func on(paths ...string) Config { return Config{Selection: inputs.Selection{Paths: paths}} }

// byJob runs cfg, and fails if any job comes twice.
func byJob(t *testing.T, cfg Config) map[string]*Result {
	t.Helper()
	results := map[string]*Result{}
	_, err := Run(t.Context(), cfg, func(r *Result) error {
		if results[r.Job] != nil {
			return fmt.Errorf("%s came twice", r.Job)
		}
		results[r.Job] = r
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return results
}

const (
	sweepOf600 = "model = 'life'\nwidth = 20\nheight = 70\ngenerations = 9\n[sweep]\nseed = {from = 1, to = 300}\nbirth.2 = [0, 5]\n"
	endless    = "model = 'unicolor'\ngenerations = 1_000_000_000_000\n"
)

// mixedTree has more files, and more jobs in a sweep, than the ordered window holds.
func mixedTree(t *testing.T) string {
	t.Helper()
	files := map[string]string{"a/sweep.toml": sweepOf600, "m/sweep.toml": sweepOf600, "bad.txt": fixture.Grid + "LL", "notes.md": "hello"}
	for i := range queueLength + 100 {
		files[fmt.Sprintf("%c/%d.txt", 'a'+i%26, i)] = []string{fixture.Grid, fixture.Aunts, fixture.Octagon}[i%3]
	}
	return fixture.Tree(t, files)
}

func TestOrderedOutputIsAlwaysTheSame(t *testing.T) {
	cfg := on(mixedTree(t))
	cfg.Ordered, cfg.Verbose = true, true
	var first []byte
	for _, machine := range [][2]int{{1, 0}, {2, 3}, {5, 1}, {16, 9}} {
		var out bytes.Buffer
		cfg.Workers, cfg.Bands = machine[0], machine[1]
		summary, err := Write(t.Context(), cfg, record.NewJSON(&out, record.Style{NoTime: true}))
		if err != nil || summary.OK != queueLength+100+1200 || summary.Errors != 1 || summary.Skipped != 1 {
			t.Fatalf("got %+v, %v", summary, err)
		}
		if first == nil {
			first = out.Bytes()
		} else if !bytes.Equal(out.Bytes(), first) {
			t.Errorf("%d workers and %d bands give other bytes", cfg.Workers, cfg.Bands)
		}
	}
}

func TestShardsTogetherAreTheWhole(t *testing.T) {
	whole := byJob(t, on(mixedTree(t)))
	for index := range 7 {
		cfg := on(mixedTree(t)) // mounted somewhere else each time
		cfg.Shard = record.Shard{Index: index, Count: 7}
		share := byJob(t, cfg)
		if len(share) < 200 || len(share) > 320 {
			t.Errorf("shard %d has %d jobs", index, len(share))
		}
		for job, r := range share {
			if want := whole[job]; want == nil || r.Fingerprint != want.Fingerprint || r.State != want.State || r.Status != want.Status {
				t.Fatalf("%s: got %+v, want %+v", job, r, want)
			}
			delete(whole, job)
		}
	}
	if len(whole) > 0 {
		t.Errorf("no shard has %q", slices.Collect(maps.Keys(whole)))
	}
}

func TestAFailedVisitOrACancelStopsEverything(t *testing.T) {
	dir := mixedTree(t)
	slow := fixture.Tree(t, map[string]string{"z.toml": endless + "[sweep]\nseed = {from = 1, to = 1_000_000}\n"})
	stop := errors.New("enough")
	for _, ordered := range []bool{false, true} {
		cfg := on(dir, slow)
		cfg.Ordered, cfg.Workers = ordered, 3
		visits := 0
		if _, err := Run(t.Context(), cfg, func(*Result) error { visits++; return stop }); !errors.Is(err, stop) || visits != 1 {
			t.Errorf("after a failed visit: %v, %d visits", err, visits)
		}
		ctx, cancel := context.WithCancelCause(t.Context())
		summary, err := Run(ctx, cfg, func(r *Result) error {
			if cancel(stop); r.Status != record.OK && r.Job != filepath.Base(dir)+"/bad.txt" {
				t.Errorf("a stopped job has a record: %+v", r)
			}
			return nil
		})
		if !errors.Is(err, stop) || summary.Complete || summary.OK == 0 {
			t.Errorf("after a cancel: %v, %+v", err, summary)
		}
	}
}

func TestTimeoutEndsOnlyItsJob(t *testing.T) {
	cfg := on(fixture.Tree(t, map[string]string{"a.toml": endless, "b.txt": fixture.Grid}))
	cfg.Timeout, cfg.Workers = 200*time.Millisecond, 1
	if r := byJob(t, cfg); r["a.toml"].Status != record.Timeout || r["b.txt"].Status != record.OK {
		t.Errorf("got %+v and %+v", r["a.toml"], r["b.txt"])
	}
}

// withProbe adds a kind for files that start with "probe".
func withProbe(cfg Config, open func(context.Context, kind.Input) (kind.Work, error)) Config {
	isProbe := func(_ string, head []byte) bool { return bytes.HasPrefix(head, []byte("probe")) }
	cfg.Kinds = append(DefaultKinds(), &kind.Kind{Name: "probe", Forms: []kind.Form{{MayBe: isProbe, Open: open}}, Figures: []string{"depth"}})
	return cfg
}

// solving opens every probe as a job that takes that memory.
func solving(memory int64, solve func(context.Context, kind.Budget, *Result) error) func(context.Context, kind.Input) (kind.Work, error) {
	return func(_ context.Context, in kind.Input) (kind.Work, error) {
		return &kind.Job{Digest: record.HashOf(in.Text), Memory: memory, Solve: func(ctx context.Context, share kind.Budget, r *Result) (sim.Model, error) {
			return nil, solve(ctx, share, r)
		}}, nil
	}
}

func TestPanicIsThatJobsError(t *testing.T) {
	cfg := on(fixture.Tree(t, map[string]string{"a": "probe", "b": fixture.Grid}))
	r := byJob(t, withProbe(cfg, solving(0, func(context.Context, kind.Budget, *Result) error { panic("boom") })))
	if r["a"].Status != record.Failed || !strings.Contains(r["a"].Error, "boom (at pipeline_test.go:") || r["b"].Status != record.OK {
		t.Errorf("got %+v and %+v", r["a"], r["b"])
	}
}

func TestLargeJobsWaitForMemory(t *testing.T) {
	var running, crowded atomic.Int32
	probe := solving(4<<20, func(context.Context, kind.Budget, *Result) error {
		if running.Add(1) > 2 {
			crowded.Add(1)
		}
		time.Sleep(2 * time.Millisecond)
		running.Add(-1)
		return nil
	})
	files := map[string]string{"never.toml": "model = 'unicolor'\nwidth = 9000\nheight = 9000"}
	for i := range 40 {
		files[strconv.Itoa(i)] = "probe"
	}
	cfg := on(fixture.Tree(t, files))
	cfg.Workers, cfg.MaxMemory = 16, 9<<20
	results := byJob(t, withProbe(cfg, probe))
	if crowded.Load() > 0 || len(results) != 41 || results["7"].Status != record.OK || !strings.Contains(results["never.toml"].Error, "--max-memory") {
		t.Errorf("%d jobs ran over the limit; %d results; %+v", crowded.Load(), len(results), results["never.toml"])
	}
}

func TestAGrowingPatternGetsMoreMemoryOrAnError(t *testing.T) {
	cfg := on(fixture.Tree(t, map[string]string{"blot.rle": "x = 1, y = 1, rule = B12345678/S012345678\no!"}))
	cfg.Kinds = kindsFor(t, 700)
	for limits, want := range map[Limits]string{{MaxMemory: 1 << 30}: "", {MaxMemory: 1 << 20}: "--max-memory", {MaxCells: 1 << 20}: "--max-cells"} {
		cfg.Limits = limits
		r := byJob(t, cfg)["blot.rle"]
		if !strings.Contains(r.Error, want) || want == "" && (r.Status != record.OK || *r.Population != 1401*1401) {
			t.Errorf("%+v: got %+v", limits, r)
		}
	}
}

func TestProgressInsideALongJob(t *testing.T) {
	cfg := on(fixture.Tree(t, map[string]string{"a.toml": endless}))
	cfg.ProgressEvery = time.Millisecond
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	out := &progressWatcher{Writer: record.NewJSON(io.Discard, record.Style{}), seen: func(p record.Progress) {
		if p.Job == "a.toml" && p.Generation > 0 && p.Generations == 1e12 && p.Found == 1 && p.Left > time.Hour {
			cancel()
		}
	}}
	if _, err := Write(ctx, cfg, out); !errors.Is(err, context.Canceled) {
		t.Errorf("no such progress came: %v", err)
	}
}

type progressWatcher struct {
	record.Writer
	seen func(record.Progress)
}

func (w *progressWatcher) Progress(p record.Progress) { w.seen(p) }

// kindsFor are the default kinds, with pattern files run for so many generations.
func kindsFor[N int | int64](tb testing.TB, generations N) []*kind.Kind {
	tb.Helper()
	kinds := DefaultKinds()
	for _, k := range kinds {
		for _, option := range k.Options {
			if option.Name == "generations" && option.Set(tb.Context(), fmt.Sprint(generations)) != nil {
				tb.Fatal("no such number of generations")
			}
		}
	}
	return kinds
}
