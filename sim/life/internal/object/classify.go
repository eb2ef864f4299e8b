// Package object finds out what a Life pattern becomes.
package object

import (
	"errors"
	"image"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/tile"
)

// The classes, which life.Class explains.
const (
	StillLife  = "still-life"
	Oscillator = "oscillator"
	Spaceship  = "spaceship"
	Stabilises = "stabilises"
	Grows      = "grows"
)

// A Finding says what a pattern is. It is zero if nothing was found.
type Finding struct {
	Class                    string
	Period, Lifespan, Growth int64
	Shift                    image.Point
	Spaceships               int
	Future                   *Future // of a pattern that stabilises
	Predicted                int64   // the last generation's population, if the growth that was seen goes on
}

const (
	// maxWork and maxWatched bound the search in a run that only HashLife could finish.
	maxWork    = 1 << 28
	maxWatched = 1 << 23
	// growthWindow is how long steady growth is watched.
	growthWindow = 1 << 14
	// overshoot lets the population show that the last generation was stable.
	overshoot = 64
)

// Classify looks at the generations up to last, and a little beyond. Unless exhaustive is set, steady growth ends the search.
func Classify(engine *sim.Engine, c tile.Config, last int64, exhaustive bool) (Finding, error) {
	b, err := tile.New(engine, c)
	if err != nil {
		return Finding{}, unlessTooLarge(err)
	}
	w := &watcher{board: b, config: c, engine: engine, populations: []int64{b.Population()}}
	if w.populations[0] == 0 {
		return Finding{}, nil
	}
	if w.populations[0] <= MaxCells {
		w.start = b.Cells()
	}
	for attempt := 0; ; {
		end := min(last, maxWatched) + overshoot
		w.keepSnapshot()
		if err := w.runTo(min(w.board.Generation+max(64, w.board.Generation/16), end)); err != nil {
			return w.growth(last), unlessTooLarge(err)
		}
		engine.Report(min(w.board.Generation, last), last)
		over := w.board.Generation >= end || w.work > maxWork
		var known *Future
		if period := w.populationPeriod(); period > 0 && w.returned == nil {
			known, err = w.prove(period, attempt, over)
			attempt++
		}
		switch {
		case err != nil:
			return Finding{}, unlessTooLarge(err)
		case w.returned != nil && w.returned.Period <= last:
			return *w.returned, nil
		case known != nil && known.lifespan <= last:
			return Finding{Class: Stabilises, Lifespan: known.lifespan, Spaceships: known.spaceships, Future: known}, nil
		case known != nil || w.returned != nil:
			return Finding{}, nil
		case over || !exhaustive && w.board.Generation >= growthWindow && w.growth(last).Class == Grows:
			return w.growth(last), nil
		}
	}
}

// unlessTooLarge lets a pattern that outgrows the tiles go unclassified: HashLife may still run it.
func unlessTooLarge(err error) error {
	if errors.Is(err, sim.ErrTooLarge) {
		return nil
	}
	return err
}

// leastPeriod is the least period, up to longest, for which holds is true in the latest span generations
// and in at least two periods. holds may look back by the given number of periods.
func leastPeriod(generations, longest, span, back int, holds func(generation, period int) bool) int {
	last := generations - 1
	for period := 1; period <= longest; period++ {
		reach := max(2*period, span)
		if last-reach-back*period < 0 {
			break
		}
		g := last
		for g > last-reach && holds(g, period) {
			g--
		}
		if g == last-reach {
			return period
		}
	}
	return 0
}

func (w *watcher) populationPeriod() int {
	seen := w.populations
	return leastPeriod(len(seen), longestWindow, 32, 1, func(g, period int) bool { return seen[g] == seen[g-period] })
}

// growth looks for a steady rise over the last third of the generations. Ships that change their
// population as they fly make the rise differ by phase, so the phase of the last generation is used.
func (w *watcher) growth(last int64) Finding {
	seen := w.populations[:min(int64(len(w.populations))-1, last)+1]
	period := int64(leastPeriod(len(seen), len(seen)/4, max(len(seen)/3, 64), 2, func(g, period int) bool {
		rise := seen[g] - seen[g-period]
		return rise > 0 && rise == seen[g-period]-seen[g-2*period]
	}))
	if period == 0 {
		return Finding{}
	}
	unseen := (last - int64(len(seen)) + period) / period // periods
	g := last - unseen*period
	rise := seen[g] - seen[g-period]
	return Finding{Class: Grows, Period: period, Growth: rise, Predicted: seen[g] + unseen*rise}
}
