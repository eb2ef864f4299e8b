package seating

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	floor    = '.'
	empty    = 'L'
	occupied = '#'
)

// A Grid is a parsed input. The zero value is ready for [Grid.Parse].
type Grid struct {
	Width, Height int
	Seats         int // empty and occupied
	Occupied      int // at the start
	IgnoredLines  int // of other text above and below
	// Text is the grid alone, in upper case, with no final line end. It aliases
	// the parsed data where that was already so.
	Text []byte
	// Reserve, if set, is asked before parsing takes so many more bytes. An error from it ends the parsing.
	Reserve func(bytes int64) error

	// One bit a cell, each row starting a new word. taken is empty if no seat is.
	seats, taken []uint64
}

func wordsFor(width int) int { return (width + 63) / 64 }

// Memory estimates the bytes that solving g needs.
func (g *Grid) Memory() int64 {
	const planes, padding = 3, 3 * tileSide
	planeBytes := int64(g.Width+padding) * int64(g.Height+padding) / 8
	if cells := g.Width * g.Height; g.Seats < cells/3 {
		return planes*planeBytes + 2*int64(cells) // sparse seats see far, which takes links
	}
	return (planes + 1) * planeBytes
}

func (g *Grid) reserve(bytes int) error {
	if g.Reserve == nil {
		return nil
	}
	return g.Reserve(int64(bytes))
}

// load takes text as the grid if it is nothing but equal rows of cells, and reports whether it did.
func (g *Grid) load(text []byte) (bool, error) {
	width := bytes.IndexByte(text, '\n')
	if width < 0 {
		width = len(text)
	}
	// Without a look at the start, a title could pass for the first of very many short rows.
	if start := text[:min(width, 8)]; width == 0 || (len(text)+1)%(width+1) != 0 || countCells(start) < len(start) {
		return false, nil
	}
	height := (len(text) + 1) / (width + 1)
	words := wordsFor(width) * height
	if err := g.reserve(8 * max(0, words-cap(g.seats))); err != nil {
		return false, err
	}
	g.seats, g.taken = slices.Grow(g.seats[:0], words)[:words], g.taken[:0]
	if !kernels.scan(g.seats, text, width, height, empty, floor) {
		if !kernels.scan(g.seats, text, width, height, empty, occupied) {
			return false, nil
		}
		if err := g.reserve(8 * words); err != nil {
			return false, err
		}
		g.taken = slices.Grow(g.taken, words)[:words]
		kernels.scan(g.taken, text, width, height, occupied, empty)
		for i, word := range g.taken {
			g.seats[i] |= word
		}
	}
	g.Width, g.Height, g.Text = width, height, text
	g.Seats, g.Occupied = countBits(g.seats), countBits(g.taken)
	return true, nil
}

func countBits(words []uint64) (n int) {
	for _, word := range words {
		n += bits.OnesCount64(word)
	}
	return n
}

// scan sets a bit in out for each mark in text. It reports whether every cell
// is mark, other or floor, and every row ends where it should.
func scan(out []uint64, text []byte, width, rows int, mark, other byte) bool {
	words := wordsFor(width)
	for y := range rows {
		row, rest := text[:width], text[width:]
		if len(rest) > 0 {
			if rest[0] != '\n' {
				return false
			}
			text = rest[1:]
		}
		bitsOut := out[y*words:][:words]
		clear(bitsOut)
		x := 0
		for ; x+8 <= width; x += 8 {
			chars := binary.LittleEndian.Uint64(row[x:])
			marks := equalBytes(chars, mark)
			if marks|equalBytes(chars, other)|equalBytes(chars, floor) != topBits {
				return false
			}
			const gather = 0x0002040810204081 // moves the eight top bits into the highest byte
			bitsOut[x/64] |= marks * gather >> 56 << (x % 64)
		}
		for ; x < width; x++ {
			if c := row[x]; c == mark {
				bitsOut[x/64] |= 1 << (x % 64)
			} else if c != other && c != floor {
				return false
			}
		}
	}
	return true
}

const topBits = 0x8080808080808080

// equalBytes sets the top bit of each byte of chars that equals c.
func equalBytes(chars uint64, c byte) uint64 {
	const lowBits = ^uint64(topBits)
	diff := chars ^ uint64(c)*0x0101010101010101
	return ^(diff&lowBits + lowBits | diff) & topBits
}
