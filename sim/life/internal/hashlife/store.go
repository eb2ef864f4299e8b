// Package hashlife runs a Life board as a quadtree that remembers the result of each square.
//
// A [Store] holds squares, a [Tree] is a board made of them, and a [Stepper] moves
// trees on. The inner loop is in leaf.go.
package hashlife

import (
	"math/bits"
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

// An index is a hash table of half a hash and a position in each slot, so that growing it needs no square.
type index []uint64

// NewStore returns a store that asks makeRoom before it grows to so many bytes.
func NewStore(makeRoom func(bytes int64) bool) *Store {
	const first = 1 << 9
	s := &Store{makeRoom: makeRoom}
	s.nodes, s.nodeIndex = make([]node, 1, first), make(index, 2*first)
	s.leaves, s.leafIndex = make([]Leaf, 1, first), make(index, 2*first)
	return s
}

// Full reports whether the store has refused a square. All that has been computed since is wrong.
func (s *Store) Full() bool { return s.full }

func hashWords(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9E3779B97F4A7C15, b^0xD6E8FEB86659FD93)
	return (high ^ low) * 0xA0761D6478BD642F >> 32
}

func hashNode(nw, ne, sw, se ID) uint64 {
	return hashWords(uint64(nw)<<32|uint64(ne), uint64(sw)<<32|uint64(se))
}

func hashLeaf(l *Leaf) uint64 {
	high1, low1 := bits.Mul64(l[0]^0x2D358DCCAA6C78A5, l[1]^0x8BB84B93962EACC9)
	high2, low2 := bits.Mul64(l[2]^0x4B33A62ED433D4A3, l[3]^0x4D5A2DA51DE1AA47)
	return hashWords(high1^low1, high2^low2)
}

// Join returns the square of four others.
func (s *Store) Join(nw, ne, sw, se ID) ID {
	if nw|ne|sw|se == 0 {
		return 0
	}
	hash, mask := hashNode(nw, ne, sw, se), uint64(len(s.nodeIndex)-1)
	at := hash & mask
	for ; s.nodeIndex[at] != 0; at = (at + 1) & mask {
		if slot := s.nodeIndex[at]; slot>>32 == hash {
			if q := &s.nodes[uint32(slot)].quarters; q[0] == nw && q[1] == ne && q[2] == sw && q[3] == se {
				return ID(slot)
			}
		}
	}
	n := len(s.nodes)
	if n == cap(s.nodes) {
		if !grow(s, &s.nodes, &s.nodeIndex) {
			return 0
		}
		return s.Join(nw, ne, sw, se)
	}
	s.nodes = append(s.nodes, node{quarters: [4]ID{nw, ne, sw, se}, fast: unknown, slow: unknown})
	s.nodeIndex[at] = hash<<32 | uint64(n)
	return ID(n)
}

// AddLeaf returns the square of a leaf, which it copies.
func (s *Store) AddLeaf(l *Leaf) ID {
	if l[0]|l[1]|l[2]|l[3] == 0 {
		return 0
	}
	hash, mask := hashLeaf(l), uint64(len(s.leafIndex)-1)
	at := hash & mask
	for ; s.leafIndex[at] != 0; at = (at + 1) & mask {
		if slot := s.leafIndex[at]; slot>>32 == hash && s.leaves[uint32(slot)] == *l {
			return ID(slot) | leafMark
		}
	}
	n := len(s.leaves)
	if n == cap(s.leaves) {
		if !grow(s, &s.leaves, &s.leafIndex) {
			return 0
		}
		return s.AddLeaf(l)
	}
	s.leaves = append(s.leaves, *l)
	s.leafIndex[at] = hash<<32 | uint64(n)
	return ID(n) | leafMark
}

// Leaf is valid until the store changes.
func (s *Store) Leaf(i ID) *Leaf { return &s.leaves[i&^leafMark] }

// grow doubles a list and its index, unless there is no room.
func grow[T any](s *Store, list *[]T, x *index) bool {
	var item T
	size := 2 * cap(*list)
	bytes := int64(size) * int64(unsafe.Sizeof(item)+16)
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

	old := *x
	*x = make(index, 2*size)
	hugepages.Advise(*x)
	for _, slot := range old {
		if slot != 0 {
			x.insert(slot)
		}
	}
	return true
}

func (x index) insert(slot uint64) {
	mask := uint64(len(x) - 1)
	at := slot >> 32 & mask
	for x[at] != 0 {
		at = (at + 1) & mask
	}
	x[at] = slot
}

// collect keeps only the squares that the roots are made of, and renumbers them.
// A square comes after its quarters, so one pass down marks them and one pass up moves them.
func (s *Store) collect(roots []*ID) {
	// The indexes are rebuilt anyway, so meanwhile they hold the new numbers.
	clear(s.nodeIndex)
	clear(s.leafIndex)
	number := func(i ID) *uint64 {
		if i&leafMark != 0 {
			return &s.leafIndex[i&^leafMark]
		}
		return &s.nodeIndex[i]
	}
	for _, root := range roots {
		*number(*root) = 1
	}
	for i := len(s.nodes) - 1; i > 0; i-- {
		if s.nodeIndex[i] != 0 {
			for _, q := range s.nodes[i].quarters {
				*number(q) = 1
			}
		}
	}
	s.nodeIndex[0] = 0
	s.leaves = keepMarked(s.leaves, s.leafIndex, leafMark)
	s.nodes = keepMarked(s.nodes, s.nodeIndex, 0)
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
	s.reindex()
	s.full = false
}

// keepMarked moves the marked items to the front, and puts their new ids in place of the marks.
func keepMarked[T any](list []T, marks index, mark ID) []T {
	kept := 1
	for i := 1; i < len(list); i++ {
		if marks[i] != 0 {
			list[kept] = list[i]
			marks[i] = uint64(ID(kept) | mark)
			kept++
		}
	}
	return list[:kept]
}

func (s *Store) reindex() {
	clear(s.nodeIndex)
	clear(s.leafIndex)
	for i := 1; i < len(s.nodes); i++ {
		q := &s.nodes[i].quarters
		s.nodeIndex.insert(hashNode(q[0], q[1], q[2], q[3])<<32 | uint64(i))
	}
	for i := 1; i < len(s.leaves); i++ {
		s.leafIndex.insert(hashLeaf(&s.leaves[i])<<32 | uint64(i))
	}
}
