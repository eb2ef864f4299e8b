package life

import (
	"math/bits"
	"unsafe"

	"github.com/puzzlebatch/batch/sim/internal/hugepages"
)

// An id names a leaf or a node of a [store]. 0 is the empty square of any size.
type id uint32

const (
	leafMark id = 1 << 31
	unknown  id = 1<<32 - 1
)

// A node is a square of four smaller ones: north-west, north-east, south-west and south-east.
type node struct {
	quarters [4]id
	// fast is its middle after a quarter of its side in generations. slow is that after 2^slowStep, which is less.
	fast, slow id
	slowStep   uint32
}

// A store holds each square once. It has no pointers, so the garbage collector has nothing to look at.
type store struct {
	nodes      []node
	leaves     []leaf
	nodeIndex  index
	leafIndex  index
	full       bool // it has refused a square, so what has been computed since is wrong
	makeRoom   func(bytes int64) bool
	allocation int64
}

// An index is a hash table of half a hash and a position in each slot, so that growing it needs no square.
type index []uint64

func newStore(makeRoom func(bytes int64) bool) *store {
	const first = 1 << 9
	s := &store{makeRoom: makeRoom}
	s.nodes, s.nodeIndex = make([]node, 1, first), make(index, 2*first)
	s.leaves, s.leafIndex = make([]leaf, 1, first), make(index, 2*first)
	return s
}

func hashWords(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9E3779B97F4A7C15, b^0xD6E8FEB86659FD93)
	return (high ^ low) * 0xA0761D6478BD642F >> 32
}

func hashNode(nw, ne, sw, se id) uint64 {
	return hashWords(uint64(nw)<<32|uint64(ne), uint64(sw)<<32|uint64(se))
}

func hashLeaf(l *leaf) uint64 {
	high1, low1 := bits.Mul64(l[0]^0x2D358DCCAA6C78A5, l[1]^0x8BB84B93962EACC9)
	high2, low2 := bits.Mul64(l[2]^0x4B33A62ED433D4A3, l[3]^0x4D5A2DA51DE1AA47)
	return hashWords(high1^low1, high2^low2)
}

// join returns the square of four others.
func (s *store) join(nw, ne, sw, se id) id {
	if nw|ne|sw|se == 0 {
		return 0
	}
	hash, mask := hashNode(nw, ne, sw, se), uint64(len(s.nodeIndex)-1)
	at := hash & mask
	for ; s.nodeIndex[at] != 0; at = (at + 1) & mask {
		if slot := s.nodeIndex[at]; slot>>32 == hash {
			if q := &s.nodes[uint32(slot)].quarters; q[0] == nw && q[1] == ne && q[2] == sw && q[3] == se {
				return id(slot)
			}
		}
	}
	n := len(s.nodes)
	if n == cap(s.nodes) {
		if !grow(s, &s.nodes, &s.nodeIndex) {
			return 0
		}
		return s.join(nw, ne, sw, se)
	}
	s.nodes = append(s.nodes, node{quarters: [4]id{nw, ne, sw, se}, fast: unknown, slow: unknown})
	s.nodeIndex[at] = hash<<32 | uint64(n)
	return id(n)
}

func (s *store) addLeaf(l *leaf) id {
	if l[0]|l[1]|l[2]|l[3] == 0 {
		return 0
	}
	hash, mask := hashLeaf(l), uint64(len(s.leafIndex)-1)
	at := hash & mask
	for ; s.leafIndex[at] != 0; at = (at + 1) & mask {
		if slot := s.leafIndex[at]; slot>>32 == hash && s.leaves[uint32(slot)] == *l {
			return id(slot) | leafMark
		}
	}
	n := len(s.leaves)
	if n == cap(s.leaves) {
		if !grow(s, &s.leaves, &s.leafIndex) {
			return 0
		}
		return s.addLeaf(l)
	}
	s.leaves = append(s.leaves, *l)
	s.leafIndex[at] = hash<<32 | uint64(n)
	return id(n) | leafMark
}

func (s *store) leaf(i id) *leaf { return &s.leaves[i&^leafMark] }

// grow doubles a list and its index, unless there is no room.
func grow[T any](s *store, list *[]T, x *index) bool {
	var item T
	size := 2 * cap(*list)
	bytes := int64(size) * int64(unsafe.Sizeof(item)+16)
	// For a moment the old ones are there too.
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
func (s *store) collect(roots []*id) {
	// The indexes are rebuilt anyway, so meanwhile they hold the new numbers.
	clear(s.nodeIndex)
	clear(s.leafIndex)
	number := func(i id) *uint64 {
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
	renumbered := func(i id) id {
		if i == 0 {
			return 0
		}
		if i == unknown || *number(i) == 0 {
			return unknown
		}
		return id(*number(i))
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
func keepMarked[T any](list []T, marks index, mark id) []T {
	kept := 1
	for i := 1; i < len(list); i++ {
		if marks[i] != 0 {
			list[kept] = list[i]
			marks[i] = uint64(id(kept) | mark)
			kept++
		}
	}
	return list[:kept]
}

func (s *store) reindex() {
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
