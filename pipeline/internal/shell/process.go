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

	"github.com/puzzlebatch/batch/pipeline/internal/awake"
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
	Value    func(placeholder string) string
	Dir      string
	Env      []string
	Spawn    Spawner
	Stdin    string // a file; empty for none
	Timeout  time.Duration
	Memory   int64    // bytes for all of its processes; 0 for no limit. See CanLimitMemory
	Observer Observer // nil unless the command's system calls are seen
}

// An Observer sees a command's system calls.
type Observer interface {
	// Delay is for how long in all the command has been held up by us. That is not its time.
	Delay() time.Duration
	// Lifetime is its own time from its first call to the latest exit of a process, or 0.
	Lifetime() time.Duration
	// Peak is the most bytes that any process has held, of those that have ended by themselves.
	Peak() int64
	// Find looks for a binary as the shell would. It is empty if that is better left to the shell.
	Find(name string) (path string)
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
	inShell := c.prepare(values, attr)
	run, err := launch.execute(ctx, attr, func() (*process, error) {
		if program, argv := c.withoutShell(&launch); program != "" {
			attr.Env = append(attr.Env, "PWD="+launch.Dir)
			if p, err := launch.startDirectly(program, argv, attr); err == nil { // or else the shell says why not
				return p, nil
			}
		}
		if launch.Observer != nil {
			return launch.startDirectly(inShell[0], inShell, attr)
		}
		return launch.startApart(inShell, attr)
	})
	c.noteMissing(&run, &launch)
	return run, err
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
	delayed time.Duration // before that
	ownPeak bool          // the shell's peak memory is known to hold none of ours
}

func (launch *Launch) startDirectly(program string, argv []string, attr *os.ProcAttr) (p *process, err error) {
	p = &process{delayed: launch.delay(), started: awake.Now()}
	p.shell, err = launch.Spawn(program, argv, attr)
	p.leader = p.shell
	return p, err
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

func (launch *Launch) delay() time.Duration {
	if launch.Observer == nil {
		return 0
	}
	return launch.Observer.Delay()
}

// peakOf reports whether the peak is known to be the command's own. Linux counts the size of the process that forks into that of its child.
func (launch *Launch) peakOf(p *process, state *os.ProcessState) (bytes int64, isOwn bool) {
	const aboveOurs = 64 << 20
	bytes = peakBytes(state)
	if launch.Observer != nil && bytes < aboveOurs && launch.Observer.Peak() > 0 {
		return launch.Observer.Peak(), true
	}
	return bytes, p.ownPeak || launch.Observer != nil && bytes >= aboveOurs
}

// execute runs a process, and leaves nothing of what that has started. Its error is ours, or the context's.
func (launch *Launch) execute(ctx context.Context, attr *os.ProcAttr, start func() (*process, error)) (run Execution, err error) {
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
	p, err := start()
	_ = errors.Join(stdout.writeEnd.Close(), stderr.writeEnd.Close())    // the process has its own
	if errors.Is(err, syscall.E2BIG) || errors.Is(err, syscall.EINVAL) { // {text} is too long, or has a zero byte
		return Execution{Err: fmt.Errorf("it cannot be started: %w", err)}, context.Cause(ctx)
	}
	if err != nil {
		return run, fmt.Errorf("starting a solver: %w", err)
	}
	release := p.contain()
	defer func() { run.CPU = max(run.CPU, release()) }()
	running, ended := context.WithCancel(limited)
	ownTime := func() time.Duration { return awake.Since(p.started) - (launch.delay() - p.delayed) }
	awake.Limit(running, launch.Timeout, ownTime, func() { stop(ErrTimeout) })
	defer awake.Follow(p.suspend)()
	if memory > 0 && CanLimitMemory {
		var watcher sync.WaitGroup
		watcher.Go(func() { p.limitMemory(limited, memory, stop) })
		defer watcher.Wait()
		defer stop(nil)
	}
	whenKilled := make(chan Execution, 1) // the shell's usage lacks the children that die with it
	stopKilling := context.AfterFunc(limited, func() {
		whenKilled <- Execution{PeakBytes: sessionMemory(p.leader.Pid, memory), CPU: sessionCPU(p.leader.Pid)}
		p.killAll(true)
	})
	state, err := p.shell.Wait()
	run.Elapsed = max(ownTime(), time.Microsecond)
	if launch.Observer != nil && err == nil && state.Exited() { // which leaves out starting it, and our waking up
		run.Elapsed = min(run.Elapsed, cmp.Or(launch.Observer.Lifetime(), run.Elapsed))
	}
	ended()
	if !stopKilling() {
		used := <-whenKilled
		run.PeakBytes, run.CPU = used.PeakBytes, used.CPU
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

	peak, isOwn := launch.peakOf(p, state)
	if isOwn || run.PeakBytes == 0 {
		run.PeakBytes = max(run.PeakBytes, peak)
	}
	if memory > 0 && isOwn && run.PeakBytes > memory {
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
	run.CPU = max(run.CPU, state.UserTime()+state.SystemTime())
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
