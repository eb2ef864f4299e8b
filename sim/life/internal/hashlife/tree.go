package hashlife

import (
	"errors"
	"image"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

const (
	tileLevel = 6
	minLevel  = tileLevel + 1 // so that the quarters of every root are whole tiles
	// MaxLevel keeps coordinates and their differences in range.
	MaxLevel = 62
)

// A Tree is a board on the open plane: a square of side 2^Level about the origin.
// Trimmed trees of one store are equal if their boards are.
type Tree struct {
	Store *Store
	Root  ID
	Level int
}

// middles finds the middles of squares of the given level, which need not be stored. It overwrites the squares.
func (s *Store) middles(ids []ID, squares [][4]ID, level int) {
	if level == LeafLevel+1 {
		for k := range squares {
			q := &squares[k]
			middle := middleOf(s.Leaf(q[0]), s.Leaf(q[1]), s.Leaf(q[2]), s.Leaf(q[3]))
			ids[k] = s.AddLeaf(&middle)
		}
		return
	}
	for k := range squares {
		s.narrow(&squares[k])
	}
	s.joinAll(ids, squares)
}

// narrow replaces the quarters of a square by those of its middle.
func (s *Store) narrow(q *[4]ID) {
	set(q, s.nodes[q[0]].quarters[3], s.nodes[q[1]].quarters[2], s.nodes[q[2]].quarters[1], s.nodes[q[3]].quarters[0])
}

func (t Tree) widened(level int) Tree {
	for ; t.Level < level; t.Level++ {
		q := t.Store.nodes[t.Root].quarters
		t.Root = t.Store.Join(t.Store.Join(0, 0, 0, q[0]), t.Store.Join(0, 0, q[1], 0), t.Store.Join(0, q[2], 0, 0), t.Store.Join(q[3], 0, 0, 0))
	}
	return t
}

// Trimmed is the smallest tree of the same board.
func (t Tree) Trimmed() Tree {
	t = t.widened(minLevel)
	for ; t.Level > minLevel; t.Level-- {
		q := t.Store.nodes[t.Root].quarters
		for k, quarter := range q {
			outer := t.Store.nodes[quarter].quarters
			outer[3-k] = 0
			if outer != [4]ID{} {
				return t
			}
		}
		t.Store.narrow(&q)
		t.Root = t.Store.join(&q)
	}
	return t
}

func (t Tree) corner() image.Point { return image.Pt(-1<<(t.Level-1), -1<<(t.Level-1)) }

func quarterAt(corner image.Point, level, k int) image.Point {
	return corner.Add(image.Pt(k&1<<(level-1), k>>1<<(level-1)))
}

// A placedTile is a tile that is not empty.
type placedTile struct {
	place image.Point
	root  ID
}

// TreeOf stores tiles as a tree. The tree is wrong if the store is full afterwards.
func (s *Store) TreeOf(tiles grid.Blocks) Tree {
	squares := map[image.Point]ID{}
	reach := 0
	for place, cells := range tiles {
		squares[place] = s.addBlock(cells)
		reach = max(reach, place.X, place.Y, ^place.X, ^place.Y)
	}
	level := tileLevel
	for ; reach > 0; reach >>= 1 {
		parents := make(map[image.Point][4]ID, len(squares)/2)
		for place, i := range squares {
			parent := image.Pt(place.X>>1, place.Y>>1)
			q := parents[parent]
			q[place.Y&1*2+place.X&1] = i
			parents[parent] = q
		}
		clear(squares)
		for place, q := range parents {
			squares[place] = s.Join(q[0], q[1], q[2], q[3])
		}
		level++
	}
	root := s.Join(squares[image.Pt(-1, -1)], squares[image.Pt(0, -1)], squares[image.Pt(-1, 0)], squares[image.Pt(0, 0)])
	return Tree{s, root, level + 1}.Trimmed()
}

func (s *Store) addBlock(cells *grid.Block) ID {
	var quarters [4]ID
	var q [4][4]ID
	for y := range 4 {
		var leaves [4]Leaf
		for i := range 4 {
			row := func(j int) uint64 { return cells[grid.WordOf(y*LeafSide+4*j+i)] }
			leaves[0][i], leaves[1][i], leaves[2][i], leaves[3][i] = transpose(row(0), row(1), row(2), row(3))
		}
		for x := range leaves {
			q[y/2*2+x/2][y%2*2+x%2] = s.AddLeaf(&leaves[x])
		}
	}
	for k := range q {
		quarters[k] = s.join(&q[k])
	}
	return s.join(&quarters)
}

func (s *Store) fillBlock(cells *grid.Block, tile ID) {
	*cells = grid.Block{}
	q := &s.nodes[tile].quarters
	for y := range 4 {
		west, east := s.nodes[q[y&2]].quarters[y&1*2:], s.nodes[q[y&2+1]].quarters[y&1*2:]
		if west[0]|west[1]|east[0]|east[1] == 0 {
			continue
		}
		a, b, c, d := s.Leaf(west[0]), s.Leaf(west[1]), s.Leaf(east[0]), s.Leaf(east[1])
		for i := range 4 {
			row := func(j int) *uint64 { return &cells[grid.WordOf(y*LeafSide+4*j+i)] }
			*row(0), *row(1), *row(2), *row(3) = transpose(a[i], b[i], c[i], d[i])
		}
	}
}

// transpose takes four words for a matrix of 16-bit numbers. It turns a word
// from each of four leaves side by side into four rows of a tile, and back.
func transpose(a, b, c, d uint64) (_, _, _, _ uint64) {
	const even, low = 0x0000FFFF0000FFFF, 0xFFFFFFFF
	a, b = a&even|b&even<<16, a>>16&even|b&^even
	c, d = c&even|d&even<<16, c>>16&even|d&^even
	return a&low | c<<32, b&low | d<<32, a>>32 | c&^low, b>>32 | d&^low
}

// Blocks yields the tiles that are not empty.
func (t Tree) Blocks() grid.Blocks {
	return func(yield func(image.Point, *grid.Block) bool) {
		var cells grid.Block
		var rows [MaxLevel][]placedTile // by level, to be used again
		// strip goes through a row of squares: first through their upper halves, then their lower ones.
		var strip func(squares []placedTile, level int) bool
		strip = func(squares []placedTile, level int) bool {
			for i := 0; level == tileLevel && i < len(squares); i++ {
				t.Store.fillBlock(&cells, squares[i].root)
				if !yield(grid.PlaceOf(squares[i].place), &cells) {
					return false
				}
			}
			for half := 0; level > tileLevel && half < 2; half++ {
				parts := rows[level-1][:0]
				for _, square := range squares {
					for k := 2 * half; k < 2*half+2; k++ {
						if quarter := t.Store.nodes[square.root].quarters[k]; quarter != 0 {
							parts = append(parts, placedTile{quarterAt(square.place, level, k), quarter})
						}
					}
				}
				rows[level-1] = parts
				if len(parts) > 0 && !strip(parts, level-1) {
					return false
				}
			}
			return true
		}
		strip([]placedTile{{t.corner(), t.Root}}, t.Level)
	}
}

// Fold computes a value for each different square once, from the values of its quarters, down to the given level.
func Fold[T any](t Tree, lowest int, of func(ID) T, join func(level int, quarters [4]T) T) T {
	known := map[ID]T{}
	var visit func(i ID, level int) T
	visit = func(i ID, level int) (value T) {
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
		for k, q := range t.Store.nodes[i].quarters {
			quarters[k] = visit(q, level-1)
		}
		value = join(level, quarters)
		known[i] = value
		return value
	}
	return visit(t.Root, t.Level)
}

// CopyTo copies a tree into another store. The copy is wrong if that store is full afterwards.
func (t Tree) CopyTo(s *Store) Tree {
	root := Fold(t, LeafLevel, func(i ID) ID { return s.AddLeaf(t.Store.Leaf(i)) }, func(_ int, q [4]ID) ID { return s.Join(q[0], q[1], q[2], q[3]) })
	return Tree{s, root, t.Level}
}

// Shifted moves a tree down by one row, or with -1 up. The result is wrong if the store is full afterwards.
func (t Tree) Shifted(dy int) (Tree, error) {
	t = t.widened(t.Level + 1)
	most := 1<<16 + 16*(len(t.Store.nodes)+len(t.Store.leaves))
	known := map[[2]ID]ID{}
	// move gives a square after the shift, which takes a row from the square beside it.
	var move func(own, beside ID, level int) ID
	move = func(own, beside ID, level int) ID {
		moved, ok := known[[2]ID{own, beside}]
		if ok || own|beside == 0 || len(known) > most {
			return moved
		}
		if level == LeafLevel {
			var l Leaf
			for y := range LeafSide {
				from := t.Store.Leaf(own)
				if y-dy < 0 || y-dy == LeafSide {
					from = t.Store.Leaf(beside)
				}
				l.AddRow(y, from.Row((y-dy)&(LeafSide-1)))
			}
			moved = t.Store.AddLeaf(&l)
		} else {
			q, other := t.Store.nodes[own].quarters, t.Store.nodes[beside].quarters
			source := [4]ID{other[2], other[3], q[0], q[1]}
			if dy < 0 {
				source = [4]ID{q[2], q[3], other[0], other[1]}
			}
			for k := range q {
				source[k] = move(q[k], source[k], level-1)
			}
			moved = t.Store.Join(source[0], source[1], source[2], source[3])
		}
		known[[2]ID{own, beside}] = moved
		return moved
	}
	t.Root = move(t.Root, 0, t.Level)
	if len(known) > most {
		return t, errors.New("the pattern's squares meet in too many different ways")
	}
	return t.Trimmed(), nil
}
