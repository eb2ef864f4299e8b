package census

import (
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

// A neighbourhood lists the live cells that decide the next state of one place.
// Cells are numbered through all phases of a cycle.
type neighbourhood struct {
	cells  []int
	centre int // the cell at the place itself, or none
	next   int // the cell there in the next phase, or none
}

const none = -1

// split returns the first phase of each part of a cycle that would go on alone.
//
// A cell belongs with all that gave it life. Where a part alone would give life
// to a place that stays dead, it belongs with all that crowd that place.
func (c cycle) split(alive *lookup) [][]image.Point {
	places, cells := c.neighbourhoods()
	parts := newPartition(cells)
	for _, place := range places {
		if place.next != none {
			parts.join(place.next, place.cells)
		}
	}
	// Each round judges all places before it joins any, so that orientation makes no difference.
	for {
		var crowded []neighbourhood
		for _, place := range places {
			if place.next == none && place.livesByOnePart(parts, alive) {
				crowded = append(crowded, place)
			}
		}
		if len(crowded) == 0 {
			break
		}
		for _, place := range crowded {
			parts.join(place.cells[0], place.cells)
		}
	}
	byPart := make([][]image.Point, len(c.phases[0]))
	for i, cell := range c.phases[0] {
		part := parts.find(i)
		byPart[part] = append(byPart[part], cell)
	}
	return slices.DeleteFunc(byPart, func(cells []image.Point) bool { return cells == nil })
}

// livesByOnePart reports whether the place would be alive next if only one of the parts were there.
func (h neighbourhood) livesByOnePart(parts partition, alive *lookup) bool {
	return slices.ContainsFunc(h.cells, func(member int) bool {
		count := 0
		for _, cell := range h.cells {
			switch {
			case parts.find(cell) != parts.find(member):
			case cell == h.centre:
				count += self
			default:
				count++
			}
		}
		return alive[count]
	})
}

// neighbourhoods lists the places of all phases that have a live cell near, and counts the cells.
func (c cycle) neighbourhoods() (places []neighbourhood, cells int) {
	for t, phase := range c.phases {
		frame := grid.BoundsOf(phase).Inset(-1)
		index := make([]int32, frame.Dx()*frame.Dy()) // into places, from 1
		placeAt := func(p image.Point) *neighbourhood {
			i := &index[(p.Y-frame.Min.Y)*frame.Dx()+p.X-frame.Min.X]
			if *i == 0 {
				places = append(places, neighbourhood{cells: make([]int, 0, 4), centre: none, next: none})
				*i = int32(len(places))
			}
			return &places[*i-1]
		}
		for _, cell := range phase {
			placeAt(cell).centre = cells
			for k := range 9 {
				place := placeAt(cell.Add(image.Pt(k%3-1, k/3-1)))
				place.cells = append(place.cells, cells)
			}
			cells++
		}
		following, first, shift := c.phases[0], 0, c.shift
		if t+1 < len(c.phases) {
			following, first, shift = c.phases[t+1], cells, image.Point{}
		}
		for i, cell := range following {
			placeAt(cell.Add(shift)).next = first + i
		}
	}
	return places, cells
}

// A partition is a union-find forest, in which each set goes by its least member.
type partition []int

func newPartition(members int) partition {
	p := make(partition, members)
	for i := range p {
		p[i] = i
	}
	return p
}

func (p partition) find(i int) int {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

func (p partition) join(member int, others []int) {
	for _, other := range others {
		a, b := p.find(member), p.find(other)
		p[max(a, b)] = min(a, b)
	}
}
