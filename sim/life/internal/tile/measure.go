package tile

import (
	"image"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// Blocks yields the tiles that are not empty.
func (b *Board) Blocks() grid.Blocks {
	return b.blocks(func(tile int32) bool { return !b.now[tile].Empty() })
}

// BlocksIn is like [Board.Blocks] for the tiles that overlap an area.
func (b *Board) BlocksIn(area image.Rectangle) grid.Blocks {
	return b.blocks(func(tile int32) bool { return grid.TileBounds(b.place[tile]).Overlaps(area) && !b.now[tile].Empty() })
}

func (b *Board) blocks(keep func(tile int32) bool) grid.Blocks {
	return func(yield func(image.Point, *grid.Block) bool) {
		for _, tile := range b.inRowOrder(keep) {
			if !yield(b.place[tile], &b.now[tile]) {
				return
			}
		}
	}
}

// Cells lists the live cells in row order.
func (b *Board) Cells() []image.Point { return grid.CellsOf(b.Blocks()) }

// LiveBounds is the smallest rectangle around the live cells.
func (b *Board) LiveBounds() (r image.Rectangle) {
	for tile := range b.now {
		if !grid.TileBounds(b.place[tile]).In(r) {
			r = r.Union(grid.Extent(b.place[tile], &b.now[tile]))
		}
	}
	return r
}

// Population counts the live cells.
func (b *Board) Population() (n int64) {
	for tile := 1; tile < len(b.now); tile++ {
		n += b.now[tile].Count()
	}
	return n
}

// Census counts the live cells and hashes them.
func (b *Board) Census() (population int64, state [16]byte) {
	digest := xxh3.New()
	for place, cells := range b.Blocks() {
		population += cells.Count()
		grid.Hash(digest, place, cells)
	}
	return population, digest.Sum128().Bytes()
}

// Activity counts the cells that differ from the saved generation, which [Board.SavePrevious] makes
// the one two before. It is 0 in generation 0, when nothing has been saved.
func (b *Board) Activity() (cells int64) {
	if b.Generation == 0 {
		return 0
	}
	for tile := 1; tile < len(b.now); tile++ {
		for i, word := range &b.now[tile] {
			cells += int64(bits.OnesCount64(word ^ b.saved[tile][i]))
		}
	}
	return cells
}

// save keeps the present generation for comparison, and returns its number.
func (b *Board) save() int64 {
	copy(b.saved, b.now)
	return b.Generation
}

// differsSomewhere starts with the tile that differed last time, which nearly always still does.
func (b *Board) differsSomewhere(differs func(tile int) bool) bool {
	for range b.now {
		if b.lastDifferent > 0 && differs(b.lastDifferent) {
			return true
		}
		if b.lastDifferent++; b.lastDifferent >= len(b.now) {
			b.lastDifferent = 0
		}
	}
	return false
}

func (b *Board) isEmpty() bool {
	return !b.differsSomewhere(func(tile int) bool { return !b.now[tile].Empty() })
}

func (b *Board) equalsSaved() bool {
	return !b.differsSomewhere(func(tile int) bool { return b.now[tile] != b.saved[tile] })
}

func (b *Board) equals(other *Board) bool {
	covers := func(b, other *Board) bool {
		return !b.differsSomewhere(func(tile int) bool { return b.now[tile] != other.now[other.find(b.place[tile])] })
	}
	return covers(b, other) && covers(other, b)
}

func (b *Board) equalsPrevious() bool { return slices.Equal(b.now, b.next) }

// Alive is false for a cell off the board.
func (b *Board) Alive(cell image.Point) bool {
	if b.config.Edge != rule.Open && !cell.In(image.Rect(0, 0, b.config.Width, b.config.Height)) || !grid.InRange(grid.CellBounds(cell)) {
		return false
	}
	return b.now[b.find(grid.PlaceOf(cell))][grid.WordOf(cell.Y)]&grid.BitOf(cell.X) != 0
}
