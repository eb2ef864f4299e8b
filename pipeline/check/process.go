package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/inputs/text"
)

const (
	maxOutput  = 16 << 20 // on each of the solver's two streams
	outputTail = 2 << 10
	// straggleTime is how long a solver's children may keep its output open after it has ended.
	straggleTime = 500 * time.Millisecond
)

var (
	errTimeout = errors.New("timed out")
	errFlood   = fmt.Errorf("printed more than %d MiB", maxOutput>>20)
)

// An execution is how one process went.
type execution struct {
	stdout, stderr string
	exitCode       *int
	elapsed, cpu   time.Duration
	peakBytes      int64
	err            error // the process's own failure
}

// execute runs a process, and leaves nothing of what that has started. Its error is ours, or the context's.
func execute(ctx context.Context, cmd *exec.Cmd, timeout time.Duration) (run execution, err error) {
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var readers sync.WaitGroup
	stdout, err := newCapture(&readers, stop)
	if err != nil {
		return run, err
	}
	defer stdout.close()
	stderr, err := newCapture(&readers, stop)
	if err != nil {
		return run, err
	}
	defer stderr.close()

	cmd.Stdout, cmd.Stderr = stdout.writeEnd, stderr.writeEnd
	started := time.Now()
	err = cmd.Start()
	_ = errors.Join(stdout.writeEnd.Close(), stderr.writeEnd.Close()) // the process has its own
	if err != nil {
		return execution{err: fmt.Errorf("it cannot be started: %w", err)}, context.Cause(ctx)
	}
	deadline := time.AfterFunc(timeout, func() { stop(errTimeout) })
	spare := context.AfterFunc(limited, func() { killAll(cmd.Process, true) })
	_ = cmd.Wait() // the state says more
	run.elapsed = time.Since(started)
	deadline.Stop()
	spare()

	giveUp := time.AfterFunc(straggleTime, func() {
		stdout.close()
		stderr.close()
	})
	if limited.Err() != nil {
		killAll(cmd.Process, false)
	}
	readers.Wait()
	giveUp.Stop()
	killAll(cmd.Process, false)

	run.conclude(cmd.ProcessState, context.Cause(limited))
	run.stderr = stderr.String()
	if !errors.Is(run.err, errFlood) {
		run.stdout = stdout.String()
	}
	return run, context.Cause(ctx)
}

func (run *execution) conclude(state *os.ProcessState, stopped error) {
	run.cpu = state.UserTime() + state.SystemTime()
	run.peakBytes = peakBytes(state)
	run.err = stopped
	if stopped != nil {
		return
	}
	if state.Exited() {
		run.exitCode = new(state.ExitCode())
	}
	if !state.Success() {
		run.err = errors.New(state.String())
	}
}

// A capture reads a stream, and stops the process if the stream has no end.
type capture struct {
	readEnd, writeEnd *os.File
	data              []byte
}

func newCapture(readers *sync.WaitGroup, stop func(error)) (c *capture, err error) {
	c = new(capture)
	c.readEnd, c.writeEnd, err = os.Pipe()
	if err != nil {
		return nil, err
	}
	readers.Go(func() {
		c.data, _ = io.ReadAll(io.LimitReader(c.readEnd, maxOutput+1)) // it fails only when we give up on it
		if len(c.data) > maxOutput {
			stop(errFlood)
		}
	})
	return c, nil
}

func (c *capture) close() { _ = errors.Join(c.readEnd.Close(), c.writeEnd.Close()) }

func (c *capture) String() string { return strings.ToValidUTF8(string(c.data), "\uFFFD") }

// tail does not keep all of a long output alive.
func tail(output string) string {
	return strings.Clone(strings.ToValidUTF8(output[max(0, len(output)-outputTail):], ""))
}

// complaint matches a line that is not indented, as a stack's are, and speaks of a failure; and the next, if it ends in a colon.
var complaint = text.Pattern(`(?im)^(?:\S.*?)?(?:panic|error|exception|fatal|assert|fault|not found|no such file|\.\w+:\d+:\d+: ).*?(?::\n.*)?$`)

// cause picks from what a failing program has printed the line that says why.
func cause(output string) string {
	const sample, longest = 256 << 10, 300
	for _, found := range complaint().FindAllString(stripColor(output[:min(len(output), sample)]), 50) {
		if !strings.Contains(strings.ToLower(found), "warning") {
			return fmt.Sprintf("%.*s", longest, strings.Join(strings.Fields(found), " "))
		}
	}
	return ""
}

// explain is how a process failed, with its own words for why.
func (run *execution) explain() string {
	if why := cause(run.stderr + "\n" + tail(run.stdout)); why != "" && !errors.Is(run.err, errFlood) {
		return run.err.Error() + ": " + why
	}
	return run.err.Error()
}
