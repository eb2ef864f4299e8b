//go:build unix

package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A watched is a running Watch of one solver's file.
type watched struct {
	record.Writer
	t        *testing.T
	verdicts chan *record.Check
	mistakes chan error
}

// seesReads is false where a change to any file of the project has every run done again.
var seesReads atomic.Bool

func (w *watched) Start(s record.Start) { seesReads.Store(s.Confinement == record.FullyConfined) }

func (w *watched) Check(c *record.Check) { w.verdicts <- c }

// save is as editors do it: a new file takes the old one's name.
func (w *watched) save(name, content string) {
	w.t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name+"~", []byte(content), 0o600), os.Rename(name+"~", name)); err != nil {
		w.t.Fatal(err)
	}
}

func (w *watched) await(job, answer string) *record.Check {
	w.t.Helper()
	for deadline := time.After(20 * time.Second); ; {
		select {
		case c := <-w.verdicts:
			if c.Job == job && c.Parts[0] != nil && c.Parts[0].Got == answer {
				return c
			}
		case <-deadline:
			w.t.Fatalf("no run on %s gave %s", job, answer)
		}
	}
}

func TestWatch(t *testing.T) {
	const solvers = "inputs = 'in/{owner}/day{day}.txt'\n[[solver]]\nfiles = 'day{day}.sh'\nrun = 'sh {file}'\n"
	temporary := t.TempDir()
	t.Chdir(fixture.Tree(t, map[string]string{"solvers.toml": solvers, "day1.sh": "cat", "in/al/day1.txt": "1"}))
	t.Setenv("TMPDIR", temporary)
	w := &watched{record.NewJSON(io.Discard, record.Style{}), t, make(chan *record.Check, 1000), make(chan error, 1000)}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		ended <- Watch(ctx, pipeline.Config{}, Options{File: "solvers.toml"}, w, func(_ record.Summary, err error) {
			if err != nil && !strings.Contains(err.Error(), "has changed during the check") {
				w.mistakes <- err
			}
		})
	}()
	w.await("al/day1.txt", "1")

	// An input, a new person's folder, and an expected answer.
	w.save("in/al/day1.txt", "2\n")
	w.await("al/day1.txt", "2")
	w.save("in/bo/day1.txt", "3")
	if next := <-w.verdicts; next.Job != "bo/day1.txt" && seesReads.Load() {
		t.Errorf("%s was judged again, though nothing of it had changed", next.Job)
	}
	w.save("in/bo/day1.refout", "4")
	for w.await("bo/day1.txt", "3").Verdict != record.Wrong {
		if seesReads.Load() {
			t.Error("the new answer was not heeded")
		}
	}

	// A mistake in the solvers file does not end it.
	w.save("solvers.toml", "inputs =")
	if err := <-w.mistakes; !strings.Contains(err.Error(), "solvers.toml: line 1") {
		t.Error(err)
	}
	w.save("solvers.toml", solvers)

	// Stale runs are ended: these would outlast the test.
	sleep := fmt.Sprint("1000.", os.Getpid())
	for i := range 30 {
		w.save("day1.sh", fmt.Sprintf("sleep %s & wait # %d", sleep, i))
		time.Sleep(time.Duration(i%10) * 8 * time.Millisecond)
	}
	for runtime.GOOS == "linux" && !isRunning("sleep", sleep) {
		time.Sleep(time.Millisecond)
	}
	w.save("day1.sh", "echo 7")
	w.await("al/day1.txt", "7")
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	if left, err := os.ReadDir(temporary); len(left) > 0 || err != nil {
		t.Errorf("left behind: %v, %v", left, err)
	}
	if isRunning("sleep", sleep) {
		t.Error("a stale run is left")
	}
}

func isRunning(argv ...string) bool {
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	return slices.ContainsFunc(commands, func(path string) bool {
		command, _ := os.ReadFile(path) // it may have ended
		return string(command) == strings.Join(argv, "\x00")+"\x00"
	})
}

// watchCommand starts a Watch of a solver on in/day1.txt, which lasts until the test ends.
func watchCommand(t *testing.T, build, run string) (w *watched, summaries chan record.Summary) {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	w = &watched{Writer: record.NewJSON(io.Discard, record.Style{}), t: t, verdicts: make(chan *record.Check, 1000)}
	summaries = make(chan record.Summary, 1000)
	opts := Options{Solvers: []string{run}, Build: build, Inputs: []string{"in/day{day}.txt"}}
	if _, err := os.Stat("table.csv"); err == nil {
		opts.Expect = "table.csv"
	}
	ended := make(chan error)
	go func() {
		ended <- Watch(t.Context(), pipeline.Config{}, opts, w, func(s record.Summary, _ error) { summaries <- s })
	}()
	t.Cleanup(func() { <-ended })
	return w, summaries
}

func TestWatchSeesNamedFiles(t *testing.T) {
	for name, c := range map[string]struct{ build, run, saved string }{
		"after the output":       {"sort -o {bin} d.sh", "sh {bin}", "d.sh"},
		"with two sources":       {"sort -o {bin} d.sh empty.sh", "sh {bin}", "d.sh"},
		"outside, for the build": {"sort -o {bin} ../other/d.sh", "sh {bin}", "../other/d.sh"},
		"outside, for the run":   {"", "sh ../other/day{day}.sh", "../other/day1.sh"},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{"work/in/day1.txt": "1", "work/empty.sh": "\n", filepath.Join("work", c.saved): "echo 1"}
			t.Chdir(filepath.Join(fixture.Tree(t, files), "work"))
			w, summaries := watchCommand(t, c.build, c.run)
			w.await("day1.txt", "1")
			if hints := (<-summaries).Hints; len(hints) > 0 {
				t.Errorf("hints: %q", hints)
			}
			w.save(c.saved, "echo 2")
			w.await("day1.txt", "2")
		})
	}
}

func TestWatchSeesWhatAReusedRunHasRead(t *testing.T) {
	t.Chdir(fixture.Tree(t, map[string]string{"in/day1.txt": "1", "in/day2.txt": "2", "1.sh": "echo 1", "2.sh": "echo 2"}))
	w, summaries := watchCommand(t, "", "sh {day}.sh")
	<-summaries
	w.save("2.sh", "echo 22")
	w.await("day2.txt", "22")
	<-summaries
	w.save("1.sh", "echo 11")
	w.await("day1.txt", "11")
}

func TestWatchSeesAllThatAVerdictRestsOn(t *testing.T) {
	top := fixture.Tree(t, map[string]string{"work/in/day1.txt": "1", "work/lib/n": "1", "far/d.sh": "cat lib/n", "work/table.csv": "path,part1,part2\nin/day1.txt,23,\n"})
	t.Chdir(filepath.Join(top, "work"))
	if err := os.Symlink("../far/d.sh", "d.sh"); err != nil {
		t.Fatal(err)
	}
	w, _ := watchCommand(t, "", "sh d.sh")
	w.await("day1.txt", "1")

	w.save("../far/d.sh", "echo 2$(cat lib/n)")
	w.await("day1.txt", "21")
	w.save("copy/n", "1")
	if err := errors.Join(os.Rename("lib", "old"), os.Rename("copy", "lib")); err != nil {
		t.Fatal(err)
	}
	w.save("lib/n", "3")
	w.await("day1.txt", "23")
	w.save("table.csv", "path,part1,part2\nin/day1.txt,4,\n")
	if got := w.await("day1.txt", "23"); got.Verdict != record.Wrong {
		t.Errorf("got %s against the new table", got.Verdict)
	}
}
