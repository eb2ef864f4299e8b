package object

import (
	"image"
	"math"
	"slices"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/tile"
)

const (
	longestWindow = 4096 // generations that a proof watches
	// MaxCells is how many cells are worth listing one by one.
	MaxCells = 1 << 22
)

// A Future is a board that has come apart into pieces which repeat, each perhaps moving, and never meet.
type Future struct {
	from       int64           // the generation of the first phase
	phases     [][]piece       // one period's cells
	groups     [][]image.Point // the first phase, cut into what never meets
	lifespan   int64
	spaceships int
}

// A piece is a cell, with how far its group moves in a period.
type piece struct{ at, shift image.Point }

// A group is cells that come near each other in some phases, and near no others.
type group struct {
	track       grid.Track    // its bounds are over all phases
	first, last []image.Point // the cells at the start of the period, and at the start of the next
}

// prove watches a multiple of the population's period. That period may hide longer ones, as
// it hides a blinker's, so each attempt tries another multiple, and the final attempt tries all.
func (w *watcher) prove(period, attempt int, final bool) (*Future, error) {
	multiples := []int{1, 1, 3, 2, 5, 7, 30, 16}
	if !final {
		multiples = multiples[attempt%len(multiples):][:1]
	}
	for _, multiple := range multiples {
		window := period * multiple
		for window%4 != 0 { // the period of all common spaceships
			window *= 2
		}
		const bytesPerCell = 96 // in its phase, among all cells, and as a piece
		cells := int64(window+1) * w.population()
		if window > 2*longestWindow || cells > min(MaxCells, w.engine.Room()/bytesPerCell) {
			continue
		}
		if err := w.engine.Reserve(cells * bytesPerCell); err != nil {
			return nil, err
		}
		f, err := w.watch(window)
		w.engine.Release(cells * bytesPerCell)
		if err != nil || w.returned != nil {
			return nil, err
		}
		if f != nil {
			return f, w.findLifespan(f)
		}
	}
	return nil, nil //nolint:nilnil // no proof is no fault
}

// watch is nil unless the next generations are one period of a future.
func (w *watcher) watch(window int) (*Future, error) {
	f := &Future{from: w.board.Generation}
	phases := [][]image.Point{w.board.Cells()}
	for range window {
		if err := w.step(); err != nil {
			return nil, err
		}
		phases = append(phases, w.board.Cells())
	}
	all := slices.Concat(phases...)
	slices.SortFunc(all, grid.CompareRowMajor)
	all = slices.Compact(all)
	labels, count := grid.Cluster(all, nil)
	groups := make([]group, count)
	groupOf := func(cell image.Point) *group {
		at, _ := slices.BinarySearchFunc(all, cell, grid.CompareRowMajor)
		return &groups[labels[at]]
	}
	for i, cell := range all {
		g := &groups[labels[i]]
		g.track.Bounds = g.track.Bounds.Union(grid.CellBounds(cell))
	}
	for _, cell := range phases[0] {
		g := groupOf(cell)
		g.first = append(g.first, cell)
	}
	for _, cell := range phases[window] {
		g := groupOf(cell)
		g.last = append(g.last, cell)
	}
	if !repeatApart(groups) {
		return nil, nil //nolint:nilnil // as above
	}

	for _, g := range groups {
		f.groups = append(f.groups, g.first)
	}
	f.spaceships = math.MaxInt
	for _, cells := range phases[:window] {
		pieces := make([]piece, len(cells))
		var moving []image.Point
		for i, cell := range cells {
			pieces[i] = piece{cell, groupOf(cell).track.Shift}
			if pieces[i].shift != (image.Point{}) {
				moving = append(moving, cell)
			}
		}
		f.phases = append(f.phases, pieces)
		_, ships := grid.Cluster(moving, nil)
		f.spaceships = min(f.spaceships, ships) // in some phases a ship has loose sparks
	}
	return f, nil
}

// repeatApart sets each group's shift, and reports whether all repeat and none will come near another.
func repeatApart(groups []group) bool {
	order := make([]*group, len(groups))
	for i := range groups {
		g := &groups[i]
		order[i] = g
		if len(g.first) == 0 || len(g.first) != len(g.last) {
			return false
		}
		g.track.Shift = g.last[0].Sub(g.first[0])
		if !slices.EqualFunc(g.first, g.last, func(was, is image.Point) bool { return was.Add(g.track.Shift) == is }) {
			return false
		}
	}
	// Groups that move alike stay as far apart as they are.
	slices.SortFunc(order, func(a, b *group) int { return grid.CompareRowMajor(a.track.Shift, b.track.Shift) })
	const maxPairs = 1 << 24
	pairs, alike := 0, 0 // the first group that moves as the present one does
	for i, g := range order {
		if g.track.Shift != order[alike].track.Shift {
			alike = i
		}
		pairs += alike
		if pairs > maxPairs || slices.ContainsFunc(order[:alike], func(other *group) bool { return grid.MayMeet(g.track, other.track) }) {
			return false
		}
	}
	return true
}

// at extrapolates the pieces to any generation, later or earlier.
func (f *Future) at(generation int64) []image.Point {
	period := int64(len(f.phases))
	phase := ((generation-f.from)%period + period) % period
	periods := int((generation - f.from - phase) / period)
	cells := make([]image.Point, len(f.phases[phase]))
	for i, p := range f.phases[phase] {
		cells[i] = p.at.Add(p.shift.Mul(periods))
	}
	slices.SortFunc(cells, grid.CompareRowMajor)
	return cells
}

// findLifespan starts where the population last differed from the future's, which is often too early by a little.
func (w *watcher) findLifespan(f *Future) error {
	period, earliest := int64(len(f.phases)), f.from
	for earliest > 0 && w.populations[earliest-1] == w.populations[earliest-1+period] {
		earliest--
	}
	c, generation := w.config, int64(0)
	for _, s := range w.snapshots {
		if s.generation <= earliest {
			c, generation = c.WithPattern(s.cells), s.generation
		}
	}
	b, err := tile.New(w.engine, c)
	for f.lifespan = earliest; err == nil && generation < f.from; generation++ {
		if generation >= earliest && !slices.Equal(b.Cells(), f.at(generation)) {
			f.lifespan = generation + 1
		}
		if generation >= f.lifespan+period {
			break // a whole period has matched the future
		}
		err = b.Step(w.engine)
	}
	return err
}

// Reaches reports whether a generation can be had from the future alone. Without spaceships, a run stops by itself.
func (f *Future) Reaches(generation int64) bool {
	return f != nil && f.spaceships > 0 && generation-2 >= f.lifespan && generation < grid.MaxCoordinate/2
}

// SkipTo computes a generation that the future reaches, of the board that c describes.
func (f *Future) SkipTo(engine *sim.Engine, c tile.Config, generation int64) (tile.Ending, error) {
	cells := grid.Map{}
	for _, cell := range f.at(generation - 2) { // the last two steps give the activity
		cells.Add(cell)
	}
	b, err := tile.New(engine, c.WithPattern(cells))
	if err != nil {
		return tile.Ending{}, err
	}
	ending, err := tile.NewRun(engine, b, 2).Advance(2)
	b.Generation = generation
	return ending, err
}

// Period is a multiple of the periods of all pieces.
func (f *Future) Period() int64 { return int64(len(f.phases)) }
