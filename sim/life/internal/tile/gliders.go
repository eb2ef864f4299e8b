package tile

import (
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

// A gliders value lists gliders that have left the rest of a board behind. Each would
// keep a tile or two awake for ever, so a run takes them off the board. The run puts
// them back, where they would be by then, at its end or if anything comes near.
type gliders []glider

const (
	// gliderInterval is the generations between two checks of the escaped gliders.
	gliderInterval = 64
	// clearance is more than the rest of the board can grow by in that time.
	clearance = gliderInterval + 8
	// maxEscaped bounds the search for gliders that would meet.
	maxEscaped = 512
)

// A glider flies from origin, where it was or would have been in its first phase at generation since.
type glider struct {
	origin, heading image.Point
	since           int64
}

// gliderPhases are of a glider that heads south-east. The other headings are its mirror images.
var gliderPhases = [4][5]image.Point{
	{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}},
	{{0, 1}, {2, 1}, {1, 2}, {2, 2}, {1, 3}},
	{{2, 1}, {0, 2}, {2, 2}, {1, 3}, {2, 3}},
	{{1, 1}, {2, 2}, {3, 2}, {1, 3}, {2, 3}},
}

func (g glider) cells(generation int64) [5]image.Point {
	age := generation - g.since
	cells := gliderPhases[age%4]
	for i, cell := range cells {
		cells[i] = g.origin.Add(image.Pt(g.heading.X*(cell.X+int(age/4)), g.heading.Y*(cell.Y+int(age/4))))
	}
	return cells
}

// area holds the glider from four generations before to four after.
func (g glider) area(generation int64) image.Rectangle {
	middle := g.origin.Add(g.heading.Mul(int((generation-g.since)/4) + 1))
	return image.Rect(-3, -3, 4, 4).Add(middle)
}

// hasLeft reports whether the glider is well past one side of a rectangle, and flies away from it.
func (g glider) hasLeft(rest image.Rectangle, generation int64) bool {
	near := g.area(generation).Inset(-clearance)
	return rest.Empty() ||
		g.heading.X > 0 && near.Min.X >= rest.Max.X || g.heading.X < 0 && near.Max.X <= rest.Min.X ||
		g.heading.Y > 0 && near.Min.Y >= rest.Max.Y || g.heading.Y < 0 && near.Max.Y <= rest.Min.Y
}

func (f gliders) haveLeft(rest image.Rectangle, generation int64) bool {
	return !slices.ContainsFunc(f, func(g glider) bool { return !g.hasLeft(rest, generation) })
}

func (f gliders) mayMeet(g glider, generation int64) bool {
	track := func(g glider) grid.Track {
		return grid.Track{Bounds: g.area(generation).Sub(g.heading), Shift: g.heading}
	}
	return slices.ContainsFunc(f, func(other glider) bool { return grid.MayMeet(track(g), track(other)) })
}

// glidersIn is nil unless the cells, in row order, are nothing but gliders.
func glidersIn(cells []image.Point, generation int64) (found gliders) {
	for len(cells) > 0 {
		g, ok := gliderFrom(cells, generation)
		if !ok {
			return nil
		}
		own := g.cells(generation)
		cells = slices.DeleteFunc(cells, func(cell image.Point) bool { return slices.Contains(own[:], cell) })
		found = append(found, g)
	}
	return found
}

// gliderFrom finds a glider that starts with the first cell.
func gliderFrom(cells []image.Point, generation int64) (glider, bool) {
	for k := range 16 {
		g := glider{heading: image.Pt(k&1*2-1, k&2-1), since: generation - int64(k/4)}
		own := g.cells(generation)
		g.origin = cells[0].Sub(slices.MinFunc(own[:], grid.CompareRowMajor))
		if !slices.ContainsFunc(own[:], func(cell image.Point) bool { return !slices.Contains(cells, cell.Add(g.origin)) }) {
			return g, true
		}
	}
	return glider{}, false
}

// findEscaping finds more gliders that can be taken off the board, and the bounds of the tiles that hold anything else.
func (b *Board) findEscaping(escaped gliders) (leaving gliders, rest image.Rectangle) {
	const maxInTile = 4
	var few []int32
	for tile := range int32(len(b.now)) {
		area := grid.TileBounds(b.place[tile])
		if b.now[tile].Empty() || area.In(rest) {
			continue
		}
		if n := b.now[tile].Count(); n%5 == 0 && n <= 5*maxInTile && len(escaped)+len(few) < maxEscaped {
			few = append(few, tile)
		} else {
			rest = rest.Union(area)
		}
	}
	// A tile that stays makes the rest larger, and so may keep others.
	for i := 0; i < len(few); i++ {
		area := grid.TileBounds(b.place[few[i]])
		var found gliders
		if !area.In(rest) {
			found = glidersIn(grid.CellsOf(func(yield func(image.Point, *grid.Block) bool) { yield(b.place[few[i]], &b.now[few[i]]) }), b.Generation)
		}
		free := found != nil && found.haveLeft(rest, b.Generation)
		for k, g := range found {
			free = free && !escaped.mayMeet(g, b.Generation) && !leaving.mayMeet(g, b.Generation) && !found[:k].mayMeet(g, b.Generation)
		}
		switch {
		case free:
			leaving = append(leaving, found...)
		case !area.In(rest):
			rest = rest.Union(area)
			i, leaving = -1, nil
		}
	}
	return leaving, rest
}

// toggle takes gliders off the board, or puts them on it.
func (b *Board) toggle(engine *sim.Engine, f gliders) error {
	for i := range b.reaches {
		b.reaches[i] = 1 << centre
	}
	for _, g := range f {
		for _, cell := range g.cells(b.Generation) {
			tile := b.tileAt(grid.PlaceOf(cell))
			b.now[tile][grid.WordOf(cell.Y)] ^= grid.BitOf(cell.X)
			b.active, b.reaches = append(b.active, tile), append(b.reaches, everywhere)
		}
	}
	return b.schedule(engine)
}
