// Package hashlife runs a Life board as a quadtree that remembers the result of each square.
//
// A [Store] holds squares, a [Tree] is a board made of them, and a [Stepper] moves
// trees on. The inner loops are in results.go and leaf.go.
package hashlife

import (
	"unsafe"

	"github.com/puzzlebatch/batch/sim/internal/hugepages"
)

// An ID names a leaf or a node of a [Store]. 0 is the empty square of any size.
type ID uint32

const (
	leafMark ID = 1 << 31
	unknown  ID = 1<<32 - 1
)

// A node is a square of four smaller ones: north-west, north-east, south-west and south-east.
type node struct {
	quarters [4]ID
	// fast is the square's middle after a quarter of its side in generations.
	// slow is the middle after 2^slowStep generations, which is fewer.
	fast, slow ID
	slowStep   uint32
}

// A Store holds each square once. It has no pointers, so the garbage collector has nothing to look at.
type Store struct {
	nodes      []node
	leaves     []Leaf
	nodeIndex  index
	leafIndex  index
	full       bool // see [Store.Full]
	makeRoom   func(bytes int64) bool
	allocation int64
}

// NewStore returns a store that asks makeRoom before it grows to so many bytes.
func NewStore(makeRoom func(bytes int64) bool) *Store {
	const first = 1 << 9
	s := &Store{makeRoom: makeRoom}
	s.nodes, s.nodeIndex = make([]node, 1, first), newIndex(first)
	s.leaves, s.leafIndex = make([]Leaf, 1, first), newIndex(first)
	return s
}

// Full reports whether the store has refused a square. All that has been computed since is wrong.
func (s *Store) Full() bool { return s.full }

// Join returns the square of four others.
func (s *Store) Join(nw, ne, sw, se ID) ID { return s.join(&[4]ID{nw, ne, sw, se}) }

func (s *Store) join(q *[4]ID) ID {
	if *q == [4]ID{} {
		return 0
	}
	x, hash := &s.nodeIndex, hashNode(q)
	at := x.home(hash)
	for ; x.slots[at] != 0; at = x.next(at) {
		if i := x.match(x.slots[at], hash); i != 0 && s.nodes[i].quarters == *q {
			return ID(i)
		}
	}
	n := len(s.nodes)
	if n == cap(s.nodes) {
		if !grow(s, &s.nodes, x) {
			return 0
		}
		s.indexNodes()
		return s.join(q)
	}
	s.nodes = append(s.nodes, node{quarters: *q, fast: unknown, slow: unknown})
	x.slots[at] = x.slot(hash, n)
	return ID(n)
}

// joinAll is [Store.Join] for the squares of a batch. Most are stored already, in one of the first two slots.
// The loops that find those have no branch that depends on memory, so the processor waits for many at once.
func (s *Store) joinAll(ids []ID, squares [][4]ID) {
	x, nodes := s.nodeIndex, s.nodes
	ids = ids[:len(squares)]
	for k := range squares {
		hash := hashNode(&squares[k])
		at := x.home(hash)
		ids[k] = ID(max(x.match(x.slots[at], hash), x.match(x.slots[x.next(at)], hash)))
	}
	var missed [5 * batchSize]uint8
	var count uint64
	for k := range squares {
		north, south := halves(&squares[k])
		foundNorth, foundSouth := halves(&nodes[ids[k]].quarters)
		missed[count] = uint8(k)
		difference := (north ^ foundNorth) | (south ^ foundSouth)
		count += (difference | -difference) >> 63 // 1 unless it is 0
	}
	for _, k := range missed[:count] {
		ids[k] = s.join(&squares[k])
	}
}

// AddLeaf returns the square of a leaf, which it copies.
func (s *Store) AddLeaf(l *Leaf) ID {
	if l[0]|l[1]|l[2]|l[3] == 0 {
		return 0
	}
	x, hash := &s.leafIndex, hashLeaf(l)
	at := x.home(hash)
	for ; x.slots[at] != 0; at = x.next(at) {
		if i := x.match(x.slots[at], hash); i != 0 && s.leaves[i] == *l {
			return ID(i) | leafMark
		}
	}
	n := len(s.leaves)
	if n == cap(s.leaves) {
		if !grow(s, &s.leaves, x) {
			return 0
		}
		s.indexLeaves()
		return s.AddLeaf(l)
	}
	s.leaves = append(s.leaves, *l)
	x.slots[at] = x.slot(hash, n)
	return ID(n) | leafMark
}

// Leaf is valid until the store changes.
func (s *Store) Leaf(i ID) *Leaf { return &s.leaves[i&^leafMark] }

// grow doubles a list and gives it an empty index, unless there is no room.
func grow[T any](s *Store, list *[]T, x *index) bool {
	var item T
	size := 2 * cap(*list)
	bytes := int64(size) * int64(unsafe.Sizeof(item)+indexBytes)
	// For a moment the old list and index are there too.
	if s.full || size > 1<<30 || !s.makeRoom(s.allocation+bytes) {
		s.full = true
		return false
	}
	s.allocation += bytes / 2
	larger := make([]T, len(*list), size)
	hugepages.Advise(larger[:size])
	copy(larger, *list)
	*list = larger
	*x = newIndex(size)
	return true
}

// collect keeps only the squares that the roots are made of, and renumbers them.
// A square comes after its quarters, so one pass down marks them and one pass up moves them.
func (s *Store) collect(roots []*ID) {
	// The indexes are rebuilt anyway, so meanwhile they hold the new numbers.
	clear(s.nodeIndex.slots)
	clear(s.leafIndex.slots)
	number := func(i ID) *uint32 {
		if i&leafMark != 0 {
			return &s.leafIndex.slots[i&^leafMark]
		}
		return &s.nodeIndex.slots[i]
	}
	for _, root := range roots {
		*number(*root) = 1
	}
	for i := len(s.nodes) - 1; i > 0; i-- {
		if s.nodeIndex.slots[i] != 0 {
			for _, q := range s.nodes[i].quarters {
				*number(q) = 1
			}
		}
	}
	s.nodeIndex.slots[0] = 0
	s.leaves = keepMarked(s.leaves, s.leafIndex.slots, leafMark)
	s.nodes = keepMarked(s.nodes, s.nodeIndex.slots, 0)
	renumbered := func(i ID) ID {
		if i == 0 {
			return 0
		}
		if i == unknown || *number(i) == 0 {
			return unknown
		}
		return ID(*number(i))
	}
	for i := 1; i < len(s.nodes); i++ {
		n := &s.nodes[i]
		for k, q := range n.quarters {
			n.quarters[k] = renumbered(q)
		}
		n.fast, n.slow = renumbered(n.fast), renumbered(n.slow)
	}
	for _, root := range roots {
		*root = renumbered(*root)
	}
	clear(s.nodeIndex.slots)
	clear(s.leafIndex.slots)
	s.indexNodes()
	s.indexLeaves()
	s.full = false
}

// keepMarked moves the marked items to the front, and puts their new ids in place of the marks.
func keepMarked[T any](list []T, marks []uint32, mark ID) []T {
	kept := 1
	for i := 1; i < len(list); i++ {
		if marks[i] != 0 {
			list[kept] = list[i]
			marks[i] = uint32(ID(kept) | mark)
			kept++
		}
	}
	return list[:kept]
}

func (s *Store) indexNodes() {
	s.nodeIndex.fill(len(s.nodes), func(i int) uint64 { return hashNode(&s.nodes[i].quarters) })
}

func (s *Store) indexLeaves() {
	s.leafIndex.fill(len(s.leaves), func(i int) uint64 { return hashLeaf(&s.leaves[i]) })
}
