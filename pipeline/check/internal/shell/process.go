package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"
)

const (
	maxOutput = 16 << 20 // on each of the solver's two streams
	// straggleTime is how long a solver's children may keep its output open after it has ended.
	straggleTime = 500 * time.Millisecond
	// memoryInterval is how often a solver with a limit on memory is measured.
	memoryInterval = 10 * time.Millisecond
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

// A Spawner starts a child of this process, as [os.StartProcess] does.
type Spawner func(program string, argv []string, attr *os.ProcAttr) (*os.Process, error)

// A Launch says how a command is run.
type Launch struct {
	Value   func(placeholder string) string
	Dir     string
	Env     []string
	Spawn   Spawner
	Stdin   string // a file; empty for none
	Timeout time.Duration
	// Delay, if set, tells for how long in all the command has been held up by us. That is not its time.
	Delay  func() time.Duration
	Memory int64 // bytes for all of its processes; 0 for no limit. See CanLimitMemory
}

// Run returns an error only if the fault is ours, or the context has ended.
func (c *Command) Run(ctx context.Context, launch Launch) (Execution, error) {
	values := make([]string, len(c.names))
	for i, name := range c.names {
		values[i] = launch.Value(name)
	}
	stdin, err := os.Open(cmp.Or(launch.Stdin, os.DevNull))
	if err != nil {
		return Execution{}, err
	}
	defer stdin.Close()
	attr := &os.ProcAttr{Dir: launch.Dir, Env: launch.Env, Files: []*os.File{stdin}}
	return launch.execute(ctx, c.prepare(values, attr), attr)
}

// WasFound is false if the exit code is the shell's way of saying that it could not run the command.
func WasFound(exitCode *int) bool {
	return exitCode == nil || !slices.Contains(cannotRun, *exitCode)
}

// A process is a command that has started.
type process struct {
	leader  *os.Process // of the session
	shell   *os.Process // runs the command line; the leader, unless that is a launcher
	started time.Time
	ownPeak bool // the shell's peak memory is known to hold none of ours
}

func startDirectly(spawn Spawner, argv []string, attr *os.ProcAttr) (*process, error) {
	started := time.Now()
	shell, err := spawn(argv[0], argv, attr)
	return &process{leader: shell, shell: shell, started: started}, err
}

// limitMemory stops a process that is over the limit twice in a row.
// Once is not enough: between vfork and exec, a child shows its parent's memory as its own.
func (p *process) limitMemory(ctx context.Context, limit int64, stop func(error)) {
	wasOver := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(memoryInterval):
		}
		over := sessionMemory(p.leader.Pid, limit) > limit
		if over && wasOver {
			stop(ErrOutOfMemory)
		}
		wasOver = over
	}
}

// limitTime stops a process once it has had its time, unless ctx ends before.
func limitTime(ctx context.Context, limit time.Duration, used func() time.Duration, stop func(error)) {
	left := limit - used()
	if left <= 0 {
		stop(ErrTimeout)
		return
	}
	timer := time.AfterFunc(max(left, time.Millisecond), func() {
		if ctx.Err() == nil {
			limitTime(ctx, limit, used, stop)
		}
	})
	context.AfterFunc(ctx, func() { timer.Stop() })
}

func (launch *Launch) delay() time.Duration {
	if launch.Delay == nil {
		return 0
	}
	return launch.Delay()
}

// execute runs a process, and leaves nothing of what that has started. Its error is ours, or the context's.
func (launch *Launch) execute(ctx context.Context, argv []string, attr *os.ProcAttr) (run Execution, err error) {
	memory := launch.Memory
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

	attr.Files = append(attr.Files, stdout.writeEnd, stderr.writeEnd)
	p, err := start(launch.Spawn, argv, attr)
	_ = errors.Join(stdout.writeEnd.Close(), stderr.writeEnd.Close())    // the process has its own
	if errors.Is(err, syscall.E2BIG) || errors.Is(err, syscall.EINVAL) { // {text} is too long, or has a zero byte
		return Execution{Err: fmt.Errorf("it cannot be started: %w", err)}, context.Cause(ctx)
	}
	if err != nil {
		return run, fmt.Errorf("starting a solver: %w", err)
	}
	delayed := launch.delay()
	running, ended := context.WithCancel(limited)
	ownTime := func() time.Duration { return time.Since(p.started) - (launch.delay() - delayed) }
	limitTime(running, launch.Timeout, ownTime, stop)
	if memory > 0 && CanLimitMemory {
		var watcher sync.WaitGroup
		watcher.Go(func() { p.limitMemory(limited, memory, stop) })
		defer watcher.Wait()
		defer stop(nil)
	}
	sizeWhenKilled := make(chan int64, 1) // the shell's usage lacks the children that die with it
	stopKilling := context.AfterFunc(limited, func() {
		sizeWhenKilled <- sessionMemory(p.leader.Pid, memory)
		p.killAll(true)
	})
	state, err := p.shell.Wait()
	run.Elapsed = max(ownTime(), time.Microsecond)
	ended()
	if !stopKilling() {
		run.PeakBytes = <-sizeWhenKilled
	}

	giveUp := time.AfterFunc(straggleTime, func() {
		stdout.close()
		stderr.close()
	})
	if limited.Err() != nil {
		p.killAll(false)
	}
	readers.Wait()
	giveUp.Stop()
	p.killAll(false)
	if p.leader != p.shell {
		_, _ = p.leader.Wait() // only to release the launcher
	}
	if err != nil {
		return run, err
	}

	run.PeakBytes = max(run.PeakBytes, peakBytes(state))
	if memory > 0 && p.ownPeak && run.PeakBytes > memory {
		stop(ErrOutOfMemory)
	}
	run.conclude(state, context.Cause(limited))
	run.Stderr = stderr.String()
	if !errors.Is(run.Err, ErrFlood) {
		run.Stdout = stdout.String()
	}
	return run, context.Cause(ctx)
}

func (run *Execution) conclude(state *os.ProcessState, stopped error) {
	run.CPU = state.UserTime() + state.SystemTime()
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
