package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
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

// An execution is how one run of the solver went.
type execution struct {
	stdout, stderr string
	exitCode       *int
	elapsed        time.Duration
	err            error // the solver's own failure
}

// run gives the solver a copy of the input in a directory of its own, so no
// name of the user's reaches a command line and no solver can spoil an input.
func (c *checker) run(ctx context.Context, input []byte, timeout time.Duration) (run execution, err error) {
	dir, err := os.MkdirTemp("", "batch-check-")
	if err != nil {
		return run, err
	}
	defer os.RemoveAll(dir)
	path, err := filepath.Abs(filepath.Join(dir, cmp.Or(c.InputName, "input.txt")))
	if err == nil {
		err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, input, 0o600))
	}
	if err != nil {
		return run, err
	}

	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer time.AfterFunc(timeout, func() { stop(errTimeout) }).Stop()
	cmd := shellCommand(limited, c.Solver, path, c.InputName)
	if c.InputName != "" {
		cmd.Dir = dir
	}
	if !strings.Contains(c.Solver, placeholder) {
		stdin, err := os.Open(path)
		if err != nil {
			return run, err
		}
		defer stdin.Close()
		cmd.Stdin = stdin
	}
	stdout, stderr := &capture{keep: maxOutput, stop: stop}, &capture{keep: outputTail, stop: stop}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = stdout, stderr, straggleTime
	cmd.Cancel = func() error { return killGroup(cmd) }

	start := time.Now()
	if err := cmd.Start(); err != nil && limited.Err() == nil {
		return run, fmt.Errorf("starting the solver: %w", err)
	} else if err == nil {
		_ = cmd.Wait() // the state below says more
		_ = killGroup(cmd)
	}
	run = execution{stdout: stdout.String(), stderr: stderr.String(), elapsed: time.Since(start), err: context.Cause(limited)}
	if state := cmd.ProcessState; run.err == nil {
		if state.Exited() {
			run.exitCode = new(state.ExitCode())
		}
		if !state.Success() {
			run.err = errors.New(state.String())
		}
	}
	if errors.Is(run.err, errFlood) {
		run.stdout = ""
	}
	return run, context.Cause(ctx)
}

const placeholder = "{}"

// A capture keeps the end of a stream, and stops the solver if the stream has none.
type capture struct {
	keep, total int
	data        []byte
	stop        func(error)
}

func (c *capture) Write(p []byte) (int, error) {
	c.total += len(p)
	if c.total > maxOutput {
		c.stop(errFlood)
		return 0, errFlood
	}
	c.data = append(c.data, p...)
	if len(c.data) > c.keep {
		c.data = c.data[:copy(c.data, c.data[len(c.data)-c.keep:])]
	}
	return len(p), nil
}

func (c *capture) String() string { return strings.ToValidUTF8(string(c.data), "\uFFFD") }
