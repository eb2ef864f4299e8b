package census

import (
	"fmt"
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// A lookup is a rule as a table. Its index is the number of live neighbours, plus self for a live cell.
type lookup [2 * self]bool

const self = 16

func lookupOf(r rule.Rule) (alive lookup) {
	for neighbours := range r.Birth {
		alive[neighbours] = r.Birth[neighbours] > 0
		alive[self+neighbours] = r.Survival[neighbours] > 0
	}
	return alive
}

// The bounds within which a piece must come back.
const (
	maxPeriod = 4096
	maxArea   = 1 << 22 // of one phase
	maxWork   = 1 << 24 // the area of all phases
	maxCells  = 1 << 16 // in all phases
)

// A stepper runs small patterns alone on the open plane.
type stepper struct {
	alive  lookup
	counts []uint8
}

// step returns the next generation in row order.
func (s *stepper) step(cells []image.Point, bounds image.Rectangle) []image.Point {
	frame := bounds.Inset(-1)
	width := frame.Dx()
	area := width * frame.Dy()
	s.counts = slices.Grow(s.counts[:0], area)[:area]
	clear(s.counts)
	for _, cell := range cells {
		at := (cell.Y-frame.Min.Y)*width + cell.X - frame.Min.X
		for _, middle := range [...]int{at - width, at, at + width} {
			s.counts[middle-1]++
			s.counts[middle]++
			s.counts[middle+1]++
		}
		s.counts[at] += self - 1
	}
	next := make([]image.Point, 0, len(cells)+len(cells)/2)
	for at, count := range s.counts {
		if s.alive[count] {
			next = append(next, frame.Min.Add(image.Pt(at%width, at/width)))
		}
	}
	return next
}

// A cycle is one period of a pattern. It has no phases if the pattern does not come back.
type cycle struct {
	phases [][]image.Point // each in row order
	shift  image.Point
}

// cycleOf runs cells, given in row order, until they come back.
func (s *stepper) cycleOf(start []image.Point) cycle {
	const slack = 24 // by which a piece may outgrow its start
	limit := grid.BoundsOf(start).Size().Add(image.Pt(slack, slack))
	var phases [][]image.Point
	cells, saved := start, start
	work, population := 0, len(start)
	for generation := 1; generation <= maxPeriod && work <= maxWork && population <= maxCells; generation++ {
		bounds := grid.BoundsOf(cells)
		size := bounds.Size()
		if size.X > limit.X || size.Y > limit.Y || size.X > maxArea/size.Y {
			break
		}
		work += size.X * size.Y
		phases = append(phases, cells)
		cells = s.step(cells, bounds)
		if sameShape(cells, start) {
			return cycle{phases, cells[0].Sub(start[0])}
		}
		if len(cells) == 0 || sameShape(cells, saved) {
			break // it has settled into something else
		}
		population += len(cells)
		if generation&(generation-1) == 0 {
			saved = cells
		}
	}
	return cycle{}
}

// sameShape reports whether b is a shifted copy of a.
func sameShape(a, b []image.Point) bool {
	return slices.EqualFunc(a, b, func(p, q image.Point) bool { return p.Sub(a[0]) == q.Sub(b[0]) })
}

// apgcode names the cycle as one object.
func (c cycle) apgcode() string {
	texts := make([]string, len(c.phases))
	for i, cells := range c.phases {
		texts[i] = Encode(cells)
	}
	text := slices.MinFunc(texts, compareTexts)
	switch {
	case c.shift != image.Point{}:
		return fmt.Sprintf("xq%d_%s", len(c.phases), text)
	case len(c.phases) > 1:
		return fmt.Sprintf("xp%d_%s", len(c.phases), text)
	}
	return fmt.Sprintf("xs%d_%s", len(c.phases[0]), text)
}

// envelope lists the cells that are alive in any phase.
func (c cycle) envelope() []image.Point {
	cells := slices.Concat(c.phases...)
	slices.SortFunc(cells, grid.CompareRowMajor)
	return slices.Clone(slices.Compact(cells))
}
