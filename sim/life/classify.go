package life

import (
	"errors"
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim"
)

// A Class is what a pattern is.
type Class string

// The classes. All are proven, but Grows, which is only observed.
const (
	StillLife  Class = "still-life"
	Oscillator Class = "oscillator"
	Spaceship  Class = "spaceship"
	Stabilises Class = "stabilises" // into still lifes, oscillators and spaceships that never meet, or into nothing
	Grows      Class = "grows"      // by the same number of cells in each period
	Unknown    Class = "unknown"
)

// An Object is a class with its figures.
type Object struct {
	Class      Class
	Period     int64
	Shift      image.Point // of a spaceship, in each period
	Lifespan   int64       // the first generation that is stable
	Spaceships int         // that have escaped by then
	Growth     int64
}

// objectOf goes by the cycle of the whole board.
func objectOf(r Result) *Object {
	switch {
	case r.Outcome == Running:
		return &Object{Class: Unknown}
	case r.SettledAt > 0 || r.Outcome == Extinct:
		return &Object{Class: Stabilises, Lifespan: r.SettledAt}
	case r.Outcome == Still:
		return &Object{Class: StillLife, Period: 1}
	}
	return &Object{Class: Oscillator, Period: r.Period}
}

// A finding is zero if nothing was found.
type finding struct {
	object *Object
	future *future
	// foretold is the last generation's population, if the growth that was seen goes on.
	foretold int64
}

// refutedBy reports whether growth that was seen has not gone on to the end.
func (f finding) refutedBy(r *Report) bool {
	return f.object != nil && f.object.Class == Grows && (r.Outcome != Running || r.Population != f.foretold)
}

const (
	// mostWork and mostWatched bound the search in a run that only HashLife could finish.
	mostWork    = 1 << 28
	mostWatched = 1 << 23
	// surelyGrows is how long steady growth is watched.
	surelyGrows = 1 << 14
	// overshoot lets the population show that the last generation was stable.
	overshoot = 64
)

// A watcher steps a board and keeps its populations. They only say where to look: what is claimed is then proven.
type watcher struct {
	*Board
	engine      *sim.Engine
	populations []int64
	work        int64
	start       []image.Point // the cells of generation 0
	returned    *Object       // once those have come back
	snapshots   []snapshot
}

// classify looks at the generations up to last, and a little beyond. Unless it is patient, steady growth ends the search.
func classify(engine *sim.Engine, c Config, last int64, patient bool) (finding, error) {
	if c.Pattern != nil && c.Pattern.tree != nil {
		return finding{}, nil // it is too large to watch
	}
	b, err := New(engine, c)
	if err != nil {
		return finding{}, unlessTooLarge(err)
	}
	w := &watcher{Board: b, engine: engine, populations: []int64{b.population()}}
	if w.populations[0] == 0 {
		return finding{}, nil
	}
	if w.populations[0] <= mostCells {
		w.start = b.cells()
	}
	for attempt := 0; ; {
		end := min(last, mostWatched) + overshoot
		w.keepSnapshot()
		if err := w.runTo(min(w.generation+max(64, w.generation/16), end)); err != nil {
			return w.growth(last), unlessTooLarge(err)
		}
		engine.Report(min(w.generation, last), last)
		over := w.generation >= end || w.work > mostWork
		var known *future
		if period := w.populationPeriod(); period > 0 && w.returned == nil {
			known, err = w.prove(period, attempt, over)
			attempt++
		}
		switch {
		case err != nil:
			return finding{}, unlessTooLarge(err)
		case w.returned != nil && w.returned.Period <= last:
			return finding{object: w.returned}, nil
		case known != nil && known.lifespan <= last:
			return finding{object: &Object{Class: Stabilises, Lifespan: known.lifespan, Spaceships: known.spaceships}, future: known}, nil
		case known != nil || w.returned != nil:
			return finding{}, nil
		case over || !patient && w.generation >= surelyGrows && w.growth(last).object != nil:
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

// runTo stops early if generation 0 comes back.
func (w *watcher) runTo(generation int64) error {
	for w.generation < generation && w.returned == nil {
		if err := w.step(); err != nil {
			return err
		}
	}
	return nil
}

// step counts only the tiles that it changes: the others are as they were two generations before.
func (w *watcher) step() error {
	population := w.populations[max(len(w.populations)-2, 0)]
	for _, tile := range w.active {
		population -= w.next[tile].count()
	}
	w.work += int64(len(w.active))
	if err := w.compute(w.engine); err != nil {
		return err
	}
	for _, tile := range w.active {
		population += w.now[tile].count()
	}
	w.populations = append(w.populations, population)
	if population == int64(len(w.start)) && w.start != nil && w.returned == nil {
		w.compareWithStart()
	}
	return w.reschedule(w.engine)
}

func (w *watcher) compareWithStart() {
	now := w.cells()
	shift := now[0].Sub(w.start[0])
	if !slices.EqualFunc(w.start, now, func(was, is image.Point) bool { return was.Add(shift) == is }) {
		return
	}
	w.returned = &Object{Class: Spaceship, Period: w.generation, Shift: shift}
	if shift == (image.Point{}) {
		w.returned.Class = Oscillator
		if w.generation == 1 {
			w.returned.Class = StillLife
		}
	}
}

// leastPeriod is the least, up to longest, for which holds is true at each of the latest generations: span of them, or two periods.
// It may look so many periods back.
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

// growth wants the last third of the generations to show it. Ships that change
// their population as they fly make it differ by phase, so it is taken in that of the last generation.
func (w *watcher) growth(last int64) finding {
	seen := w.populations[:min(int64(len(w.populations))-1, last)+1]
	period := int64(leastPeriod(len(seen), len(seen)/4, max(len(seen)/3, 64), 2, func(g, period int) bool {
		rise := seen[g] - seen[g-period]
		return rise > 0 && rise == seen[g-period]-seen[g-2*period]
	}))
	if period == 0 {
		return finding{}
	}
	unseen := (last - int64(len(seen)) + period) / period // periods
	g := last - unseen*period
	rise := seen[g] - seen[g-period]
	return finding{object: &Object{Class: Grows, Period: period, Growth: rise}, foretold: seen[g] + unseen*rise}
}
