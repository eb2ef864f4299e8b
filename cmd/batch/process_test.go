//go:build linux

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func shell(t *testing.T, dir, script string) (output string, status int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), statusOf(err)
}

// resultLines returns a log's results in sorted order, having checked that every line is JSON.
func resultLines(t *testing.T, path string) (results []string) {
	t.Helper()
	for line := range strings.Lines(readFile(t, path)) {
		if !json.Valid([]byte(line)) {
			t.Fatalf("not JSON: %q", line)
		}
		if strings.Contains(line, `"event":"result"`) {
			results = append(results, line)
		}
	}
	slices.Sort(results)
	return results
}

// killAndResume solves the directory "in" into "log", and is killed so many times on the way.
// The log "whole" tells it how far there is to go. It returns how many kills hit a running process.
func killAndResume(t *testing.T, dir string, kills int) int {
	t.Helper()
	size := func(name string) int64 {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return info.Size()
		}
		return 0
	}
	random, interrupted := rand.New(rand.NewPCG(9, 9)), 0
	for range kills {
		cmd := exec.CommandContext(t.Context(), "batch", "--no-time", "-o", "log", "--resume", "in")
		cmd.Dir = dir
		// Most kills come once the log has grown by a random amount; some come while it is being read.
		grown, latest := size("log")+random.Int64N(size("whole")/int64(2*kills)), time.Now().Add(time.Minute)
		if random.IntN(5) == 0 {
			latest = time.Now().Add(time.Duration(random.IntN(30)) * time.Millisecond)
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- cmd.Wait() }()
		for len(ended) == 0 && size("log") < grown && time.Now().Before(latest) {
			time.Sleep(100 * time.Microsecond)
		}
		if _ = cmd.Process.Kill(); <-ended != nil {
			interrupted++
		}
	}
	if out, status := shell(t, dir, "batch --no-time -o log --resume in"); status != 0 || interrupted == 0 {
		t.Fatalf("%d kills hit; the last run said %s", interrupted, out)
	}
	return interrupted
}

func TestKilledAgainAndAgainItLosesNothing(t *testing.T) {
	files, kills := 8000, 50
	if testing.Short() {
		files, kills = 400, 5
	}
	dir := t.TempDir()
	setup := fmt.Sprintf(`batch gen seating --width 12 --height 12 --count %d --out in && batch gen aunts --aunts 20 --count %[1]d --out in &&
		printf 'model = "life"\nwidth = 64\nheight = 64\n[birth]\n2 = 1\n[sweep]\nseed = { from = 1, to = %d }' > in/m.toml &&
		batch --no-time -o whole in`, files/2, files/20)
	if out, status := shell(t, dir, setup); status != 0 {
		t.Fatal(out)
	}
	interrupted := killAndResume(t, dir, kills)
	got, want := resultLines(t, filepath.Join(dir, "log")), resultLines(t, filepath.Join(dir, "whole"))
	if t.Logf("%d of %d kills hit a running process", interrupted, kills); !slices.Equal(got, want) || len(want) != files+files/20 {
		t.Errorf("%d results, want the undisturbed run's %d", len(got), len(want))
	}
}

func TestASignalEndsTheRunWithASummary(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, `echo LL > a; printf 'model = "life"\nbirth.2 = 5\ngenerations = 1_000_000_000_000' > b`)
	for signal, want := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		cmd := exec.CommandContext(t.Context(), "batch", "-j", "3", "a", "b", "-")
		cmd.Dir = dir
		_, stdinErr := cmd.StdinPipe() // it stays open and silent
		stdout, err := cmd.StdoutPipe()
		if err = errors.Join(err, stdinErr, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		var lines []string
		for in := bufio.NewScanner(stdout); in.Scan(); {
			if lines = append(lines, in.Text()); len(lines) == 2 {
				_ = cmd.Process.Signal(signal)
			}
		}
		if status := statusOf(cmd.Wait()); status != want || len(lines) != 3 || !strings.Contains(lines[2], `"ok":1,"errors":0`) || !strings.Contains(lines[2], `"complete":false`) {
			t.Errorf("%v: exit code %d, output %q", signal, status, lines)
		}
	}
}

func TestOutputThatFails(t *testing.T) {
	dir := t.TempDir()
	shell(t, dir, `printf 'model = "life"\ngenerations = 1\n[sweep]\nseed = { from = 1, to = 9_000_000 }' > s; batch gen aunts --aunts 9 --count 300 --out lists`)
	for script, want := range map[string]string{
		"batch s > /dev/full; echo $?":                                                  "batch: write /dev/stdout: no space left on device\n2\n",
		"batch s -o /dev/full; echo $?":                                                 "batch: write /dev/full: no space left on device\n2\n",
		"trap '' XFSZ; ulimit -f 20; batch s -o log; echo $?":                           "batch: write log: file too large\n2\n",
		"(batch s; echo $? >&2) | head -n 2 > /dev/null":                                "141\n",
		"(batch check --solver 'sleep .01' lists; echo $? >&2) | head -n 2 > /dev/null": "141\n",
	} {
		if got, _ := shell(t, dir, script); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestOddFilesNeitherHangNorVanish(t *testing.T) {
	dir := t.TempDir()
	out, status := shell(t, dir, `mkdir -p in/2020/11 in/.git && cd in && echo LL > .git/a && echo LL > "$(printf 'caf\351')" &&
		mkfifo pipe && ln -s /dev/zero device && ln -s . loop && ln -s self self && ln -s nowhere 2020/11/input && ln -s caf* link &&
		truncate -s 100G sparse && yes LLLL | head -c 99999 > huge && truncate -s 100G huge && batch -v . > log`)
	log := readFile(t, filepath.Join(dir, "in", "log"))
	if err := validateLog(t, log); err != nil || status != 1 {
		t.Fatalf("exit code %d, %s, %v", status, out, err)
	}
	for _, want := range []string{
		`"path_base64":"Y2Fm6Q=="`, "a dangling symbolic link", "past the limit of 512 MiB (see --max-file-size)",
		`"ok":2,"errors":2,"timeouts":0,"skipped":5,`,
	} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %s:\n%s", want, log)
		}
	}
	for script, want := range map[string]string{
		"yes LLLL | batch --max-file-size 9MB -":        "past the limit",
		"batch - < /dev/zero":                           "not a seating grid",
		"(sleep .2; echo LL > in/pipe) & batch in/pipe": `"status":"ok"`,
	} {
		if got, _ := shell(t, dir, script); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", script, got)
		}
	}
}

func TestSuspendingSuspendsTheSolversAndTheClocks(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const script = `echo 1 > day1.txt; printf 'model = "life"\nbirth.2 = 5\ngenerations = 1_000_000_000_000' > board
		batch check --unconfined --inputs day1.txt --timeout 3s --solver 'touch begun; sleep 1; touch ended; echo 5' & check=$!
		until [ -e begun ]; do sleep 0.01; done
		batch --timeout 2s board > ran & run=$!
		until [ -s ran ]; do sleep 0.01; done
		kill -TSTP $check $run; sleep 3.1
		[ -e ended ] || echo asleep
		kill -CONT $check $run; sleep 0.2
		grep -q timeout ran || echo running
		wait`
	output, _ := shell(t, dir, script)
	for _, want := range []string{"asleep", "running", `"verdict":"unconfirmed"`} {
		if !strings.Contains(output, want) {
			t.Errorf("no %s in %s", want, output)
		}
	}
}
