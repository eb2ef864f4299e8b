// Package sample has declarations for the tests of source.
package sample

const (
	side   = 2 * 8
	topBit = 1 << 63
	title  = "sample"
)

type cell struct {
	flag  bool
	count int // aligned to 8 on amd64
}

type row struct {
	id    uint16
	first cell
	words [3]uint64
}

type point struct{ x, y int }

var (
	steps   = []point{{-1, 0}, {1, side}}
	swapped = []point{{y: 1, x: 2}}
)
