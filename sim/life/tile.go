package life

import (
	"cmp"
	"image"
	"math/bits"
	"sync/atomic"
)

const (
	tileSide  = 64
	tileCells = tileSide * tileSide
)

// A block is one bit for each cell of a tile, with column x in bit x. Its rows
// are interleaved so that a vector of four words holds rows i, 16+i, 32+i and
// 48+i: the rows above and below are then the vectors before and after.
type block [tileSide]uint64

// wordOf is the index of a row in a block.
func wordOf(row int) int { return row&15<<2 | row>>4&3 }

func (b *block) count() (n int64) {
	for _, word := range b {
		n += int64(bits.OnesCount64(word))
	}
	return n
}

// rectangle is the block whose first width columns of the first height rows are set.
func rectangle(width, height int) *block {
	b := new(block)
	for row := range height {
		b[wordOf(row)] = ^uint64(0) >> (tileSide - width)
	}
	return b
}

// rectangles are kept, since a sweep asks for the same few for each of its boards.
var rectangles [tileSide][tileSide]atomic.Pointer[block]

// sharedRectangle is a rectangle that must not be changed.
func sharedRectangle(width, height int) *block {
	kept := &rectangles[width-1][height-1]
	if kept.Load() == nil {
		kept.Store(rectangle(width, height))
	}
	return kept.Load()
}

var (
	emptyBlock block
	fullBlock  = *rectangle(tileSide, tileSide)
)

// around lists the tiles of a 3×3 square, column by column, with the tile itself
// in the middle. Tile 0 stands for every tile that is missing, and stays empty.
type around [9]int32

const centre = 4

func aroundOffset(k int) image.Point { return image.Pt(k/3-1, k%3-1) }

// A reach has a bit for each tile of an [around] that lies within margin of some set of cells.
type reach uint16

// margin is how many generations one schedule lasts: a change spreads by one cell in each.
const margin = 4

const everywhere reach = 1<<len(around{}) - 1

func reachOf(cells *block) reach {
	var top, all, bottom uint64
	for _, word := range cells {
		all |= word
	}
	for row := range margin {
		top, bottom = top|cells[wordOf(row)], bottom|cells[wordOf(tileSide-1-row)]
	}
	var r reach
	for row, word := range [...]uint64{top, all, bottom} {
		r |= reach(min(word<<(tileSide-margin), 1)|min(word, 1)<<3|min(word>>(tileSide-margin), 1)<<6) << row
	}
	return r
}

func tilesFor(cells int) int { return (cells + tileSide - 1) / tileSide }

// tileOf rounds down, for negative coordinates too.
func tileOf(x, y int) image.Point { return image.Pt(x>>6, y>>6) }

// placeKey packs a place into one word, which maps hash fastest.
func placeKey(place image.Point) int64 { return int64(place.Y)<<32 + int64(place.X) }

func compareRowMajor(a, b image.Point) int {
	return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
}

// extent is the smallest rectangle around the cells of the tile at the given place.
func extent(place image.Point, cells *block) (r image.Rectangle) {
	var columns, rows uint64
	for row := range tileSide {
		word := cells[wordOf(row)]
		columns |= word
		rows |= min(word, 1) << row
	}
	if rows == 0 {
		return r
	}
	return image.Rect(bits.TrailingZeros64(columns), bits.TrailingZeros64(rows), bits.Len64(columns), bits.Len64(rows)).Add(place.Mul(tileSide))
}
