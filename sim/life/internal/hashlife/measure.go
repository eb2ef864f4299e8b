package hashlife

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

var (
	// ErrNoMemory is for a pattern of which the store cannot hold even one generation and the next.
	ErrNoMemory = errors.New("HashLife needs more than the limit on memory")
	// ErrTooMany is wrapped by the errors for figures that would overflow.
	ErrTooMany = errors.New("past the limit")
)

// sum stops at math.MaxInt64.
func sum(_ int, counts [4]int64) (all int64) {
	for _, n := range counts {
		all += min(n, math.MaxInt64-all)
	}
	return all
}

// TileCount counts the tiles that are not empty.
func (t Tree) TileCount() int64 { return Fold(t, tileLevel, func(ID) int64 { return 1 }, sum) }

// An Outline sums up the live cells of a square.
type Outline struct {
	Population int64
	Bounds     image.Rectangle
}

// Outline fails only if the population is too large.
func (t Tree) Outline() (Outline, error) {
	o := Fold(t, LeafLevel, func(i ID) Outline {
		l := t.Store.Leaf(i)
		var columns, rows uint64
		for y := range LeafSide {
			columns |= l.Row(y)
			rows |= min(l.Row(y), 1) << y
		}
		return Outline{l.Count(), image.Rect(bits.TrailingZeros64(columns), bits.TrailingZeros64(rows), bits.Len64(columns), bits.Len64(rows))}
	}, func(level int, quarters [4]Outline) (all Outline) {
		for k, q := range quarters {
			all.Population = sum(0, [4]int64{all.Population, q.Population})
			all.Bounds = all.Bounds.Union(q.Bounds.Add(quarterAt(image.Point{}, level, k)))
		}
		return all
	})
	if o.Population == math.MaxInt64 {
		return o, fmt.Errorf("the population is %w of 2^63", ErrTooMany)
	}
	if o.Population > 0 {
		o.Bounds = o.Bounds.Add(t.corner())
	}
	return o, nil
}

// distance counts the cells in which two trees of one store differ.
func (t Tree) distance(other Tree) (int64, error) {
	level := max(t.Level, other.Level)
	known := map[[2]ID]int64{}
	var visit func(a, b ID, level int) int64
	visit = func(a, b ID, level int) int64 {
		if a == b {
			return 0
		}
		if level == LeafLevel {
			x, y := t.Store.Leaf(a), t.Store.Leaf(b)
			return (&Leaf{x[0] ^ y[0], x[1] ^ y[1], x[2] ^ y[2], x[3] ^ y[3]}).Count()
		}
		if n, ok := known[[2]ID{a, b}]; ok {
			return n
		}
		var counts [4]int64
		for k := range counts {
			counts[k] = visit(t.Store.nodes[a].quarters[k], t.Store.nodes[b].quarters[k], level-1)
		}
		known[[2]ID{a, b}] = sum(level, counts)
		return sum(level, counts)
	}
	n := visit(t.widened(level).Root, other.widened(level).Root, level)
	switch {
	case t.Store.full:
		return 0, ErrNoMemory
	case n == math.MaxInt64:
		return 0, fmt.Errorf("the activity is %w of 2^63", ErrTooMany)
	}
	return n, nil
}

// State is the digest that the same board has as tiles. It goes through every tile.
func (t Tree) State(engine *sim.Engine) ([16]byte, error) {
	digest := xxh3.New()
	for place, cells := range t.Blocks() {
		if err := engine.Err(); err != nil {
			return [16]byte{}, err
		}
		grid.Hash(digest, place, cells)
	}
	return digest.Sum128().Bytes(), nil
}

// Shape is a hash of a tree that is too large to go through tile by tile. It is part of the format of result logs.
func (t Tree) Shape() [16]byte {
	return Fold(t, LeafLevel, func(i ID) [16]byte {
		var data []byte
		for y := range LeafSide {
			data = binary.LittleEndian.AppendUint16(data, uint16(t.Store.Leaf(i).Row(y)))
		}
		return xxh3.Hash128(data).Bytes()
	}, func(level int, q [4][16]byte) [16]byte {
		return xxh3.Hash128(slices.Concat([]byte{byte(level)}, q[0][:], q[1][:], q[2][:], q[3][:])).Bytes()
	})
}

// Sample calls visit for the live cells in and near an area. For a square no wider than
// shrink that is not empty, it calls visit once, with the square's corner.
func (t Tree) Sample(area image.Rectangle, shrink int, visit func(image.Point)) {
	var descend func(i ID, level int, corner image.Point)
	descend = func(i ID, level int, corner image.Point) {
		square := image.Rect(0, 0, 1<<level, 1<<level).Add(corner)
		switch {
		case i == 0 || !square.Overlaps(area):
		case 1<<level <= shrink:
			visit(square.Intersect(area).Min)
		case level == LeafLevel:
			for y := range LeafSide {
				for row := t.Store.Leaf(i).Row(y); row != 0; row &= row - 1 {
					visit(corner.Add(image.Pt(bits.TrailingZeros64(row), y)))
				}
			}
		default:
			for k, q := range t.Store.nodes[i].quarters {
				descend(q, level-1, quarterAt(corner, level, k))
			}
		}
	}
	descend(t.Root, t.Level, t.corner())
}

// BoundsBy unites the rectangles that choose gives for the leaves, or is empty if too many leaves differ in their surroundings.
// choose sees the cells of a leaf and of the eight around it, in row order, counted from the leaf's corner.
func (t Tree) BoundsBy(choose func(cells []image.Point) image.Rectangle) image.Rectangle {
	const mostKnown = 1 << 15
	known := map[[3][3]ID]image.Rectangle{}
	var visit func(around [3][3]ID, level int) image.Rectangle
	visit = func(around [3][3]ID, level int) image.Rectangle {
		bounds, ok := known[around]
		switch {
		case ok || around[1][1] == 0 || len(known) > mostKnown:
			return bounds
		case level == LeafLevel:
			bounds = choose(t.Store.cellsAround(around))
		default:
			for k := range 4 {
				quarter := visit(t.Store.aroundQuarter(around, k), level-1)
				bounds = bounds.Union(quarter.Add(quarterAt(image.Point{}, level, k)))
			}
		}
		known[around] = bounds
		return bounds
	}
	bounds := visit([3][3]ID{1: {1: t.Root}}, t.Level)
	if len(known) > mostKnown {
		return image.Rectangle{}
	}
	return bounds.Add(t.corner())
}

// aroundQuarter goes from a square amid its neighbours to one of its quarters amid theirs.
func (s *Store) aroundQuarter(around [3][3]ID, k int) (smaller [3][3]ID) {
	for i := range 9 {
		x, y := 1+k%2+i%3, 1+k/2+i/3 // among the 6×6 quarters
		smaller[i/3][i%3] = s.nodes[around[y/2][x/2]].quarters[y%2*2+x%2]
	}
	return smaller
}

func (s *Store) cellsAround(leaves [3][3]ID) (cells []image.Point) {
	for y := range 3 * LeafSide {
		for column, leaf := range leaves[y/LeafSide] {
			for row := s.Leaf(leaf).Row(y % LeafSide); row != 0; row &= row - 1 {
				cells = append(cells, image.Pt((column-1)*LeafSide+bits.TrailingZeros64(row), y-LeafSide))
			}
		}
	}
	return cells
}
