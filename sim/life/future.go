package life

import (
	"image"
	"math"
	"slices"

	"github.com/puzzlebatch/batch/sim"
)

const (
	longestWindow = 4096    // generations that a proof watches
	mostCells     = 1 << 22 // in all of them
)

// A future is a board that has come apart into pieces which repeat, each perhaps moving, and never meet.
type future struct {
	from       int64     // the generation of the first phase
	phases     [][]piece // one period's cells
	lifespan   int64
	spaceships int
}

// A piece is a cell, with how far its group moves in a period.
type piece struct{ at, shift image.Point }

// A group is cells that come near each other in some phases, and near no others.
type group struct {
	bounds      image.Rectangle // over all phases
	first, last []image.Point   // its cells at the start of the period, and at the start of the next
	shift       image.Point
}

// prove watches a multiple of the population's period. That may hide others, as
// a blinker's does, so each attempt tries another multiple, and the last all of them.
func (w *watcher) prove(period, attempt int, final bool) (*future, error) {
	multiples := []int{1, 1, 3, 2, 5, 7, 30}
	if !final {
		multiples = multiples[attempt%len(multiples):][:1]
	}
	for _, multiple := range multiples {
		window := period * multiple
		for window%4 != 0 { // the period of all common spaceships
			window *= 2
		}
		if window > 2*longestWindow || int64(window+1)*w.populations[w.generation] > mostCells {
			continue
		}
		f, err := w.watch(window)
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
func (w *watcher) watch(window int) (*future, error) {
	f := &future{from: w.generation}
	phases := [][]image.Point{w.cells()}
	for range window {
		if err := w.step(); err != nil {
			return nil, err
		}
		phases = append(phases, w.cells())
	}
	all := slices.Concat(phases...)
	slices.SortFunc(all, compareRowMajor)
	all = slices.Compact(all)
	labels, count := cluster(all)
	groups := make([]group, count)
	groupOf := func(cell image.Point) *group {
		at, _ := slices.BinarySearchFunc(all, cell, compareRowMajor)
		return &groups[labels[at]]
	}
	for i, cell := range all {
		g := &groups[labels[i]]
		g.bounds = g.bounds.Union(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))})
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

	f.spaceships = math.MaxInt
	for _, cells := range phases[:window] {
		pieces := make([]piece, len(cells))
		var moving []image.Point
		for i, cell := range cells {
			pieces[i] = piece{cell, groupOf(cell).shift}
			if pieces[i].shift != (image.Point{}) {
				moving = append(moving, cell)
			}
		}
		f.phases = append(f.phases, pieces)
		_, ships := cluster(moving)
		f.spaceships = min(f.spaceships, ships) // in some phases a ship has loose sparks
	}
	return f, nil
}

// cluster numbers the groups of cells, in row order, that are within two of each other. Further apart they share no neighbour.
func cluster(cells []image.Point) (labels []int, count int) {
	labels = make([]int, len(cells))
	find := func(i int) int {
		for labels[i] != i {
			labels[i] = labels[labels[i]]
			i = labels[i]
		}
		return i
	}
	var above [3]int // for each of the rows that can touch a cell, where to look
	for i, cell := range cells {
		labels[i] = i
		for up := range above {
			from, to := cell.Add(image.Pt(-2, -up)), cell.Add(image.Pt(2, -up))
			for compareRowMajor(cells[above[up]], from) < 0 {
				above[up]++
			}
			for k := above[up]; k < i && compareRowMajor(cells[k], to) <= 0; k++ {
				a, b := find(i), find(k)
				labels[max(a, b)] = min(a, b)
			}
		}
	}
	for i, parent := range labels {
		if parent == i {
			labels[i] = count
			count++
		} else {
			labels[i] = labels[parent] // it comes earlier, and has its number
		}
	}
	return labels, count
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
		g.shift = g.last[0].Sub(g.first[0])
		if !slices.EqualFunc(g.first, g.last, func(was, is image.Point) bool { return was.Add(g.shift) == is }) {
			return false
		}
	}
	// Groups that move alike stay as far apart as they are.
	slices.SortFunc(order, func(a, b *group) int { return compareRowMajor(a.shift, b.shift) })
	const mostPairs = 1 << 24
	pairs, alike := 0, 0 // the first group that moves as the present one does
	for i, g := range order {
		if g.shift != order[alike].shift {
			alike = i
		}
		pairs += alike
		if pairs > mostPairs || slices.ContainsFunc(order[:alike], func(other *group) bool { return mayMeet(g, other) }) {
			return false
		}
	}
	return true
}

// mayMeet reports whether two groups' rectangles come within two cells in any later period.
func mayMeet(a, b *group) bool {
	first, last := 1.0, math.Inf(1)
	near, speed := b.bounds.Inset(-2), a.shift.Sub(b.shift)
	// They overlap in period n if low < n·speed < high, in both directions.
	for _, axis := range [][3]int{
		{near.Min.X - a.bounds.Max.X, near.Max.X - a.bounds.Min.X, speed.X},
		{near.Min.Y - a.bounds.Max.Y, near.Max.Y - a.bounds.Min.Y, speed.Y},
	} {
		low, high, speed := float64(axis[0]), float64(axis[1]), float64(axis[2])
		if speed == 0 {
			if low >= 0 || high <= 0 {
				return false
			}
			continue
		}
		first = max(first, min(low/speed, high/speed))
		last = min(last, max(low/speed, high/speed))
	}
	return first <= last
}

// at is the cells of any generation, were the pieces always to have been as they are.
func (f *future) at(generation int64) []image.Point {
	period := int64(len(f.phases))
	phase := ((generation-f.from)%period + period) % period
	periods := int((generation - f.from - phase) / period)
	cells := make([]image.Point, len(f.phases[phase]))
	for i, p := range f.phases[phase] {
		cells[i] = p.at.Add(p.shift.Mul(periods))
	}
	slices.SortFunc(cells, compareRowMajor)
	return cells
}

// A snapshot spares running a board again from its start.
type snapshot struct {
	generation int64
	pattern    *Pattern
}

func (w *watcher) keepSnapshot() {
	const kept, mostTiles = 8, 512
	if len(w.now) <= mostTiles {
		w.snapshots = append(w.snapshots[max(0, len(w.snapshots)-kept):], snapshot{w.generation, patternOf(w.tiles())})
	}
}

// findLifespan starts where the population last differed from the future's, which is often too early by a little.
func (w *watcher) findLifespan(f *future) error {
	period, earliest := int64(len(f.phases)), f.from
	for earliest > 0 && w.populations[earliest-1] == w.populations[earliest-1+period] {
		earliest--
	}
	c, generation := w.Config, int64(0)
	for _, s := range w.snapshots {
		if s.generation <= earliest {
			c.Pattern, c.Offset, generation = s.pattern, image.Point{}, s.generation
		}
	}
	b, err := New(w.engine, c)
	for f.lifespan = earliest; err == nil && generation < f.from; generation++ {
		if generation >= earliest && !slices.Equal(b.cells(), f.at(generation)) {
			f.lifespan = generation + 1
		}
		if generation >= f.lifespan+period {
			break // a whole period has been as it will be
		}
		err = b.Step(w.engine)
	}
	return err
}

// reaches reports whether a generation can be had from the future alone. Without spaceships, a run stops by itself.
func (f *future) reaches(generation int64) bool {
	return f != nil && f.spaceships > 0 && generation-2 >= f.lifespan && generation < maxCoordinate/2
}

func (f *future) report(engine *sim.Engine, c Config, generation int64) (Report, error) {
	late := patternOfCells(f.at(generation - 2))
	if c.Pattern != nil {
		late.Generation = c.Pattern.Generation
	}
	c.Pattern, c.Offset = late, image.Point{}
	run, err := newTileRun(engine, c, 2)
	if err != nil {
		return Report{}, err
	}
	r, _, err := run.step(2)
	if err == nil {
		r.Board.generation = generation
	}
	return r, err
}
