// Package grid holds sets of cells as tiles of 64×64 bits.
package grid

import (
	"encoding/binary"
	"image"
	"iter"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"
)

const (
	// Side is the width and the height of a tile.
	Side = 64
	// Area is the number of cells in a tile.
	Area = Side * Side
	// MaxCoordinate leaves room to run for longer than anyone will wait, and keeps a tile's place within 32 bits.
	MaxCoordinate = 1 << 36
)

// A Block is one bit for each cell of a tile, with column x in bit x. Its rows
// are interleaved so that a vector of four words holds rows i, 16+i, 32+i and
// 48+i: the rows above and below are then the vectors before and after.
type Block [Side]uint64

// WordOf is the index of a row in a block.
func WordOf(row int) int { return row&15<<2 | row>>4&3 }

// BitOf is the mask of a column in a word.
func BitOf(column int) uint64 { return 1 << (column & (Side - 1)) }

// Empty reports whether no cell is alive.
func (b *Block) Empty() bool { return *b == Block{} }

// Count is the number of live cells.
func (b *Block) Count() (n int64) {
	for _, word := range b {
		n += int64(bits.OnesCount64(word))
	}
	return n
}

// PlaceOf is the place of the tile that holds a cell. Places count in tiles.
func PlaceOf(cell image.Point) image.Point { return image.Pt(cell.X>>6, cell.Y>>6) }

// TileBounds is the square of the tile at a place.
func TileBounds(place image.Point) image.Rectangle {
	return image.Rect(0, 0, Side, Side).Add(place.Mul(Side))
}

// InRange reports whether a rectangle lies within [MaxCoordinate] of the origin.
func InRange(r image.Rectangle) bool {
	return max(r.Max.X, r.Max.Y, -r.Min.X, -r.Min.Y) < MaxCoordinate
}

// Extent is the smallest rectangle around the cells of the tile at the given place.
func Extent(place image.Point, cells *Block) image.Rectangle {
	if cells.Empty() {
		return image.Rectangle{}
	}
	var columns, rows uint64
	for row := range Side {
		word := cells[WordOf(row)]
		columns |= word
		rows |= min(word, 1) << row
	}
	return image.Rect(bits.TrailingZeros64(columns), bits.TrailingZeros64(rows), bits.Len64(columns), bits.Len64(rows)).Add(place.Mul(Side))
}

// Hash adds a tile to a digest. Result logs hold such digests, so the bytes must never change.
// An empty tile adds nothing, since whether a board stores it is a matter of housekeeping.
func Hash(digest *xxh3.Hasher, place image.Point, cells *Block) {
	if cells.Empty() {
		return
	}
	var data [8 * (2 + Side)]byte
	binary.LittleEndian.PutUint64(data[0:], uint64(place.X))
	binary.LittleEndian.PutUint64(data[8:], uint64(place.Y))
	for row := range Side {
		binary.LittleEndian.PutUint64(data[8*(2+row):], cells[WordOf(row)])
	}
	_, _ = digest.Write(data[:]) // never fails
}

// Blocks yields the tiles that are not empty, with their places, in row order.
// A block is valid only until the next is yielded.
type Blocks = iter.Seq2[image.Point, *Block]

// A Map holds blocks by their places.
type Map map[image.Point]*Block

// Add makes a cell alive.
func (m Map) Add(cell image.Point) {
	place := PlaceOf(cell)
	if m[place] == nil {
		m[place] = new(Block)
	}
	m[place][WordOf(cell.Y)] |= BitOf(cell.X)
}

// InOrder yields the blocks in row order.
func (m Map) InOrder(yield func(image.Point, *Block) bool) {
	for _, place := range slices.SortedFunc(maps.Keys(m), CompareRowMajor) {
		if !yield(place, m[place]) {
			return
		}
	}
}

// Collect copies blocks into a map.
func Collect(blocks Blocks) Map {
	m := Map{}
	for place, cells := range blocks {
		m[place] = new(*cells)
	}
	return m
}

// CompareRowMajor orders points by row, then by column.
func CompareRowMajor(a, b image.Point) int {
	if a.Y != b.Y {
		return a.Y - b.Y
	}
	return a.X - b.X
}

// LiveRows yields, in row order, each word of the tiles that has live cells, with the place of its first bit.
func LiveRows(tiles Blocks) iter.Seq2[image.Point, uint64] {
	return func(yield func(image.Point, uint64) bool) {
		var places []image.Point
		var strip []Block
		flush := func() bool {
			for row := range Side {
				for i := range strip {
					if word := strip[i][WordOf(row)]; word != 0 && !yield(places[i].Mul(Side).Add(image.Pt(0, row)), word) {
						return false
					}
				}
			}
			places, strip = places[:0], strip[:0]
			return true
		}
		for place, cells := range tiles {
			if len(places) > 0 && places[0].Y != place.Y && !flush() {
				return
			}
			places, strip = append(places, place), append(strip, *cells)
		}
		flush()
	}
}

// Cells yields the live cells in row order.
func Cells(tiles Blocks) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for at, word := range LiveRows(tiles) {
			for ; word != 0; word &= word - 1 {
				if !yield(image.Pt(at.X+bits.TrailingZeros64(word), at.Y)) {
					return
				}
			}
		}
	}
}

// CellsOf lists the live cells in row order.
func CellsOf(tiles Blocks) []image.Point { return slices.Collect(Cells(tiles)) }

// CellBounds is the square of one cell.
func CellBounds(cell image.Point) image.Rectangle {
	return image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))}
}

// A Track is a rectangle that moves by Shift in each period.
type Track struct {
	Bounds image.Rectangle
	Shift  image.Point
}

// MayMeet reports whether two tracks come within two cells in any later period.
func MayMeet(a, b Track) bool {
	first, last := 1.0, math.Inf(1)
	near, speed := b.Bounds.Inset(-2), a.Shift.Sub(b.Shift)
	// They overlap in period n if low < n·speed < high, in both directions.
	for _, axis := range [][3]int{
		{near.Min.X - a.Bounds.Max.X, near.Max.X - a.Bounds.Min.X, speed.X},
		{near.Min.Y - a.Bounds.Max.Y, near.Max.Y - a.Bounds.Min.Y, speed.Y},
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
