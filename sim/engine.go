package sim

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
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
	// Reserve, if set, is asked before a board grows by so many bytes beyond its
	// first estimate. An error from it ends the simulation.
	Reserve func(bytes int64) error
	// Room, if set, says how many more bytes Reserve could grant at most, for work that can make do
	// with less. Such work also gives bytes back, by reserving a negative number.
	Room func() int64
}

// A Band is a range of rows, Lo included and Hi not.
type Band struct{ Lo, Hi int }

const (
	// minBandTime is the least work that repays a trip through the barrier.
	minBandTime = 10 * time.Microsecond
	// A band is done in slices: about slicesPerBand of them, but none shorter or longer than these.
	minSliceTime, maxSliceTime = 4 * time.Microsecond, 2 * time.Millisecond
	slicesPerBand              = 16
)

// An Engine runs one simulation's generations in bands. The goroutine that
// calls [Engine.Each] computes the first band; helpers, started when first
// needed and kept until [Engine.Close], compute the others.
type Engine struct {
	ctx      context.Context
	opts     Options
	borrowed int   // processors
	growth   int64 // bytes that Options.Reserve has granted
	round    round
	helpers  []*helper
	done     *gate
	finished uint64 // posts that done has had
	exited   sync.WaitGroup
	cursor   cursor // of the first band
}

// A round is what the leader publishes to the helpers. No work means: exit.
type round struct {
	work               func(Band)
	rows, bands, slice int
	spin               bool
}

type helper struct {
	start  *gate
	cursor cursor
	err    error
}

// A cursor is the next row of a band that nobody has claimed.
type cursor struct {
	_ [64]byte // keeps it off other cache lines
	atomic.Int64
	_ [64]byte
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
// bands are worth while. A band arrives in several calls.
//
// If the context ends or work panics, some rows are left out and Each says why.
func (e *Engine) Each(rows int, rowTime time.Duration, work func(Band)) error {
	total := time.Duration(rows) * rowTime
	bands := e.chooseBands(rows, total)
	for len(e.helpers) < bands-1 {
		e.startHelper()
	}
	e.round = round{
		work:  work,
		rows:  rows,
		bands: bands,
		slice: sliceRows(rows, bands, rowTime),
		spin:  bands <= e.borrowed+1, // only if every band has a processor
	}
	helpers := e.helpers[:bands-1]
	for i, h := range helpers {
		h.cursor.Store(int64(rows * (i + 1) / bands))
	}
	e.cursor.Store(0)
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

// sliceRows is how many rows are claimed at a time.
func sliceRows(rows, bands int, rowTime time.Duration) int {
	total := time.Duration(rows) * rowTime
	switch {
	case bands > 1 && total > 0:
		even := total / time.Duration(bands*slicesPerBand)
		return int(min(max(even, minSliceTime), maxSliceTime)/rowTime) + 1
	case total > maxSliceTime:
		return int(maxSliceTime/rowTime) + 1
	}
	return rows
}

// Reserve asks [Options.Reserve] for so many more bytes.
func (e *Engine) Reserve(bytes int64) error {
	if e.opts.Reserve == nil {
		return nil
	}
	return e.opts.Reserve(bytes)
}

// Room is that of [Options.Room].
func (e *Engine) Room() int64 {
	if e.opts.Room == nil {
		return math.MaxInt64
	}
	return e.opts.Room()
}

// Release gives back bytes that were granted.
func (e *Engine) Release(bytes int64) {
	if e.opts.Room != nil {
		_ = e.Reserve(-bytes) // any refusal will be met again
	}
}

// Grow asks [Options.Reserve] to let a board stand at extra bytes above its first estimate.
func (e *Engine) Grow(extra int64) error {
	if extra <= e.growth {
		return nil
	}
	if err := e.Reserve(extra - e.growth); err != nil {
		return err
	}
	e.growth = extra
	return nil
}

// Err is not nil once the context has ended, for long work outside [Engine.Each].
func (e *Engine) Err() error { return e.ctx.Err() }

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
	e.helpers = nil
	e.borrowed = 0
}

// chooseBands settles the number of bands for the next round.
func (e *Engine) chooseBands(rows int, total time.Duration) int {
	if e.opts.Bands > 0 {
		forced := max(1, min(e.opts.Bands, rows))
		e.borrowTowards(forced - 1)
		return forced
	}
	useful := max(1, min(int(total/minBandTime), rows))
	e.borrowTowards(useful - 1)
	return e.borrowed + 1
}

// borrowTowards takes or returns processors so as to have n, but gives way to a job that waits for one.
func (e *Engine) borrowTowards(n int) {
	cpus := e.opts.CPUs
	switch {
	case e.borrowed > n:
		cpus.Release(e.borrowed - n)
		e.borrowed = n
	case e.borrowed > 0 && cpus.waiting.Load() > 0:
		cpus.Release(1)
		e.borrowed--
	case e.borrowed < n:
		e.borrowed += cpus.Borrow(n - e.borrowed)
	}
}

func (e *Engine) startHelper() {
	if e.done == nil {
		e.done = newGate()
	}
	h := &helper{start: newGate()}
	e.helpers = append(e.helpers, h)
	band := len(e.helpers)
	e.exited.Go(func() {
		spin := false
		for turn := uint64(1); ; turn++ {
			h.start.await(turn, spin)
			if e.round.work == nil {
				return
			}
			h.err = e.compute(band)
			spin = e.round.spin // once done is posted, the leader may change the round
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
	// Processors are not equally fast, so a band that is done helps to finish the
	// one above it. Most rows still stay with one goroutine, and in its cache.
	e.finish(band)
	if e.round.bands > 1 {
		e.finish((band + e.round.bands - 1) % e.round.bands)
	}
	return e.ctx.Err()
}

// finish computes the unclaimed slices of a band, looking at the context between them.
func (e *Engine) finish(band int) {
	r := &e.round
	next := &e.cursor
	if band > 0 {
		next = &e.helpers[band-1].cursor
	}
	end := r.rows
	if band < r.bands-1 {
		end = r.rows * (band + 1) / r.bands
	}
	for int(next.Load()) < end && e.ctx.Err() == nil {
		hi := int(next.Add(int64(r.slice)))
		if lo := hi - r.slice; lo < end {
			r.work(Band{lo, min(hi, end)})
		}
	}
}
