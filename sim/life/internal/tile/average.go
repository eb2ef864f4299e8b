package tile

import (
	"math/big"
	"math/bits"
	"slices"
	"sync/atomic"
	"time"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

// Averages are means over every generation from one to the last.
type Averages struct{ Population, Activity float64 }

// An averager sums up a run's generations. It counts only the tiles that a step computes.
type averager struct {
	from, last           int64
	population, activity big.Int // a long cycle can take these past 64 bits
	term, times          big.Int

	counting  bool
	alive     [2]int64     // in the latest even and the latest odd generation
	changed   int64        // the activity of the present generation
	twoBefore []grid.Block // of the tiles in the step
}

// AverageFrom makes the run sum up its generations. Call it before the run advances.
// Escaped gliders then stay on the board, to be counted.
func (r *Run) AverageFrom(generation int64) {
	r.averager = &averager{from: generation, last: r.last}
	if generation == 0 {
		r.averager.add(1, r.board.Population(), 0)
	}
}

// step is [Board.Step], adding the new generation to the sums if it belongs there.
func (a *averager) step(engine *sim.Engine, b *Board) error {
	if a == nil || b.Generation+1 < a.from {
		return b.Step(engine)
	}
	err := a.countStep(engine, b)
	a.add(1, a.alive[b.Generation%2], a.changed)
	return err
}

func (a *averager) countStep(engine *sim.Engine, b *Board) error {
	const copyTime, countTime = 15 * time.Nanosecond, 25 * time.Nanosecond
	a.startCounting(b)
	tiles, stored := b.active, len(b.now)
	if len(b.edits) > 0 && b.edits[0].Generation == b.Generation+1 {
		tiles = b.inRowOrder(func(int32) bool { return true }) // a click may hit a tile that sleeps
	}
	if more := len(tiles) - cap(a.twoBefore); more > 0 {
		had := cap(a.twoBefore)
		a.twoBefore = slices.Grow(a.twoBefore[:had], more)
		if err := engine.Reserve(int64(cap(a.twoBefore)-had) * grid.Area / 8); err != nil {
			return err
		}
	}
	twoBefore := a.twoBefore[:len(tiles)]
	err := engine.Each(len(tiles), copyTime, func(band sim.Band) {
		for i := band.Lo; i < band.Hi; i++ {
			twoBefore[i] = b.next[tiles[i]]
		}
	})
	if err == nil {
		err = b.computeAndEdit(engine)
	}
	if err != nil {
		return err
	}

	var changed, born atomic.Int64
	err = engine.Each(len(tiles), countTime, func(band sim.Band) {
		var bandChanged, bandBorn int
		for i := band.Lo; i < band.Hi; i++ {
			c, n := countChanges(&twoBefore[i], &b.now[tiles[i]])
			bandChanged += c
			bandBorn += n
		}
		changed.Add(int64(bandChanged))
		born.Add(int64(bandBorn))
	})
	if err != nil {
		return err
	}
	for tile := stored; tile < len(b.now); tile++ { // clicks have added these
		changed.Add(b.now[tile].Count())
		born.Add(b.now[tile].Count())
	}
	a.changed = changed.Load()
	died := a.changed - born.Load()
	a.alive[b.Generation%2] += born.Load() - died
	return b.scheduleAfterEdits(engine)
}

// startCounting counts the two generations that the board holds. Later ones follow from their changes.
func (a *averager) startCounting(b *Board) {
	if a.counting {
		return
	}
	a.counting = true
	a.alive[b.Generation%2] = b.Population()
	for tile := 1; tile < len(b.next); tile++ {
		a.alive[(b.Generation+1)%2] += b.next[tile].Count()
	}
}

// countChanges counts the cells that differ, and those of them that are alive now.
var countChanges = countChangesPortable

func countChangesPortable(before, now *grid.Block) (changed, born int) {
	for i, word := range now {
		differs := word ^ before[i]
		changed += bits.OnesCount64(differs)
		born += bits.OnesCount64(differs & word)
	}
	return changed, born
}

// addCycle adds all later generations of a board that has just closed a cycle.
// It steps the board through one more round, unless no tile is active.
func (a *averager) addCycle(engine *sim.Engine, b *Board, period int64) error {
	if a == nil {
		return nil
	}
	a.startCounting(b)
	a.changed = 0
	closedAt := b.Generation
	for i := range min(period, a.last-closedAt) {
		if len(b.active) > 0 {
			if err := a.countStep(engine, b); err != nil {
				return err
			}
		}
		generation := closedAt + i + 1
		times := (a.last-generation)/period + 1
		if generation < a.from {
			times -= (a.from-1-generation)/period + 1
		}
		a.add(times, a.alive[generation%2], a.changed)
	}
	return nil
}

func (a *averager) add(times, population, activity int64) {
	var count big.Int
	a.times.SetInt64(times)
	a.population.Add(&a.population, a.term.Mul(&a.times, count.SetInt64(population)))
	a.activity.Add(&a.activity, a.term.Mul(&a.times, count.SetInt64(activity)))
}

// Averages is nil unless [Run.AverageFrom] was called. The run must have ended.
func (r *Run) Averages() *Averages {
	a := r.averager
	if a == nil {
		return nil
	}
	generations := new(big.Int).SetUint64(uint64(a.last-a.from) + 1)
	population, _ := new(big.Rat).SetFrac(&a.population, generations).Float64()
	activity, _ := new(big.Rat).SetFrac(&a.activity, generations).Float64()
	return &Averages{population, activity}
}
