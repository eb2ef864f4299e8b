package budget

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"runtime"
	"strings"
	"time"

	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/sim"
)

const (
	// smallJob is the memory that a job may use without asking the pool, and the step in which it asks.
	smallJob = 1 << 20
	// worthReclaiming is the least memory whose reuse repays a call of [Limits.Reclaim].
	worthReclaiming = 8 << 20
)

var errStartAgain = errors.New("the job must start again with more memory")

// An Account is what one worker holds of a [Budget]. It is the [kind.Budget] of the job in hand.
type Account struct {
	budget   *Budget
	options  sim.Options
	holdsCPU bool

	ctx     context.Context // the job's, which ends a wait
	clock   clock
	used    int64 // bytes that the job has declared
	shared  int64 // of those, the ones that outlive it
	share   int64 // bytes taken from the pool
	wanted  int64 // if not 0, the share with which the job must start again
	pinned  bool
	reached int64 // generation
}

var _ kind.Budget = (*Account)(nil)

// NewAccount returns an account for one goroutine. progress may be nil.
func (b *Budget) NewAccount(progress func(generation, total int64)) *Account {
	a := &Account{budget: b}
	a.options = sim.Options{Bands: b.limits.Bands, CPUs: b.cpus, Reserve: a.Hold, Room: a.room}
	a.options.Progress = func(generation, total int64) {
		a.reached = max(a.reached, generation)
		if progress != nil {
			progress(generation, total)
		}
	}
	return a
}

// Do runs one job on a processor and under the clock, as often as it takes to
// get enough memory. A panic is the job's error. The account keeps the
// processor for the next job, until [Account.Rest].
func (a *Account) Do(ctx context.Context, job func(context.Context) error) (elapsed time.Duration, err error) {
	a.reached = 0
	for {
		elapsed, err = a.attempt(ctx, elapsed, job)
		wanted := a.wanted
		a.releaseMemory()
		if wanted == 0 {
			return elapsed, err
		}
		a.Rest()
		if err := a.budget.memory.take(ctx, 0, wanted); err != nil {
			return 0, err
		}
		a.share = wanted
	}
}

func (a *Account) attempt(ctx context.Context, used time.Duration, job func(context.Context) error) (elapsed time.Duration, err error) {
	a.takeCPU()
	a.ctx = a.clock.start(ctx, a.budget.limits.Timeout, used)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v%s", cause, panicPlace())
		}
		if err != nil && a.ctx.Err() != nil {
			err = context.Cause(a.ctx)
		}
		elapsed = a.clock.stop()
	}()
	return 0, job(a.ctx)
}

// panicPlace is for a deferred function. It names the first caller below the runtime's own.
func panicPlace() string {
	var callers [16]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf(" (at %s:%d)", path.Base(frame.File), frame.Line)
		}
	}
	return ""
}

func (a *Account) takeCPU() {
	if !a.holdsCPU {
		a.budget.cpus.Acquire()
		a.holdsCPU = true
	}
}

// Rest leaves the processor to other jobs and their bands.
func (a *Account) Rest() {
	if a.holdsCPU {
		a.budget.cpus.Release(1)
		a.holdsCPU = false
	}
}

// Borrow takes up to n idle processors, until release is called.
func (a *Account) Borrow(n int) (got int, release func()) {
	got = a.budget.cpus.Borrow(n)
	return got, func() { a.budget.cpus.Release(got) }
}

// Sim lets a simulation use the account.
func (a *Account) Sim() sim.Options { return a.options }

// Pin says that the job in hand cannot start again. It then waits with what it
// holds, and fails only if other such jobs hold what it needs.
func (a *Account) Pin() { a.pinned = true }

// Held is how many bytes the job in hand has declared.
func (a *Account) Held() int64 { return a.used }

// Reached is the furthest generation that the latest job has reported.
func (a *Account) Reached() int64 { return a.reached }

func (a *Account) room() int64 { return cmp.Or(a.budget.limits.Memory, math.MaxInt64) - a.used }

// Hold asks for so many more bytes.
func (a *Account) Hold(bytes int64) error {
	need := a.used + bytes
	if a.wanted > 0 {
		return errStartAgain
	}
	if a.budget.limits.Memory > 0 && need > max(a.share, smallJob) {
		if err := a.growShare(need); err != nil {
			return err
		}
	}
	a.used = need
	return nil
}

// Share says that so many of the bytes that the job holds are its sweep's, and are no garbage when it ends.
func (a *Account) Share(bytes int64) { a.shared = bytes }

func (a *Account) growShare(need int64) error {
	limit := a.budget.limits.Memory
	if need > limit {
		return PastMemory("the job", need, limit)
	}
	share := min((need+smallJob-1)/smallJob*smallJob, limit)
	if a.budget.memory.tryTake(a.share, share-a.share) {
		a.share = share
		return nil
	}
	if a.share > 0 && !a.pinned {
		a.wanted = min(max(share, 2*a.share), limit) // doubling keeps the new starts few
		return errStartAgain
	}
	err := a.waitFor(share)
	if errors.Is(err, errPinned) {
		return &kind.LimitError{Limit: kind.MaxMemory, Err: err}
	}
	return err
}

func (a *Account) waitFor(share int64) error {
	resume := a.clock.pause()
	defer resume()
	a.Rest()
	defer a.takeCPU()
	if err := a.budget.memory.take(a.ctx, a.share, share-a.share); err != nil {
		return err
	}
	a.share = share
	return nil
}

// Drop says that so many of the bytes held are no longer in use. They stay in the job's share.
func (a *Account) Drop(bytes int64) {
	a.used = max(0, a.used-bytes)
	a.reclaim(bytes)
}

func (a *Account) reclaim(bytes int64) {
	if reclaim := a.budget.limits.Reclaim; reclaim != nil && bytes >= worthReclaiming {
		reclaim()
	}
}

func (a *Account) releaseMemory() {
	a.reclaim(a.share - a.shared)
	if a.share > 0 {
		a.budget.memory.put(a.share)
	}
	a.used, a.shared, a.share, a.wanted = 0, 0, 0, 0
	a.pinned = false
}
