package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"
)

const (
	maxOutput = 16 << 20 // on each of the solver's two streams
	// straggleTime is how long a solver's children may keep its output open after it has ended.
	straggleTime = 500 * time.Millisecond
)

// The reasons for which a process is stopped.
var (
	ErrTimeout     = errors.New("timed out")
	ErrOutOfMemory = errors.New("out of memory")
	ErrFlood       = fmt.Errorf("printed more than %d MiB", maxOutput>>20)
)

// An Execution is how one process went.
type Execution struct {
	Stdout, Stderr string
	ExitCode       *int
	Elapsed, CPU   time.Duration
	PeakBytes      int64
	Err            error // the process's own failure
}

// A Launch says how a command is run.
type Launch struct {
	Value   func(placeholder string) string
	Dir     string
	Env     []string
	Stdin   io.Reader // nil for none
	Timeout time.Duration
	Memory  int64 // bytes for all of its processes; 0 for no limit
}

// Run returns an error only if the fault is ours, or the context has ended.
func (c *Command) Run(ctx context.Context, launch Launch) (Execution, error) {
	values := make([]string, len(c.names))
	for i, name := range c.names {
		values[i] = launch.Value(name)
	}
	cmd := c.prepare(values, launch.Env)
	cmd.Dir = launch.Dir
	cmd.Stdin = launch.Stdin
	return execute(ctx, cmd, launch.Timeout)
}

// WasFound is false if the exit code is the shell's way of saying that it could not run the command.
func WasFound(exitCode *int) bool {
	return exitCode == nil || !slices.Contains(cannotRun, *exitCode)
}

// execute runs a process, and leaves nothing of what that has started. Its error is ours, or the context's.
func execute(ctx context.Context, cmd *exec.Cmd, timeout time.Duration) (run Execution, err error) {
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
		return Execution{Err: fmt.Errorf("it cannot be started: %w", err)}, context.Cause(ctx)
	}
	deadline := time.AfterFunc(timeout, func() { stop(ErrTimeout) })
	stopKilling := context.AfterFunc(limited, func() { killAll(cmd.Process, true) })
	_ = cmd.Wait() // the state says more
	run.Elapsed = time.Since(started)
	deadline.Stop()
	stopKilling()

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
	run.Stderr = stderr.String()
	if !errors.Is(run.Err, ErrFlood) {
		run.Stdout = stdout.String()
	}
	return run, context.Cause(ctx)
}

func (run *Execution) conclude(state *os.ProcessState, stopped error) {
	run.CPU = state.UserTime() + state.SystemTime()
	run.PeakBytes = peakBytes(state)
	run.Err = stopped
	if stopped != nil {
		return
	}
	if state.Exited() {
		run.ExitCode = new(state.ExitCode())
	}
	if !state.Success() {
		run.Err = errors.New(state.String())
	}
}
