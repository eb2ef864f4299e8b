package soup

import (
	"image"
	"math/bits"
	"slices"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

// Gliders would be most of the work, and would soon leave the board. So one that is alone is lifted
// off and moved by arithmetic. It lands again before it can touch anything, so nothing is guessed.

const (
	gliderCells, gliderSide = 5, 3
	liftInterval            = 4 * stride // generations
	// clearance is how far cells spread in a step, with the glider's own move and the two cells over which they interact.
	clearance = stride + 1 + 2
)

// A shape is 3×3 cells, with cell (x, y) in bit 3y+x.
type shape uint16

// A glider has been lifted off the board. Its period is one step.
type glider struct {
	shape  shape
	corner image.Point
	shift  image.Point // in each step
}

func (g *glider) bounds() image.Rectangle {
	return image.Rectangle{Min: g.corner, Max: g.corner.Add(image.Pt(gliderSide, gliderSide))}
}

// track covers all phases.
func (g *glider) track() grid.Track { return grid.Track{Bounds: g.bounds().Inset(-1), Shift: g.shift} }

func (g *glider) appendCells(cells []image.Point) []image.Point {
	for i := range setBits(uint64(g.shape)) {
		cells = append(cells, g.corner.Add(image.Pt(i%gliderSide, i/gliderSide)))
	}
	return cells
}

// gliderShapes tries every shape of five cells under a rule, for those that move diagonally and stay on their track.
func gliderShapes(p *program) map[shape]image.Point {
	const middle = 8
	place := func(cells []image.Point, shift image.Point) (w window) {
		for _, cell := range cells {
			w[middle+cell.Y+shift.Y] |= 1 << (middle + cell.X + shift.X)
		}
		return w
	}
	onTrack := func(w *window) bool {
		rest := *w
		for y := middle - 1; y <= middle+gliderSide; y++ {
			rest[y] &^= 0b11111 << (middle - 1)
		}
		return rest == window{}
	}
	shapes := map[shape]image.Point{}
	for s := range shape(1 << (gliderSide * gliderSide)) {
		cells := (&glider{shape: s}).appendCells(nil)
		if len(cells) != gliderCells {
			continue
		}
		w, strays := place(cells, image.Point{}), false
		for range stride {
			w.step(p)
			strays = strays || !onTrack(&w)
		}
		for _, shift := range []image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			if !strays && w == place(cells, shift) {
				shapes[s] = shift
			}
		}
	}
	return shapes
}

// liftGliders takes those that have one of the tiles to themselves, with free room ahead, and will meet no other.
func (b *board) liftGliders(tiles []uint16) {
	for i, tile := range tiles {
		if b.outcomes[i].empty == ^uint32(0) || b.now.count(int(tile)) != gliderCells {
			continue
		}
		g, ok := b.gliderIn(int(tile))
		if !ok {
			continue
		}
		column, bit := &b.occupied.words[tile/boardSide], uint64(1)<<(tile%boardSide)
		*column &^= bit
		way := g.bounds().Union(g.bounds().Add(g.shift.Mul(liftInterval / stride)))
		meets := func(other glider) bool { return grid.MayMeet(g.track(), other.track()) }
		if b.crowds(way) || slices.ContainsFunc(b.gliders, meets) {
			*column |= bit
			continue
		}
		b.erase(int(tile))
		b.gliders = append(b.gliders, g)
	}
}

// gliderIn looks at a tile of five cells.
func (b *board) gliderIn(tile int) (g glider, ok bool) {
	var rows [tileSide]uint32
	var columns uint32
	top := 0
	for y := tileSide - 1; y >= 0; y-- {
		rows[y] = b.now.row(tile, y)
		columns |= rows[y]
		if rows[y] != 0 {
			top = y
		}
	}
	left := bits.TrailingZeros32(columns)
	if columns>>left >= 1<<gliderSide || top+gliderSide > tileSide {
		return g, false
	}
	for y := range gliderSide {
		g.shape |= shape(rows[top+y]>>left) << (gliderSide * y)
	}
	g.corner = cornerOf(tile).Add(image.Pt(left, top))
	g.shift, ok = b.shapes[g.shape]
	return g, ok
}

// crowds reports whether an occupied tile is within the clearance of an area.
func (b *board) crowds(area image.Rectangle) bool {
	const last = boardSide*tileSide - 1
	left, right := max(area.Min.X-clearance, 0), min(area.Max.X-1+clearance, last)
	top, bottom := max(area.Min.Y-clearance, 0), min(area.Max.Y-1+clearance, last)
	if left > right || top > bottom {
		return false
	}
	// The area with its clearance is narrower than a tile, so its corners tell.
	rows := uint64(1)<<(uint(top)/tileSide) | 1<<(uint(bottom)/tileSide)
	return (b.occupied.words[uint(left)/tileSide]|b.occupied.words[uint(right)/tileSide])&rows != 0
}

// landGliders puts back those that might touch something in the next step, and reports whether they fit.
func (b *board) landGliders() bool {
	for i := 0; i < len(b.gliders); i++ {
		bounds := b.gliders[i].bounds()
		if !b.crowds(bounds) {
			continue
		}
		if !bounds.In(inland) {
			return false
		}
		for _, cell := range b.gliders[i].appendCells(make([]image.Point, 0, gliderCells)) {
			b.add(cell)
		}
		b.gliders = slices.Delete(b.gliders, i, i+1)
		i--
	}
	return true
}

// glidersAreGone reports whether each lifted glider has left all occupied tiles behind.
func (b *board) glidersAreGone() bool {
	columns, rows := b.occupied.shadows()
	if columns == 0 {
		return true
	}
	near := image.Rect(bits.TrailingZeros64(columns)*tileSide, bits.TrailingZeros64(rows)*tileSide,
		bits.Len64(columns)*tileSide, bits.Len64(rows)*tileSide).Inset(-clearance)
	return !slices.ContainsFunc(b.gliders, func(g glider) bool {
		return grid.MayMeet(g.track(), grid.Track{Bounds: near})
	})
}
