//go:build unix

package check

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func Example() {
	var cfg pipeline.Config
	cfg.Paths = []string{"../../../inputs/examples/north/2015"}
	summary, err := Write(context.Background(), cfg, Options{Solvers: []string{"echo 283 261"}}, record.NewJSON(io.Discard, record.Style{}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary)
	// Output: 1 ok
}

// TestMain lets this binary stand in for someone's seating solver.
func TestMain(m *testing.M) {
	fault := os.Getenv("SOLVER_FAULT")
	if fault == "" {
		os.Exit(m.Run())
	}
	data, _ := io.ReadAll(os.Stdin)
	rows, sight := bytes.Fields(data), 1000
	width := len(rows[0])
	switch fault {
	case "square":
		width = min(width, len(rows))
		rows = rows[:width]
	case "sight":
		sight = 5
	}
	fmt.Printf("Part 1: %d\nPart 2: %d\n", occupied(rows, width, 1, 4), occupied(rows, width, sight, 5))
}

func occupied(now [][]byte, width, sight, crowd int) (count int) {
	for step, changed := 0, true; changed && step < 300; step++ {
		next := make([][]byte, len(now))
		changed, count = false, 0
		for y := range now {
			next[y] = bytes.Clone(now[y][:width])
			for x, cell := range next[y] {
				seen := 0
				for d := range 9 {
					for k := 1; k <= sight && d != 4; k++ {
						x, y := x+k*(d%3-1), y+k*(d/3-1)
						if x < 0 || y < 0 || x >= width || y >= len(now) || now[y][x] == 'L' {
							break
						}
						if now[y][x] == '#' {
							seen++
							break
						}
					}
				}
				if cell == 'L' && seen == 0 || cell == '#' && seen >= crowd {
					next[y][x], changed = 'L'+'#'-cell, true
				}
			}
			count += bytes.Count(next[y], []byte{'#'})
		}
		now = next
	}
	return count
}

// collector keeps the checks of a run.
type collector struct {
	record.Writer
	checks []*record.Check
}

func (c *collector) Check(check *record.Check) { c.checks = append(c.checks, check) }

func checks(t *testing.T, dir string, opts Options) []*record.Check {
	t.Helper()
	cfg := pipeline.Config{Ordered: true}
	cfg.Paths = []string{dir}
	out := &collector{Writer: record.NewJSON(io.Discard, record.Style{})}
	if _, err := Write(t.Context(), cfg, opts, out); err != nil || len(out.checks) == 0 {
		t.Fatalf("%+v: %d checks, %v", opts, len(out.checks), err)
	}
	return out.checks
}

func TestVerdicts(t *testing.T) {
	const crlf = "title\r\nL.\r\n.L\r\n"
	dir := fixture.Tree(t, map[string]string{"$(touch x) '\"\n-rf": crlf, "solve.sh": "cat in/day11 >&2; echo 2 2"})
	t.Chdir(dir)
	for _, c := range []struct {
		opts    Options
		verdict record.Verdict
		stderr  string
	}{
		{Options{Solvers: []string{"cat >&2; echo 2 2"}}, record.Pass, "L.\n.L\n"},
		{Options{Solvers: []string{"cat >&2; echo 2 2"}, Raw: true}, record.Pass, crlf},
		{Options{Solvers: []string{`cat {} "{}" '{}' - >&2; echo 2 2`}}, record.Pass, strings.Repeat("L.\n.L\n", 3)},
		{Options{Solvers: []string{"sh solve.sh"}, InputName: "in/day11"}, record.Pass, "L.\n.L\n"},
		{Options{Solvers: []string{"sleep 100 & echo 2 2"}}, record.Pass, ""},
		{Options{Solvers: []string{"echo 2 3"}}, record.Wrong, ""},
		{Options{Solvers: []string{"echo 2 3"}, Part: 1}, record.Pass, ""},
		{Options{Solvers: []string{"true"}}, record.Wrong, ""},
		{Options{Solvers: []string{"echo 2 2; echo oops >&2; exit 3"}}, record.Crash, "oops\n"},
		{Options{Solvers: []string{"kill -9 $$"}}, record.Crash, ""},
		{Options{Solvers: []string{"exec yes 2 2>/dev/null"}}, record.Crash, ""},
		{Options{Solvers: []string{"sleep 100"}, Timeout: 50 * time.Millisecond}, record.TimedOut, ""},
	} {
		if got := checks(t, dir, c.opts)[0]; got.Verdict != c.verdict || got.Stderr != c.stderr {
			t.Errorf("%+v: got %+v", c.opts, got)
		}
	}
	if got := checks(t, fixture.Tree(t, map[string]string{"a": fixture.Octagon}), Options{Solvers: []string{"touch x"}})[0]; got.Verdict != record.NoAnswer {
		t.Errorf("an input without an answer: %+v", got)
	}
	if _, err := os.Stat("x"); err == nil {
		t.Error("something ran that should not have")
	}
}

func TestTimeoutEndsTheWholeGroup(t *testing.T) {
	// The pipe reaches its end only when every process that holds it open has gone.
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	said := make(chan []byte, 1)
	go func() {
		data, _ := os.ReadFile(pipe)
		said <- data
	}()
	solver := fmt.Sprintf("(trap '' TERM; echo started; sleep 20; echo survived) > '%s' & wait", pipe)
	checks(t, fixture.Tree(t, map[string]string{"a": "L"}), Options{Solvers: []string{solver}, Timeout: time.Second, Unconfined: true})
	if got := string(<-said); got != "started\n" {
		t.Errorf("the solver's child said %q", got)
	}
}

func TestFaultySolversAreCaughtAndShrunk(t *testing.T) {
	if testing.Short() {
		t.Skip("runs a solver hundreds of times")
	}
	self := func(fault string) string { return fmt.Sprintf("SOLVER_FAULT=%s '%s'", fault, os.Args[0]) }
	for _, c := range []struct {
		kind, solver string
		most         int // cells, or aunts
	}{{"seating", self("square"), 150}, {"seating", self("sight"), 150}, {"aunts", "awk -f ../../../docs/zero.awk", 3}} {
		dir, small := fixture.Tree(t, map[string]string{"input.txt": readExample(t, c.kind)}), t.TempDir()
		found := checks(t, dir, Options{Solvers: []string{c.solver}, Shrink: small})
		if len(found) != 2 || found[0].Verdict != record.Wrong || found[1].Shrunk != found[0].Path {
			t.Fatalf("%s: got %+v", c.solver, found)
		}
		text, err := os.ReadFile(found[1].Path)
		size := bytes.Count(text, []byte{'\n'})
		if c.kind == "seating" {
			size = len(text) - size
			if correct := checks(t, dir, Options{Solvers: []string{self("none")}}); correct[0].Verdict != record.Pass {
				t.Errorf("a correct solver: %+v", correct[0])
			}
		}
		if t.Logf("%s: %d\n%s", strings.Fields(c.solver)[0], size, text); err != nil || size > c.most || checks(t, small, Options{Solvers: []string{c.solver}})[0].Verdict != record.Wrong {
			t.Errorf("%s: too large, or it does not fail; %v", c.solver, err)
		}
	}
}

func TestRealOutputs(t *testing.T) {
	_, rows := fixture.Shared(t, "outputs")
	data := readExample(t, "seating") // 2447 and 2200
	for _, row := range rows {
		dir := fixture.Tree(t, map[string]string{"in": data, "said": strings.ReplaceAll(row["output"], `\n`, "\n")})
		got := checks(t, filepath.Join(dir, "in"), Options{Solvers: []string{"cat said"}, Dir: dir})[0]
		wantVerdict(t, got, row["verdict"], row["output"])
	}
}

func readExample(t *testing.T, kind string) string {
	t.Helper()
	data, err := os.ReadFile("../../../inputs/examples/north/" + map[string]string{"seating": "2020/day11.txt", "aunts": "2015/day16.txt"}[kind])
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
