package life

import "math/bits"

const (
	leafLevel = 4
	leafSide  = 1 << leafLevel
)

// A leaf is 16×16 cells of a quadtree. Word i holds rows i, 4+i, 8+i and 12+i,
// so that as in a block, the rows above and below are the words before and after.
type leaf [4]uint64

func (l *leaf) row(y int) uint64 { return l[y&3] >> (y >> 2 * leafSide) & (1<<leafSide - 1) }

func (l *leaf) addRow(y int, cells uint64) {
	l[y&3] |= cells & (1<<leafSide - 1) << (y >> 2 * leafSide)
}

func (l *leaf) count() int64 {
	return int64(bits.OnesCount64(l[0]) + bits.OnesCount64(l[1]) + bits.OnesCount64(l[2]) + bits.OnesCount64(l[3]))
}

// middleOf is the middle of a square of four leaves.
func middleOf(nw, ne, sw, se *leaf) (middle leaf) {
	const low = 0x00FF00FF00FF00FF
	for i := range middle {
		top := nw[i]>>8&low | ne[i]&low<<8
		bottom := sw[i]>>8&low | se[i]&low<<8
		middle[i] = top>>32 | bottom<<32
	}
	return middle
}

// A square is 32×32 cells. Row 4j+i is the jth half of a word in vector i.
type square [4][4]uint64

// stepLeaves runs a square of four leaves for 1 to 8 generations, and keeps its
// middle. What comes in over the edges is wrong, but does not reach that.
func stepLeaves(out, nw, ne, sw, se *leaf, generations int, p *program) {
	var now square
	for i := range now {
		for half, pair := range [2][2]uint64{{nw[i], ne[i]}, {sw[i], se[i]}} {
			for k := range 2 {
				west, east := pair[0]>>(32*k), pair[1]>>(32*k)
				now[i][2*half+k] = west&0xFFFF | east&0xFFFF<<16 | west&0xFFFF0000<<16 | east&0xFFFF0000<<32
			}
		}
	}
	for range generations {
		now = now.step(p)
	}
	for i := range out {
		upper, lower := now[i][1]>>8, now[i][2]>>8
		out[i] = upper&0xFFFF | upper>>16&0xFFFF0000 | lower&0xFFFF<<32 | lower>>32&0xFFFF<<48
	}
}

func (s *square) step(p *program) (next square) {
	var sums [6][4]rowSums // of the vectors, between those above the first and below the last
	for w := range 4 {
		above := s[3][w]<<32 | s[3][(w+3)%4]>>32
		below := s[0][w]>>32 | s[0][(w+1)%4]<<32
		for i, cells := range [...]uint64{above, s[0][w], s[1][w], s[2][w], s[3][w], below} {
			ones, twos := cells<<1^cells>>1, cells<<1&(cells>>1)
			sums[i][w] = rowSums{ones, twos, ones ^ cells, twos | ones&cells}
		}
	}
	for i := range next {
		for w := range 4 {
			above, here, below := &sums[i][w], &sums[i+1][w], &sums[i+2][w]
			ones, carry := addBits(above.ones, here.sideOnes, below.ones)
			twos, fours := addBits(above.twos, here.sideTwos, below.twos)
			count := [4]uint64{ones, twos ^ carry, fours ^ twos&carry, fours & twos & carry}
			for k := range p.certain {
				c := &p.certain[k]
				next[i][w] |= ^((count[0] ^ c.count[0]) | (count[1] ^ c.count[1]) | (count[2] ^ c.count[2]) | (count[3] ^ c.count[3]) | (s[i][w]^c.alive)&c.cares)
			}
		}
	}
	return next
}
