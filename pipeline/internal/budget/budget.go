// Package budget shares a run's processors, memory and time among its jobs.
//
// Deadlock is ruled out by one rule: a job that waits for memory holds no
// processor and no memory. If it needs more than is free, it lets go of all that
// it has, waits, and starts again. Only a job that reads a pipe cannot start
// again; see [Account.Pin].
package budget

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/sim"
)

// Limits are what a run may use.
type Limits struct {
	CPUs    int
	Bands   int           // forced on every simulation; 0 lets each choose
	Memory  int64         // bytes for all jobs at once; 0 means no limit
	Timeout time.Duration // for one job; 0 means none
	Reclaim func()        // if set, makes the memory that a job has stopped using ready for reuse
}

// A Budget is shared by all workers of a run. Each draws on it through an [Account].
type Budget struct {
	limits Limits
	cpus   *sim.CPUs
	memory *pool
}

// New returns a budget of which nothing is in use.
func New(limits Limits) *Budget {
	return &Budget{limits: limits, cpus: sim.NewCPUs(limits.CPUs), memory: newPool(limits.Memory)}
}

// A TimeoutError ends a job that has used up its time.
type TimeoutError struct{ After time.Duration }

func (e TimeoutError) Error() string { return fmt.Sprintf("timed out after %s", e.After) }

// Is makes it the standard error for a deadline.
func (TimeoutError) Is(target error) bool { return target == context.DeadlineExceeded }

// PastMemory is the error for something that needs more than the limit on memory.
func PastMemory(what string, need, limit int64) error {
	needed, allowed := humanize.IBytes(uint64(need)), humanize.IBytes(uint64(limit))
	err := fmt.Errorf("%s needs at least %s, which is past the limit on memory of %s", what, needed, allowed)
	if needed == allowed {
		err = fmt.Errorf("%s has grown past the limit on memory of %s", what, allowed)
	}
	return &kind.LimitError{Limit: kind.MaxMemory, Err: err}
}

// WithLimit returns err with a [kind.LimitError] in it, if it is about a limit.
func WithLimit(err error) error {
	_, named := errors.AsType[*kind.LimitError](err)
	switch {
	case named:
	case errors.Is(err, inputs.ErrTooLarge):
		return &kind.LimitError{Limit: kind.MaxFileSize, Err: err}
	case errors.Is(err, sim.ErrTooLarge):
		return &kind.LimitError{Limit: kind.MaxCells, Err: err}
	}
	return err
}

// IsLimit reports whether err is about a limit, and so says nothing about the input.
func IsLimit(err error) bool {
	_, named := errors.AsType[*kind.LimitError](WithLimit(err))
	return named || errors.Is(err, errStartAgain)
}
