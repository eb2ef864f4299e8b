package sim

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"
)

// Options say how a simulation uses the machine. The zero value chooses the
// bands by the size of the work and may use every processor.
type Options struct {
	// Bands, if positive, forces that many bands.
	Bands int
	// CPUs is the budget to borrow from. The caller holds one of them already.
	CPUs *CPUs
	// Progress, if set, is told now and then how far the simulation has come.
	// total is 0 where the end is not known.
	Progress func(generation, total int64)
}

// A Band is a range of rows, Lo included and Hi not.
type Band struct{ Lo, Hi int }

const (
	// minBandTime is the least work that repays a trip through the barrier.
	minBandTime = 10 * time.Microsecond
	// sliceTime is how much work a band does between looks at the context.
	sliceTime = 2 * time.Millisecond
)

// An Engine runs one simulation's generations in bands. The goroutine that
// calls [Engine.Each] computes the first band; helpers, started when first
// needed and kept until [Engine.Close], compute the others.
type Engine struct {
	ctx      context.Context
	opts     Options
	borrowed int
	round    round
	helpers  []*helper
	done     *gate
	finished uint64 // posts that done has had
	exited   sync.WaitGroup
}

// A round is what the leader publishes to the helpers. No work means: exit.
type round struct {
	work               func(Band)
	rows, bands, slice int
	spin               bool
}

type helper struct {
	start *gate
	err   error
}

// NewEngine returns an engine that stops when ctx does. It must be closed.
func NewEngine(ctx context.Context, opts Options) *Engine {
	if opts.CPUs == nil {
		opts.CPUs = NewCPUs(runtime.GOMAXPROCS(0) - 1)
	}
	return &Engine{ctx: ctx, opts: opts}
}

// Each covers rows 0 to rows-1 with calls of work, concurrently, and returns
// when all have ended. rowTime is a rough cost of one row; it decides how many
// bands are worth while. A long band arrives in several calls.
//
// If the context ends or work panics, some rows are left out and Each says why.
func (e *Engine) Each(rows int, rowTime time.Duration, work func(Band)) error {
	total := time.Duration(rows) * rowTime
	bands := e.staff(rows, total)
	e.round = round{work: work, rows: rows, bands: bands, slice: rows, spin: bands <= e.borrowed+1}
	if total > sliceTime {
		e.round.slice = int(sliceTime/rowTime) + 1
	}
	helpers := e.helpers[:bands-1]
	for _, h := range helpers {
		h.start.post()
	}
	err := e.compute(0)
	if len(helpers) > 0 {
		e.finished += uint64(len(helpers))
		e.done.await(e.finished, e.round.spin)
	}
	for _, h := range helpers {
		if err == nil {
			err = h.err
		}
	}
	return err
}

// Report passes a model's progress on to [Options.Progress].
func (e *Engine) Report(generation, total int64) {
	if e.opts.Progress != nil {
		e.opts.Progress(generation, total)
	}
}

// Close ends the helpers and returns borrowed processors.
func (e *Engine) Close() {
	e.round = round{}
	for _, h := range e.helpers {
		h.start.post()
	}
	e.exited.Wait()
	e.opts.CPUs.Release(e.borrowed)
	e.helpers, e.borrowed = nil, 0
}

// staff settles the number of bands for the next round and has a helper ready for each.
func (e *Engine) staff(rows int, total time.Duration) int {
	wanted := e.opts.Bands
	if wanted <= 0 {
		wanted = int(total / minBandTime)
	}
	wanted = max(1, min(wanted, rows))

	cpus := e.opts.CPUs
	switch spare := e.borrowed - (wanted - 1); {
	case spare > 0:
		cpus.Release(spare)
		e.borrowed -= spare
	case e.borrowed > 0 && cpus.waiting.Load() > 0:
		cpus.Release(1)
		e.borrowed--
	case spare < 0:
		e.borrowed += cpus.Borrow(-spare)
	}
	if e.opts.Bands <= 0 {
		wanted = e.borrowed + 1
	}
	for len(e.helpers) < wanted-1 {
		e.hire()
	}
	return wanted
}

func (e *Engine) hire() {
	if e.done == nil {
		e.done = newGate()
	}
	h := &helper{start: newGate()}
	e.helpers = append(e.helpers, h)
	band := len(e.helpers)
	e.exited.Go(func() {
		for turn, spin := uint64(1), false; ; turn++ {
			h.start.await(turn, spin)
			if e.round.work == nil {
				return
			}
			h.err, spin = e.compute(band), e.round.spin
			e.done.post()
		}
	})
}

// compute does one band of the current round. A panic becomes its error, so
// that the band still reaches the barrier.
func (e *Engine) compute(band int) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in band %d: %v", band, cause)
		}
	}()
	r := &e.round
	lo, hi := 0, r.rows
	if r.bands > 1 {
		lo, hi = r.rows*band/r.bands, r.rows*(band+1)/r.bands
	}
	for ; lo < hi && e.ctx.Err() == nil; lo += r.slice {
		r.work(Band{lo, min(lo+r.slice, hi)})
	}
	return e.ctx.Err()
}
