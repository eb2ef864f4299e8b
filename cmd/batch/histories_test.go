//go:build linux && (amd64 || arm64)

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const historySolvers = `inputs = "in/{owner}/day{day}.txt"
[[solver]]
files = "people/{name}/day{day}.sh"
run = "K=$K sh {file}"
[[solver]]
name = "built"
build = "cat lib/*.sh built.sh > {bin}"
run = "sh {bin}"
`

// A history is a small group whose files change at random. Each file holds a number, which ends up in some answers.
type history struct {
	t        *testing.T
	random   *rand.Rand
	top      string // above the project
	prefix   []string
	variable int
	steps    []string
}

// historyFiles are formats for that number, by the path from the top.
var historyFiles = map[string]string{
	"g/people/ann/day1.sh": "read n; . ./lib/a.sh; echo $((n + a + %d)) $K",
	"g/people/bo/day1.sh":  "read n; f=fac; sleep 0.02; echo $((n + %d)) $(cat data/${f}tor.csv)",
	"g/people/cy/day1.sh":  "read n; up=..; echo $((n + %d)) $(cat $up/common/k 2> /dev/null || echo 1)",
	"g/people/dee/day1.sh": "p=people/c; echo %d > scratch; sh ${p}y/day1.sh",
	"g/built.sh":           "read n; echo $((n + a + b + %d)) $(cat linked.csv)",
	"g/lib/a.sh":           "a=%d",
	"g/lib/b.sh":           "b=%d",
	"g/data/factor.csv":    "%d",
	"g/data/other.csv":     "%d",
	"common/k":             "%d",
	"far/target.csv":       "%d",
	"g/in/ann/day1.txt":    "1%d",
	"g/in/bo/day1.txt":     "2%d",
	"g/in/ann/day1.refout": "1%d\n1",
	"g/in/bo/day1.refout":  "2%d\n1",
}

func (h *history) path(name string) string { return filepath.Join(h.top, name) }

func (h *history) must(err error) {
	h.t.Helper()
	if err != nil && !os.IsNotExist(err) {
		h.t.Fatal(err)
	}
}

// save replaces a file at once, so that no check sees half of it.
func (h *history) save(name, content string) {
	h.must(os.MkdirAll(filepath.Dir(h.path(name)), 0o777))
	h.must(os.WriteFile(h.path("saved"), []byte(content), 0o666))
	h.must(os.Rename(h.path("saved"), h.path(name)))
}

func (h *history) edit(name string) {
	h.save(name, fmt.Sprintf(historyFiles[name]+"\n", h.random.IntN(3)))
}

// change does one thing that a user might do.
func (h *history) change(names []string) {
	name := names[h.random.IntN(len(names))]
	isLast := name == "g/in/ann/day1.txt" || name == "g/people/ann/day1.sh" // a check needs one of each
	switch kind := h.random.IntN(10); {
	case kind == 0 && !isLast:
		h.must(os.Remove(h.path(name)))
		name = "delete " + name
	case kind == 1:
		h.must(os.Rename(h.path("g/data/factor.csv"), h.path("g/data/aside")))
		h.must(os.Rename(h.path("g/data/other.csv"), h.path("g/data/factor.csv")))
		h.must(os.Rename(h.path("g/data/aside"), h.path("g/data/other.csv")))
		name = "swap the data"
	case kind == 2:
		out, _ := shell(h.t, h.top, "cp -r g/lib copy && mv g/lib old && mv copy g/lib && rm -r old")
		h.edit("g/lib/a.sh")
		name = "replace lib by a copy, and edit it" + out
	case kind == 3:
		before, err := os.ReadFile(h.path(name))
		if h.must(err); err == nil {
			h.edit(name)
			time.Sleep(time.Duration(h.random.IntN(60)) * time.Millisecond)
			h.save(name, string(before))
		}
		name = "stash and pop " + name
	default:
		h.edit(name)
	}
	h.steps = append(h.steps, name)
}

// start runs a check that writes to a file above the project.
func (h *history) start(args ...string) *exec.Cmd {
	words := slices.Concat(h.prefix, []string{"batch", "check", "--solvers", "solvers.toml"}, args)
	cmd := exec.CommandContext(h.t.Context(), words[0], words[1:]...)
	cmd.Dir = h.path("g")
	cmd.Env = append(os.Environ(), fmt.Sprint("K=", h.variable), "XDG_CACHE_HOME="+h.path("cache"))
	h.must(cmd.Start())
	return cmd
}

// An outcome is what a user goes by.
type outcome struct{ verdict, part1, part2 string }

// outcomes has the latest of each run in a log.
func (h *history) outcomes(log string) map[string]outcome {
	data, _ := os.ReadFile(h.path(log)) // a watch may not have written yet
	latest := map[string]outcome{}
	for line := range strings.Lines(string(data)) {
		var r struct {
			Event, Path, Solver, Verdict string
			Part1, Part2                 struct {
				Got string `json:"got_text"`
			}
		}
		if json.Unmarshal([]byte(line), &r) == nil && r.Event == "check" {
			latest[r.Solver+" on "+r.Path] = outcome{r.Verdict, r.Part1.Got, r.Part2.Got}
		}
	}
	return latest
}

// differences leave out the runs that a log keeps of solvers and inputs that are gone.
func (h *history) differences(log string, fresh map[string]outcome) (found []string) {
	got := h.outcomes(log)
	for run, want := range fresh {
		if log == "next" && got[run].verdict == "disputed" { // against a baseline, so is an answer that has changed
			want.verdict = "disputed"
		}
		if got[run] != want {
			found = append(found, fmt.Sprintf("%s has %v for %s, but a fresh check %v", log, got[run], run, want))
		}
	}
	return found
}

func (h *history) play(steps int) {
	names := slices.Sorted(maps.Keys(historyFiles))
	for _, name := range names {
		h.edit(name)
	}
	h.save("g/solvers.toml", historySolvers)
	h.must(os.Symlink("../far/target.csv", h.path("g/linked.csv")))
	_ = h.start("-o", "../baseline").Wait()
	watch := h.start("--watch", "-o", "../watched", "--resume")
	stopWatch := func() {
		_ = watch.Process.Signal(os.Interrupt)
		_ = watch.Wait()
	}
	defer stopWatch()

	for range steps {
		switch h.random.IntN(6) {
		case 0:
			h.variable = 1 - h.variable
			h.steps = append(h.steps, "set the variable")
			stopWatch()
			watch = h.start("--watch", "-o", "../watched", "--resume")
		case 1, 2:
			h.change(names)
			running := h.start("-j", "1", "-o", "../resumed", "--resume")
			time.Sleep(time.Duration(h.random.IntN(50)) * time.Millisecond)
			h.change(names)
			h.steps[len(h.steps)-1] += " in mid-run"
			_ = running.Wait()
		default:
			h.change(names)
		}

		// The exit codes are those of the verdicts, which are compared.
		_ = h.start("-o", "../fresh", "--force").Wait()
		_ = h.start("-o", "../resumed", "--resume").Wait()
		_ = h.start("-o", "../next", "--force", "--baseline", "../baseline").Wait()
		fresh := h.outcomes("fresh")
		for deadline := time.Now().Add(10 * time.Second); h.differences("watched", fresh) != nil && time.Now().Before(deadline); {
			time.Sleep(10 * time.Millisecond)
		}
		for _, log := range []string{"resumed", "next", "watched"} {
			if found := h.differences(log, fresh); found != nil || len(fresh) == 0 {
				h.t.Errorf("after\n  %s\n%s", strings.Join(h.steps, "\n  "), strings.Join(found, "\n"))
			}
		}
		if h.t.Failed() {
			return
		}
		h.must(os.Rename(h.path("next"), h.path("baseline")))
	}
}

// BATCH_HISTORIES is a number of seeds, for a longer search.
func TestNoHistoryLeavesAStaleVerdict(t *testing.T) {
	t.Parallel()
	seeds, steps := 2, 12
	if testing.Short() {
		seeds, steps = 1, 6
	}
	_, _ = fmt.Sscan(os.Getenv("BATCH_HISTORIES"), &seeds)
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			h := &history{t: t, random: rand.New(rand.NewPCG(seed, 28)), top: t.TempDir(), variable: 1}
			if seed%2 == 1 {
				h.prefix = []string{"without", "landlock,seccomp"}
			}
			h.play(steps)
		})
	}
}
