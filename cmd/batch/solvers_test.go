//go:build linux

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Each solver has one of the habits of real ones, and is given the flags for it.
func TestHabitsOfRealSolvers(t *testing.T) {
	const count = `awk '{ n += length } END { print n, n }'` // right for one row of at most three seats
	for _, c := range []struct{ habit, setup, flags, want string }{
		{"breaks on a final newline", `echo 'n=$(wc -c); echo $n $n' > s`, `--no-final-newline --solver 'sh s'`, `"ok":2,`},
		{"takes the text as an argument", `echo 'echo ${#1} ${#1}' > s`, `--no-final-newline --solver 'sh s {text}'`, `"ok":2,`},
		{"opens a file beside its source", `mkdir d; echo L > d/input.txt; cat > d/s <<'END'` + "\n" + count + ` "$(dirname "$0")/input.txt"` + "\nEND",
			`--dir d --input-name input.txt --solver 'sh ./s'; cat d/input.txt`, "\"ok\":2,\"errors\":0"},
		{"the same, without the flags", `echo 'echo 2 2' > s`, `--solver 'sh s'`, "gave the same answers for different inputs"},
		{"has a link for its input", `mkdir d; echo L > own; ln -s ../own d/in; ln -s ../own d/other`,
			`--dir d --input-name in --solver 'echo x > other; n=$(($(wc -c < in) - 1)); echo $n $n' > log; cat own; tail -n 1 log`, "L\n{\"level\":\"info\",\"v\":1,\"event\":\"summary\",\"ok\":2,"},
		{"compiles the input in", `mkdir d; echo L > d/in; printf '#define L "1 1"\n#define LL "2 2"\n#define LLL "3 3"\nint puts(const char *);\nint main() { puts(\n#include "in"\n); }' > d/a.c`,
			`--dir d --input-name in --solver 'cc a.c && ./a.out'; ls d | tr '\n' ' '`, `"ok":2,`},
		{"needs a second file", `mkdir d; echo 1 > d/one`, `--dir d --solver 'n=$(($(wc -c) - $(cat one))); echo "Day 11.1 $n"; echo "Problem 2: $n"'`, `"ok":2,`},
		{"prints a sentence with other numbers", ``, `--solver 'echo "Part 1 gave 2 with threshold: 4"' --part 1`, `"verdict":"unclear","reason":"part 1 may be \"2\" or \"4\"; use --answer REGEX to pick out the answers"`},
		{"prints to standard error", ``, `--solver 'echo 2 2 >&2'`, "only to standard error"},
		{"asserts its author's answers", ``, `--solver 'echo "thread main panicked at a.rs:1:1:
left: 2" >&2; seq 999 | sed "s/^/  at frame /" >&2; exit 101'`, "exit status 101: thread main panicked at a.rs:1:1: left: 2"},
		{"waits for Enter", ``, `--solver 'cat {} > /dev/null; read -r x || { echo "EOFError: no line" >&2; exit 1; }'`, "exit status 1: EOFError: no line"},
		{"has a clock of its own", ``, `--repeat 3 --time 'took (\S+)' --solver 'echo 2 took 1.5; echo 2 took 0.25'`, `"reported_us":1750`},
		{"answers by chance", ``, `--repeat 2 --solver 'echo 2 $$'`, "in one run and"},
		{"leaves a child behind", ``, `--timeout 1s --solver 'echo 2 2; sleep 0.7; sleep 5 &' --include a`, `"verdict":"pass"`},
		{"has no input with an answer", `rm in/*; printf '.LL.\nLLLL\nLLLL\n.LL.' > in/a`, `--solver true 2>&1; echo $?`, "has both an answer and a solver.\n1\n"},
		{"fails on a grid without L", `rm in/*; printf '##.#\n#..#' > in/a`, `--kind seating --shrink small --solver 'echo 99 99' > log; wc -c < small/shrunk-seating.txt`, "2\n"},
	} {
		if _, err := exec.LookPath("cc"); err != nil && strings.Contains(c.flags, "cc a.c") {
			continue
		}
		out, _ := shell(t, t.TempDir(), "mkdir in; echo LL > in/a; echo LLL > in/b\n"+c.setup+"\nbatch check in "+c.flags)
		if !strings.Contains(out, c.want) {
			t.Errorf("a solver that %s: want %s in %s", c.habit, c.want, out)
		}
	}
}

func TestNothingOfASolverIsLeft(t *testing.T) {
	// The child is known by its argument, which no other process has.
	const prelude = `mkdir tmp; export TMPDIR=$PWD/tmp TIME=20.$$; echo L > a
		echo $TIME > pattern; runs() { grep -qszxFf pattern /proc/[0-9]*/cmdline; }
		await() { for i in $(seq 500); do eval "$1" && return; sleep .01; done; false; }
		`
	for name, script := range map[string]string{
		"at a timeout":     `batch check $FLAG --timeout 1s --solver 'timeout 99 sleep $TIME; true' a > log & await runs && echo started; wait`,
		"at its end":       `batch check $FLAG --solver 'timeout 99 sleep $TIME > /dev/null 2>&1 & sleep 1' a > log & await runs && echo started; wait`,
		"if we are killed": `batch check $FLAG --solver 'timeout 99 sleep $TIME; true' a > log & await runs && echo started; kill -9 $!`,
	} {
		for _, flag := range []string{"", "--unconfined"} {
			t.Run(name+flag, func(t *testing.T) {
				t.Parallel()
				script := "exec 2> /dev/null; FLAG=" + flag + "\n" + prelude + script + `; await '! runs && [ -z "$(ls tmp)" ]' && echo gone`
				if out, _ := shell(t, t.TempDir(), script); out != "started\ngone\n" {
					t.Errorf("got %q", out)
				}
			})
		}
	}
}

func TestAMatrixKilledAgainAndAgainEndsTheSame(t *testing.T) {
	kills := 12
	if testing.Short() {
		kills = 4
	}
	dir := t.TempDir()
	setup := fmt.Sprintf(`mkdir in; for i in $(seq %d); do echo $i > in/$i.txt; done
		printf 'inputs = "in/{owner}.txt"\n' > s.toml
		for add in 0 00 000 '$((n %% 3))' '$((n %% 2))'; do
			printf '[[solver]]\nrun = """read -r n; echo $((n + %%s)) $((n * 2)); sleep 0.002"""\n' "$add" >> s.toml
		done
		batch check --solvers s.toml -o whole`, 6*kills)
	shell(t, dir, setup)
	random := rand.New(rand.NewPCG(12, 12))
	count := func(event string) int64 {
		log, _ := os.ReadFile(filepath.Join(dir, "log")) // at first there is none
		return int64(bytes.Count(log, []byte(`"event":"`+event+`"`)))
	}
	runs := func() int64 { return count("run") + count("check") }
	interrupted := 0
	for range kills {
		cmd := exec.CommandContext(t.Context(), "batch", "check", "-j", "2", "--solvers", "s.toml", "-o", "log", "--resume")
		cmd.Dir = dir
		enough, latest := runs()+1+random.Int64N(20), time.Now().Add(5*time.Second)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for runs() < enough && time.Now().Before(latest) {
			time.Sleep(time.Millisecond)
		}
		_ = cmd.Process.Kill()
		if statusOf(cmd.Wait()) < 0 {
			interrupted++
		}
	}
	const matrix = "batch compare --format csv --section matrix "
	out, _ := shell(t, dir, "batch check --solvers s.toml -o log --resume 2> /dev/null; "+matrix+"log | sort > got; "+matrix+"whole | sort | diff - got")
	if got := readFile(t, filepath.Join(dir, "got")); out != "" || !strings.Contains(got, "wrong") || !strings.Contains(got, "pass") {
		t.Errorf("got %s%s", out, got)
	}
	// No run that had reached the log is made again.
	again := max(count("run"), count("check")) - int64(5*6*kills)
	if t.Logf("%d of %d kills hit; %d runs were logged again", interrupted, kills, again); interrupted < kills/2 || again > 0 {
		t.Fail()
	}
}
