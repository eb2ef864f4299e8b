package life

import (
	"encoding/binary"
	"image"
	"image/color"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/sim"
)

// save keeps the present generation for comparison, and returns its number.
func (b *Board) save() int64 {
	copy(b.saved, b.now)
	return b.generation
}

// differsSomewhere starts with the tile that differed last time, which nearly always still does.
func (b *Board) differsSomewhere(differs func(tile int) bool) bool {
	for range b.now {
		if b.witness > 0 && differs(b.witness) {
			return true
		}
		if b.witness++; b.witness >= len(b.now) {
			b.witness = 0
		}
	}
	return false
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

func (b *Board) planesEqual() bool { return slices.Equal(b.now, b.next) }

// distanceFromSaved is 0 if no step has been taken, and so nothing was saved.
func (b *Board) distanceFromSaved() (cells int64) {
	if b.generation == 0 {
		return 0
	}
	for tile := range b.now {
		for i, word := range &b.now[tile] {
			cells += int64(bits.OnesCount64(word ^ b.saved[tile][i]))
		}
	}
	return cells
}

// census counts the live cells and hashes them.
func (b *Board) census() (population int64, state [16]byte) {
	digest := xxh3.New()
	for _, tile := range b.inRowOrder() {
		population += b.now[tile].count()
		hashTile(digest, b.place[tile], &b.now[tile])
	}
	return population, digest.Sum128().Bytes()
}

// hashTile leaves an empty tile out, since whether one exists is a matter of housekeeping.
func hashTile(digest *xxh3.Hasher, place image.Point, cells *block) {
	if *cells == emptyBlock {
		return
	}
	var data [8 * (2 + tileSide)]byte
	binary.LittleEndian.PutUint64(data[0:], uint64(place.X))
	binary.LittleEndian.PutUint64(data[8:], uint64(place.Y))
	for row := range tileSide {
		binary.LittleEndian.PutUint64(data[8*(2+row):], cells[wordOf(row)])
	}
	_, _ = digest.Write(data[:]) // never fails
}

// Bounds is a bounded board, or on the open plane the live cells with a margin.
func (b *Board) Bounds() image.Rectangle {
	if b.Edge != Open {
		return image.Rect(0, 0, b.Width, b.Height)
	}
	return withMargin(b.liveBounds())
}

// Paint draws live cells white and immortal ones red. A pixel that stands for many cells shows if any is alive.
func (b *Board) Paint(canvas sim.Canvas) {
	clearCanvas(canvas)
	paint := func(place image.Point, cells *block, c color.RGBA) {
		corner := place.Mul(tileSide)
		for row := range tileSide {
			for word := cells[wordOf(row)]; word != 0; word &= word - 1 {
				paintCell(canvas, corner.Add(image.Pt(bits.TrailingZeros64(word), row)), c)
			}
		}
	}
	for tile := range b.now {
		paint(b.place[tile], &b.now[tile], liveColor)
	}
	for place, cells := range b.immortal {
		paint(place, cells, color.RGBA{R: 255, A: 255})
	}
}
