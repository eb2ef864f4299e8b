package shell

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

const megabyte = 1 << 20

func runLine(t *testing.T, line string, launch Launch) Execution {
	t.Helper()
	c, err := Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	if launch.Timeout == 0 {
		launch.Timeout = 20 * time.Second
	}
	launch.Env, launch.Spawn = os.Environ(), os.StartProcess
	run, err := c.Run(t.Context(), launch)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func needAdoption(t *testing.T) {
	t.Helper()
	if _, err := isSubreaper(); err != nil {
		t.Skip("without a subreaper there is no launcher, and a peak includes our own size:", err)
	}
}

// touch fills a buffer and ends at once.
func touch(megabytes int) string {
	return fmt.Sprintf("dd if=/dev/zero bs=%dM count=1 2>/dev/null", megabytes)
}

// hold keeps a buffer, because nobody reads it.
func hold(megabytes int, seconds string) string { return touch(megabytes) + " | sleep " + seconds }

func TestPeakIsTheSolversOwn(t *testing.T) {
	needAdoption(t)
	for _, size := range []int{1, 100} {
		peak := int(runLine(t, touch(size)+" >/dev/null", Launch{}).PeakBytes / megabyte)
		if peak < size || peak > size+3 {
			t.Errorf("a buffer of %d MB has a peak of %d MB", size, peak)
		}
	}
	if still, _ := isSubreaper(); still {
		t.Error("we are still a subreaper")
	}
}

func TestMemoryLimit(t *testing.T) {
	const limit = 50 * megabyte
	for name, test := range map[string]struct {
		line string
		want error
	}{
		"under":         {hold(30, "0.2"), nil},
		"over":          {hold(60, "60"), ErrOutOfMemory},
		"over together": {hold(30, "60") + " & " + hold(30, "60"), ErrOutOfMemory},
		"shared pages":  {"x=$(printf %8000000s); for i in 1 2 3 4 5 6 7 8; do (sleep 0.2; :) & done; wait", nil},
	} {
		t.Run(name, func(t *testing.T) {
			if run := runLine(t, test.line, Launch{Memory: limit}); !errors.Is(run.Err, test.want) {
				t.Errorf("got %v with a peak of %d, want %v", run.Err, run.PeakBytes, test.want)
			}
		})
	}
}

func TestMemoryLimitOfAShortRun(t *testing.T) {
	needAdoption(t)
	if run := runLine(t, touch(4)+" >/dev/null", Launch{Memory: 4 * megabyte}); !errors.Is(run.Err, ErrOutOfMemory) {
		t.Errorf("got %v with a peak of %d", run.Err, run.PeakBytes)
	}
}

func TestLauncherChangesNothing(t *testing.T) {
	needAdoption(t)
	for line, want := range map[string]string{
		"cat; exit 3":             "in, exit status 3",
		"kill -TERM $$":           ", signal: terminated",
		"[ -e /dev/fd/3 ] || cat": "in, <nil>",
	} {
		run := runLine(t, line, Launch{Stdin: filepath.Join(fixture.Tree(t, map[string]string{"stdin": "in"}), "stdin")})
		if got := fmt.Sprintf("%s%s, %v", run.Stdout, run.Stderr, run.Err); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestTimeoutEndsAShellThatLeftItsSession(t *testing.T) {
	needAdoption(t)
	run := runLine(t, "echo $$; exec setsid sleep 60", Launch{Timeout: 300 * time.Millisecond})
	pid, err := strconv.Atoi(strings.TrimSpace(run.Stdout))
	if err != nil || !errors.Is(run.Err, ErrTimeout) || run.Elapsed > 30*time.Second || syscall.Kill(pid, 0) == nil {
		t.Errorf("got %+v", run)
	}
}

func BenchmarkTrivialRun(b *testing.B) {
	c, err := Parse("cat /dev/null")
	if err != nil {
		b.Fatal(err)
	}
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if run, err := c.Run(b.Context(), Launch{Spawn: os.StartProcess, Timeout: time.Minute}); err != nil || run.Err != nil {
				b.Error(err, run.Err)
			}
		}
	})
}
