// Package object finds out what a Life pattern becomes.
package object

import (
	"errors"
	"image"
	"slices"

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
	Future                   *Future         // of a pattern that stabilises
	Population               int64           // at the lifespan
	Pieces                   [][]image.Point // of the final state; each repeats alone, and is in row order
	Predicted                int64           // the last generation's population, if the growth that was seen goes on
}

const (
	// maxWork and maxWatched bound every search. Work counts in steps of one tile.
	maxWork    = 1 << 28
	maxWatched = 1 << 23
	// GrowthWindow is how long steady growth must last.
	GrowthWindow = 1 << 14
	// overshoot lets the population show that the last generation was stable.
	overshoot = 64
)

// A Search looks at a pattern's generations up to the last, and a little beyond. It steps tiles, which may be
// far slower than the run itself. So [Search.Begin] does what is cheap, and [Search.Finish] what the run shows to be worth while.
type Search struct {
	watcher  *watcher
	last     int64
	attempts int
	found    Finding
	over     bool
}

// Begin returns the board's future, if it has proven one.
func (s *Search) Begin(engine *sim.Engine, c tile.Config, last int64) (*Future, error) {
	b, err := tile.New(engine, c)
	if err != nil || b.Population() == 0 {
		s.over = true
		return nil, unlessTooLarge(err)
	}
	w := &watcher{board: b, config: c, engine: engine, populations: []int64{b.Population()}}
	if w.populations[0] <= MaxCells {
		w.start = b.Cells()
	}
	s.watcher, s.last = w, last
	const longRun, longWork, manyCells = 1 << 16, 1 << 18, 1 << 12
	err = s.watchUntil(func() bool {
		swollen := w.work > longWork && w.population() > 2*w.populations[0]+manyCells
		return swollen || s.found.Class == Grows || b.Generation > longRun || s.isCostly()
	})
	return s.found.Future, err
}

// Finish is for a run that has proven no cycle. It takes the last population, and whether HashLife leapt there.
func (s *Search) Finish(population int64, leapt bool) (Finding, error) {
	const hugeBoard = 1 << 16 // cells
	w := s.watcher
	holds := func() bool { return s.found.Class != Grows || s.found.Predicted == population }
	err := s.watchUntil(func() bool {
		peak := slices.Max(w.populations)
		switch {
		case s.found.Class == Grows && holds():
			return true
		case !leapt:
			return false
		case population < max(hugeBoard, 2*peak):
			return s.isCostly()
		}
		// Tiles would not live to see such a board settle, so only steady growth is left to find.
		outgrowsALine := float64(population)/float64(s.last) > 2*float64(peak)/float64(w.board.Generation)
		return outgrowsALine || w.board.Generation >= GrowthWindow
	})
	if !holds() {
		return Finding{}, err
	}
	return s.found, err
}

// Found is what the search has come to so far.
func (s *Search) Found() Finding { return s.found }

// isCostly allows about a second, and more for a large start.
func (s *Search) isCostly() bool { return s.watcher.work > 1<<24+256*s.watcher.populations[0] }

func (s *Search) watchUntil(enough func() bool) (err error) {
	for !s.over && !enough() {
		if err = s.watchStretch(); err != nil {
			s.found, s.over = s.watcher.growth(s.last), true
		}
	}
	if s.over {
		s.watcher = nil // the run needs the memory of its board
	}
	return unlessTooLarge(err)
}

func (s *Search) watchStretch() error {
	w, end := s.watcher, min(s.last, maxWatched)+overshoot
	w.keepSnapshot()
	err := w.runTo(min(w.board.Generation+max(64, w.board.Generation/16), end))
	if err != nil {
		return err
	}
	w.engine.Report(min(w.board.Generation, s.last), s.last)
	final := w.board.Generation >= end || w.work > maxWork
	var known *Future
	if period := w.populationPeriod(); period > 0 && w.returned == nil {
		known, err = w.prove(period, s.attempts, final)
		s.attempts++
	}
	s.found, s.over = Finding{}, final || known != nil || w.returned != nil
	switch {
	case w.returned != nil && w.returned.Period <= s.last:
		s.found = *w.returned
	case known != nil && known.lifespan <= s.last:
		s.found = Finding{Class: Stabilises, Lifespan: known.lifespan, Spaceships: known.spaceships, Future: known}
		s.found.Population, s.found.Pieces = w.populations[known.lifespan], known.groups
	case known != nil || w.returned != nil:
	case final || w.board.Generation >= GrowthWindow:
		s.found = w.growth(s.last)
	}
	return err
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
