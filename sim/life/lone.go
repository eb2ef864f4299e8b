package life

import (
	"image"
	"sync"
)

// Sweeps make boards of a single tile by the million. Such a board takes
// its memory from a pool, and if it is low, steps only the rows that it has.

// A loneTile is all that a bounded board keeps for its one tile, and for the empty tile 0.
type loneTile struct {
	now, next, saved [2]block
	near             [2]around
	place            [2]image.Point
	linked           [2]reach
	awake            [2]uint8
	active           [3]int32
	reaches          [1]reach
}

var loneTiles = sync.Pool{New: func() any { return new(loneTile) }}

func (b *Board) allocateLone() {
	t := loneTiles.Get().(*loneTile)
	b.lone = t
	b.now, b.next, b.saved = t.now[:], t.next[:], t.saved[:]
	b.near, b.place, b.linked, b.awake = t.near[:], t.place[:], t.linked[:], t.awake[:]
	b.active, b.reaches = t.active[:0], t.reaches[:0]
}

// Release lets another board have b's memory. It need not be called, and b is of no use afterwards.
func (b *Board) Release() {
	if b.lone != nil {
		*b.lone = loneTile{}
		loneTiles.Put(b.lone)
	}
	b.lone, b.now, b.next, b.saved, b.active = nil, nil, nil, nil, nil
}

// isLow reports whether stepping row by row is faster than the kernels are for a whole tile.
func (b *Board) isLow() bool { return b.lone != nil && b.Height <= tileSide/2 }

// stepLow steps a low board under B3/S23.
func (b *Board) stepLow() reach {
	cells, next := &b.now[1], &b.next[1]
	lastColumn := uint64(b.Width-1) & 63
	inside, wraps := ^uint64(0)>>(63-lastColumn), allOrNone(b.Edge == Torus)
	sums := func(row uint64) rowSums {
		return sumRow(row, row<<1|(row&wraps)>>lastColumn, row>>1|(row&wraps)<<lastColumn)
	}

	first := cells[0]
	above, here := sums(cells[wordOf(b.Height-1)]&wraps), sums(first)
	var changed uint64
	for y := range b.Height {
		row := first & wraps
		if y+1 < b.Height {
			row = cells[wordOf(y+1)]
		}
		below, i := sums(row), wordOf(y)
		result := conwayRow(above, here, below, cells[i]) & inside
		changed |= result ^ next[i]
		next[i] = result
		above, here = here, below
	}
	if changed == 0 {
		return 0
	}
	return everywhere
}
