package hashlife

import (
	"math/bits"

	"github.com/puzzlebatch/batch/sim/internal/hugepages"
)

// An index is a hash table of the positions in a list. A slot has a position in its
// low bits, and bits of the item's hash in the others. An empty slot is 0.
type index struct {
	slots    []uint32
	position uint32 // the mask of the low bits
}

const (
	slotsPerItem = 2
	indexBytes   = 4 * slotsPerItem
)

// newIndex is for a list whose capacity is a power of two.
func newIndex(capacity int) index {
	x := index{make([]uint32, slotsPerItem*capacity), uint32(capacity - 1)}
	hugepages.Advise(x.slots)
	clear(x.slots) // a fresh page that is read before it is written faults twice
	return x
}

// home is the first slot to try.
func (x index) home(hash uint64) int { return int(hash>>32) & (len(x.slots) - 1) }

func (x index) next(at int) int { return (at + 1) & (len(x.slots) - 1) }

func (x index) slot(hash uint64, position int) uint32 {
	return uint32(hash)&^x.position | uint32(position)
}

// match is the position in a slot, or 0 if the slot is for another hash.
func (x index) match(slot uint32, hash uint64) uint32 {
	i := slot ^ x.slot(hash, 0)
	return i & uint32((int64(i)-int64(x.position)-1)>>63)
}

// fill enters positions 1 to length-1 in an empty index.
func (x index) fill(length int, hashOf func(position int) uint64) {
	for i := 1; i < length; i++ {
		hash := hashOf(i)
		at := x.home(hash)
		for x.slots[at] != 0 {
			at = x.next(at)
		}
		x.slots[at] = x.slot(hash, i)
	}
}

func hashWords(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9E3779B97F4A7C15, b^0xD6E8FEB86659FD93)
	return (high ^ low) * 0xA0761D6478BD642F
}

// halves is written so that the compiler makes two loads of it.
func halves(q *[4]ID) (north, south uint64) {
	return uint64(q[0]) | uint64(q[1])<<32, uint64(q[2]) | uint64(q[3])<<32
}

func hashNode(q *[4]ID) uint64 { return hashWords(halves(q)) }

func hashLeaf(l *Leaf) uint64 {
	high1, low1 := bits.Mul64(l[0]^0x2D358DCCAA6C78A5, l[1]^0x8BB84B93962EACC9)
	high2, low2 := bits.Mul64(l[2]^0x4B33A62ED433D4A3, l[3]^0x4D5A2DA51DE1AA47)
	return hashWords(high1^low1, high2^low2)
}
