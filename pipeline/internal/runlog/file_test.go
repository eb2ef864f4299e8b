package runlog_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func resume(ctx context.Context, dir, path string) (record.Summary, error) {
	file, err := runlog.Open(ctx, path, runlog.Resume)
	if err != nil {
		return record.Summary{}, err
	}
	cfg := pipeline.Config{Resume: file.Index()}
	cfg.Paths = []string{dir}
	summary, err := pipeline.Write(ctx, cfg, record.NewJSON(file, record.Style{NoTime: true}))
	return summary, errors.Join(err, file.Close())
}

func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	for range 2 {
		fmt.Println(resume(context.Background(), "../../../inputs/examples/north", filepath.Join(dir, "log.jsonl")))
	}
	// runlog.Output:
	// 2 ok <nil>
	// 0 ok, 2 resumed <nil>
}

func TestALogCutOffAtAnyByteResumes(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"a": fixture.Grid, "b": fixture.Octagon, "c": "model = 'life'\ngenerations = 1\n[sweep]\nseed = [1, 2]"})
	path := filepath.Join(t.TempDir(), "log")
	resumeFrom := func(start string) (log string, results []string) {
		err := os.WriteFile(path, []byte(start), 0o666)
		summary, resumeErr := resume(t.Context(), dir, path)
		data, readErr := os.ReadFile(path)
		if err = errors.Join(err, resumeErr, readErr); err != nil || summary.OK+summary.Resumed != 4 || summary.Warned != 1 {
			t.Fatalf("from %d bytes: %+v, %v", len(start), summary, err)
		}
		for line := range strings.Lines(string(data)) {
			if !json.Valid([]byte(line)) {
				t.Fatalf("from %d bytes: %s", len(start), line)
			}
			if strings.Contains(line, `"event":"result"`) {
				results = append(results, line)
			}
		}
		return string(data), slices.Sorted(slices.Values(results))
	}
	whole, want := resumeFrom("")
	step := 1
	if testing.Short() {
		step = 17
	}
	for cut := 0; cut <= len(whole); cut += step {
		if _, got := resumeFrom(whole[:cut]); !slices.Equal(got, want) {
			t.Fatalf("from %d bytes: got %q", cut, got)
		}
	}
}

func TestOnlyOurOwnIdleLogIsTouched(t *testing.T) {
	const foreign = `{"level":"info","message":"another program's"}`
	path := filepath.Join(fixture.Tree(t, map[string]string{"log": foreign}), "log")
	for _, mode := range []runlog.Mode{runlog.Create, runlog.Overwrite, runlog.Resume} {
		_, err := runlog.Open(t.Context(), path, mode)
		if data, _ := os.ReadFile(path); !errors.Is(err, runlog.ErrForeign) || string(data) != foreign {
			t.Errorf("mode %d: %v, and the file holds %q", mode, err, data)
		}
	}
	first, err := runlog.Open(t.Context(), path+"2", runlog.Create)
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	if _, err := runlog.Open(t.Context(), path+"2", runlog.Overwrite); !errors.Is(err, runlog.ErrInUse) {
		t.Errorf("a second run: %v", err)
	}
}

func TestWhatAPowerCutHasSpoiltIsDoneAgain(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"a": fixture.Grid})
	path := filepath.Join(t.TempDir(), "log")
	_, err := resume(t.Context(), dir, path)
	data, readErr := os.ReadFile(path)
	if err = errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	lines := strings.SplitAfter(string(data), "\n")
	for name, spoilt := range map[string]string{
		"zeros":       lines[0] + "\x00\x00\x00\n" + lines[1],
		"no line end": lines[0] + strings.TrimSuffix(lines[1], "\n"),
	} {
		err := os.WriteFile(path, []byte(spoilt), 0o666)
		summary, resumeErr := resume(t.Context(), dir, path)
		if err = errors.Join(err, resumeErr); err != nil || summary.OK != 1 {
			t.Errorf("%s: %v, %v", name, summary, err)
		}
	}
}
