package life

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/sim"
)

const (
	tileLevel = 6
	// minLevel makes the quarters of every root whole tiles. maxLevel keeps coordinates and their differences in range.
	minLevel, maxLevel = tileLevel + 1, 62
)

// A tree is a board on the open plane: a square of side 2^level about the origin.
// Trimmed trees of one store are equal if their boards are.
type tree struct {
	*store
	root  id
	level int
}

// middle is that of a square of the given level, which need not be stored.
func (s *store) middle(q [4]id, level int) id {
	if level == leafLevel+1 {
		middle := middleOf(s.leaf(q[0]), s.leaf(q[1]), s.leaf(q[2]), s.leaf(q[3]))
		return s.addLeaf(&middle)
	}
	return s.join(s.nodes[q[0]].quarters[3], s.nodes[q[1]].quarters[2], s.nodes[q[2]].quarters[1], s.nodes[q[3]].quarters[0])
}

func (t tree) widened(level int) tree {
	for ; t.level < level; t.level++ {
		q := t.nodes[t.root].quarters
		t.root = t.join(t.join(0, 0, 0, q[0]), t.join(0, 0, q[1], 0), t.join(0, q[2], 0, 0), t.join(q[3], 0, 0, 0))
	}
	return t
}

func (t tree) trimmed() tree {
	t = t.widened(minLevel)
	for ; t.level > minLevel; t.level-- {
		q := t.nodes[t.root].quarters
		for k, quarter := range q {
			outer := t.nodes[quarter].quarters
			outer[3-k] = 0
			if outer != [4]id{} {
				return t
			}
		}
		t.root = t.middle(q, t.level)
	}
	return t
}

func (t tree) corner() image.Point { return image.Pt(-1<<(t.level-1), -1<<(t.level-1)) }

func quarterAt(corner image.Point, level, k int) image.Point {
	return corner.Add(image.Pt(k&1<<(level-1), k>>1<<(level-1)))
}

// A placedTile is a tile that is not empty.
type placedTile struct {
	place image.Point
	root  id
}

// treeOf is wrong if the store is full afterwards.
func (s *store) treeOf(tiles iter.Seq2[image.Point, *block]) tree {
	squares := map[image.Point]id{}
	reach := 0
	for place, cells := range tiles {
		squares[place] = s.addBlock(cells)
		reach = max(reach, place.X, place.Y, ^place.X, ^place.Y)
	}
	level := tileLevel
	for ; reach > 0; reach >>= 1 {
		parents := make(map[image.Point][4]id, len(squares)/2)
		for place, i := range squares {
			parent := image.Pt(place.X>>1, place.Y>>1)
			q := parents[parent]
			q[place.Y&1*2+place.X&1] = i
			parents[parent] = q
		}
		clear(squares)
		for place, q := range parents {
			squares[place] = s.join(q[0], q[1], q[2], q[3])
		}
		level++
	}
	root := s.join(squares[image.Pt(-1, -1)], squares[image.Pt(0, -1)], squares[image.Pt(-1, 0)], squares[image.Pt(0, 0)])
	return tree{s, root, level + 1}.trimmed()
}

func (s *store) addBlock(cells *block) id {
	var q [4][4]id
	for k := range 16 {
		x, y := k%4, k/4
		var l leaf
		for row := range leafSide {
			l.addRow(row, cells[wordOf(y*leafSide+row)]>>(x*leafSide))
		}
		q[y/2*2+x/2][y%2*2+x%2] = s.addLeaf(&l)
	}
	var halves [4]id
	for k, leaves := range q {
		halves[k] = s.join(leaves[0], leaves[1], leaves[2], leaves[3])
	}
	return s.join(halves[0], halves[1], halves[2], halves[3])
}

func (s *store) fillBlock(cells *block, tile id) {
	*cells = block{}
	for k := range 16 {
		x, y := k%4, k/4
		i := s.nodes[s.nodes[tile].quarters[y/2*2+x/2]].quarters[y%2*2+x%2]
		for row := 0; i != 0 && row < leafSide; row++ {
			cells[wordOf(y*leafSide+row)] |= s.leaf(i).row(row) << (x * leafSide)
		}
	}
}

// tiles yields those that are not empty, in row order. The block is valid until the next.
func (t tree) tiles() iter.Seq2[image.Point, *block] {
	return func(yield func(image.Point, *block) bool) {
		var cells block
		// strip goes through a row of squares: first through their upper halves, then their lower ones.
		var strip func(squares []placedTile, level int) bool
		strip = func(squares []placedTile, level int) bool {
			for i := 0; level == tileLevel && i < len(squares); i++ {
				t.fillBlock(&cells, squares[i].root)
				if !yield(tileOf(squares[i].place.X, squares[i].place.Y), &cells) {
					return false
				}
			}
			for half := 0; level > tileLevel && half < 2; half++ {
				var parts []placedTile
				for _, square := range squares {
					for k := 2 * half; k < 2*half+2; k++ {
						if quarter := t.nodes[square.root].quarters[k]; quarter != 0 {
							parts = append(parts, placedTile{quarterAt(square.place, level, k), quarter})
						}
					}
				}
				if len(parts) > 0 && !strip(parts, level-1) {
					return false
				}
			}
			return true
		}
		strip([]placedTile{{t.corner(), t.root}}, t.level)
	}
}

// fold computes a value for each different square once, from those of its quarters, down to the given level.
func fold[T any](t tree, lowest int, of func(id) T, join func(level int, quarters [4]T) T) T {
	known := map[id]T{}
	var visit func(i id, level int) T
	visit = func(i id, level int) (value T) {
		if i == 0 {
			return value
		}
		if level == lowest {
			return of(i)
		}
		if value, ok := known[i]; ok {
			return value
		}
		var quarters [4]T
		for k, q := range t.nodes[i].quarters {
			quarters[k] = visit(q, level-1)
		}
		value = join(level, quarters)
		known[i] = value
		return value
	}
	return visit(t.root, t.level)
}

// sum stops at the largest number.
func sum(_ int, counts [4]int64) (all int64) {
	for _, n := range counts {
		all += min(n, math.MaxInt64-all)
	}
	return all
}

func (t tree) tileCount() int64 { return fold(t, tileLevel, func(id) int64 { return 1 }, sum) }

// An outline is what a square has, in its own coordinates.
type outline struct {
	population int64
	bounds     image.Rectangle
}

func (t tree) outline() (outline, error) {
	o := fold(t, leafLevel, func(i id) outline {
		l := t.leaf(i)
		var columns, rows uint64
		for y := range leafSide {
			columns |= l.row(y)
			rows |= min(l.row(y), 1) << y
		}
		return outline{l.count(), image.Rect(bits.TrailingZeros64(columns), bits.TrailingZeros64(rows), bits.Len64(columns), bits.Len64(rows))}
	}, func(level int, quarters [4]outline) (all outline) {
		for k, q := range quarters {
			all.population = sum(0, [4]int64{all.population, q.population})
			all.bounds = all.bounds.Union(q.bounds.Add(quarterAt(image.Point{}, level, k)))
		}
		return all
	})
	if o.population == math.MaxInt64 {
		return o, fmt.Errorf("the population is %w of 2^63", errTooMany)
	}
	if o.population > 0 {
		o.bounds = o.bounds.Add(t.corner())
	}
	return o, nil
}

var errTooMany = errors.New("past the limit")

// distance counts the cells in which two trees of one store differ.
func (t tree) distance(other tree) (int64, error) {
	level := max(t.level, other.level)
	known := map[[2]id]int64{}
	var visit func(a, b id, level int) int64
	visit = func(a, b id, level int) int64 {
		if a == b {
			return 0
		}
		if level == leafLevel {
			x, y := t.leaf(a), t.leaf(b)
			return (&leaf{x[0] ^ y[0], x[1] ^ y[1], x[2] ^ y[2], x[3] ^ y[3]}).count()
		}
		if n, ok := known[[2]id{a, b}]; ok {
			return n
		}
		var counts [4]int64
		for k := range counts {
			counts[k] = visit(t.nodes[a].quarters[k], t.nodes[b].quarters[k], level-1)
		}
		known[[2]id{a, b}] = sum(level, counts)
		return sum(level, counts)
	}
	n := visit(t.widened(level).root, other.widened(level).root, level)
	switch {
	case t.full:
		return 0, ErrNoMemory
	case n == math.MaxInt64:
		return 0, fmt.Errorf("the activity is %w of 2^63", errTooMany)
	}
	return n, nil
}

// state is the tile engine's, for a tree that is small enough.
func (t tree) state(engine *sim.Engine) ([16]byte, error) {
	digest := xxh3.New()
	for place, cells := range t.tiles() {
		if err := engine.Err(); err != nil {
			return [16]byte{}, err
		}
		hashTile(digest, place, cells)
	}
	return digest.Sum128().Bytes(), nil
}

// shape is a hash of a tree that is too large to go through tile by tile. It is part of the format of result logs.
func (t tree) shape() [16]byte {
	return fold(t, leafLevel, func(i id) [16]byte {
		var data []byte
		for y := range leafSide {
			data = binary.LittleEndian.AppendUint16(data, uint16(t.leaf(i).row(y)))
		}
		return xxh3.Hash128(data).Bytes()
	}, func(level int, q [4][16]byte) [16]byte {
		return xxh3.Hash128(slices.Concat([]byte{byte(level)}, q[0][:], q[1][:], q[2][:], q[3][:])).Bytes()
	})
}

// copyTo is wrong if the other store is full afterwards.
func (t tree) copyTo(s *store) tree {
	root := fold(t, leafLevel, func(i id) id { return s.addLeaf(t.leaf(i)) }, func(_ int, q [4]id) id { return s.join(q[0], q[1], q[2], q[3]) })
	return tree{s, root, t.level}
}

// shifted moves a tree down by one row, or with -1 up. It is wrong if the store is full afterwards.
func (t tree) shifted(dy int) (tree, error) {
	t = t.widened(t.level + 1)
	most := 1<<16 + 16*(len(t.nodes)+len(t.leaves))
	known := map[[2]id]id{}
	// move gives a square after the shift, which takes a row from the one beside it.
	var move func(own, beside id, level int) id
	move = func(own, beside id, level int) id {
		moved, ok := known[[2]id{own, beside}]
		if ok || own|beside == 0 || len(known) > most {
			return moved
		}
		if level == leafLevel {
			var l leaf
			for y := range leafSide {
				from := t.leaf(own)
				if y-dy < 0 || y-dy == leafSide {
					from = t.leaf(beside)
				}
				l.addRow(y, from.row((y-dy)&(leafSide-1)))
			}
			moved = t.addLeaf(&l)
		} else {
			q, other := t.nodes[own].quarters, t.nodes[beside].quarters
			source := [4]id{other[2], other[3], q[0], q[1]}
			if dy < 0 {
				source = [4]id{q[2], q[3], other[0], other[1]}
			}
			for k := range q {
				source[k] = move(q[k], source[k], level-1)
			}
			moved = t.join(source[0], source[1], source[2], source[3])
		}
		known[[2]id{own, beside}] = moved
		return moved
	}
	t.root = move(t.root, 0, t.level)
	if len(known) > most {
		return t, errors.New("the pattern's squares meet in too many different ways")
	}
	return t.trimmed(), nil
}
