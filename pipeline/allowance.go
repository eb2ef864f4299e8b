package pipeline

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlebatch/batch/sim"
)

const (
	// smallJob is the memory that a job may use without asking.
	smallJob = 1 << 20
	// collectAfter is the share whose return is worth a garbage collection, so
	// that the next job reuses the memory instead of adding to it.
	collectAfter = 16 << 20
)

var (
	errTimeout  = errors.New("timed out")
	errNoMemory = errors.New("past the limit on memory")
)

func pastMemory(limit int64) error {
	return fmt.Errorf("%w of %s", errNoMemory, humanize.IBytes(uint64(limit)))
}

// An allowance is what one worker holds of the run's processors, memory and time.
// To rule out deadlock, it never waits for memory while it holds memory or a processor.
type allowance struct {
	*run
	holdsCPU bool
	share    int64

	jobStarted time.Time // moved on by any wait for memory
	deadline   *time.Timer
}

func (a *allowance) takeCPU() {
	if !a.holdsCPU {
		a.cpus.Acquire()
		a.holdsCPU = true
	}
}

func (a *allowance) yieldCPU() {
	if a.holdsCPU {
		a.cpus.Release(1)
		a.holdsCPU = false
	}
}

// simOptions let a simulation borrow idle processors for its bands.
func (a *allowance) simOptions() sim.Options { return sim.Options{Bands: a.Bands, CPUs: a.cpus} }

// Borrow takes idle processors for a piece of work that is not a simulation.
func (a *allowance) Borrow(n int) (got int, release func()) {
	got = a.cpus.Borrow(n)
	return got, func() { a.cpus.Release(got) }
}

// Reserve admits a large file before it is read. Twice its size covers its
// solving too, as a rule, so the job need not queue a second time.
func (a *allowance) Reserve(ctx context.Context, size int64) error {
	if size > a.MaxMemory {
		return a.admit(ctx, size)
	}
	return a.admit(ctx, min(2*size, a.MaxMemory))
}

// admit waits until the job's share is at least need.
func (a *allowance) admit(ctx context.Context, need int64) error {
	switch {
	case a.memory == nil || need <= max(a.share, smallJob):
		return nil
	case need > a.MaxMemory:
		return fmt.Errorf("the job needs %s, which is %w", humanize.IBytes(uint64(need)), pastMemory(a.MaxMemory))
	case a.memory.TryAcquire(need - a.share):
		a.share = need
		return nil
	}
	a.releaseMemory()
	a.yieldCPU()
	used := time.Since(a.jobStarted)
	paused := a.deadline != nil && a.deadline.Stop()
	err := a.memory.Acquire(ctx, need)
	if err == nil {
		a.share = need
		a.takeCPU()
	}
	if a.jobStarted = time.Now().Add(-used); paused {
		a.deadline.Reset(a.Timeout - used)
	}
	return err
}

func (a *allowance) releaseMemory() {
	if a.share == 0 {
		return
	}
	if a.share >= collectAfter {
		runtime.GC()
	}
	a.memory.Release(a.share)
	a.share = 0
}

// startClock begins a job. Its context ends with errTimeout if it takes too long.
func (a *allowance) startClock(ctx context.Context) (_ context.Context, stop func()) {
	a.jobStarted = time.Now()
	if a.Timeout == 0 {
		return ctx, func() {}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	a.deadline = time.AfterFunc(a.Timeout, func() { cancel(errTimeout) })
	return ctx, func() {
		a.deadline.Stop()
		cancel(nil)
	}
}
