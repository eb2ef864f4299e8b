package life

import (
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim"
)

// A flock is the gliders that have left the rest of a board behind. Each would
// keep a tile or two awake for ever, so they are taken off the board, and put
// back where they would be by then: at the end, or if anything comes near.
type flock []glider

const (
	// tendEvery is the generations between two looks at a flock.
	tendEvery = 64
	// clearance is more than the rest of the board can grow by in that time.
	clearance = tendEvery + 8
	// mostAloft bounds the search for gliders that would meet.
	mostAloft = 512
)

// A glider flies from origin, where it was or would have been in its first phase at generation since.
type glider struct {
	origin, heading image.Point
	since           int64
}

// gliderPhases are of one that heads south-east. The others are its mirror images.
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

func (f flock) haveLeft(rest image.Rectangle, generation int64) bool {
	return !slices.ContainsFunc(f, func(g glider) bool { return !g.hasLeft(rest, generation) })
}

func (f flock) mayMeet(g glider, generation int64) bool {
	asGroup := func(g glider) *group { return &group{bounds: g.area(generation).Sub(g.heading), shift: g.heading} }
	return slices.ContainsFunc(f, func(other glider) bool { return mayMeet(asGroup(g), asGroup(other)) })
}

// glidersIn is nil unless the cells, in row order, are nothing but gliders.
func glidersIn(cells []image.Point, generation int64) (found flock) {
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

// gliderFrom finds one that starts with the first cell.
func gliderFrom(cells []image.Point, generation int64) (glider, bool) {
	for k := range 16 {
		g := glider{heading: image.Pt(k&1*2-1, k&2-1), since: generation - int64(k/4)}
		own := g.cells(generation)
		g.origin = cells[0].Sub(slices.MinFunc(own[:], compareRowMajor))
		if !slices.ContainsFunc(own[:], func(cell image.Point) bool { return !slices.Contains(cells, cell.Add(g.origin)) }) {
			return g, true
		}
	}
	return glider{}, false
}

func (b *Board) areaOf(tile int32) image.Rectangle {
	return image.Rect(0, 0, tileSide, tileSide).Add(b.place[tile].Mul(tileSide))
}

// leavers finds the tiles that hold only gliders which can join a flock, and the bounds of all other tiles.
func (b *Board) leavers(aloft flock) (leaving flock, rest image.Rectangle) {
	const mostInTile = 4
	var few []int32
	for tile := range int32(len(b.now)) {
		area := b.areaOf(tile)
		if b.now[tile] == emptyBlock || area.In(rest) {
			continue
		}
		if n := b.now[tile].count(); n%5 == 0 && n <= 5*mostInTile && len(aloft)+len(few) < mostAloft {
			few = append(few, tile)
		} else {
			rest = rest.Union(area)
		}
	}
	// A tile that stays makes the rest larger, and so may keep others.
	for i := 0; i < len(few); i++ {
		area := b.areaOf(few[i])
		var found flock
		if !area.In(rest) {
			found = glidersIn(cellsOf(func(yield func(image.Point, *block) bool) { yield(b.place[few[i]], &b.now[few[i]]) }), b.generation)
		}
		free := found != nil && found.haveLeft(rest, b.generation)
		for k, g := range found {
			free = free && !aloft.mayMeet(g, b.generation) && !leaving.mayMeet(g, b.generation) && !found[:k].mayMeet(g, b.generation)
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
func (b *Board) toggle(engine *sim.Engine, f flock) error {
	for i := range b.reaches {
		b.reaches[i] = 1 << centre
	}
	for _, g := range f {
		for _, cell := range g.cells(b.generation) {
			tile := b.tileAt(tileOf(cell.X, cell.Y))
			b.now[tile][wordOf(cell.Y)] ^= 1 << (cell.X & (tileSide - 1))
			b.active, b.reaches = append(b.active, tile), append(b.reaches, everywhere)
		}
	}
	return b.schedule(engine)
}
