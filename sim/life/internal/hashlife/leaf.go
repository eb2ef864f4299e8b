package hashlife

import (
	"math/bits"

	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// The size of a leaf, as a power of two and in cells.
const (
	LeafLevel = 4
	LeafSide  = 1 << LeafLevel
)

// A Leaf is 16×16 cells of a quadtree. Word i holds rows i, 4+i, 8+i and 12+i,
// so that as in a [grid.Block], the rows above and below are the words before and after.
type Leaf [4]uint64

// Row has column x in bit x.
func (l *Leaf) Row(y int) uint64 { return l[y&3] >> (y >> 2 * LeafSide) & (1<<LeafSide - 1) }

// AddRow makes alive the cells in the low 16 bits.
func (l *Leaf) AddRow(y int, cells uint64) {
	l[y&3] |= cells & (1<<LeafSide - 1) << (y >> 2 * LeafSide)
}

// Count is the number of live cells.
func (l *Leaf) Count() int64 {
	return int64(bits.OnesCount64(l[0]) + bits.OnesCount64(l[1]) + bits.OnesCount64(l[2]) + bits.OnesCount64(l[3]))
}

// middleOf is the middle of a square of four leaves.
func middleOf(nw, ne, sw, se *Leaf) (middle Leaf) {
	const low = 0x00FF00FF00FF00FF
	for i := range middle {
		top := nw[i]>>8&low | ne[i]&low<<8
		bottom := sw[i]>>8&low | se[i]&low<<8
		middle[i] = top>>32 | bottom<<32
	}
	return middle
}

// A Program is a rule without chance, made ready for the kernel.
type Program struct {
	conditions []rule.Condition
	conway     bool // B3/S23 has a kernel of its own
}

// Compile leaves out the conditions that hold only by chance.
func Compile(r rule.Rule) *Program {
	return &Program{conditions: r.Conditions()[100], conway: r == rule.Conway()}
}

// StepLeaves is the kernel in use: the Go twin below, unless kernels_amd64.go puts assembly in its place.
var StepLeaves = stepLeaves

// A square is 32×32 cells. Row 4j+i is the jth half of a word in vector i.
type square [4][4]uint64

// stepLeaves runs a square of four leaves for 1 to 8 generations, and keeps its
// middle. What comes in over the edges is wrong, but does not reach the middle.
func stepLeaves(out, nw, ne, sw, se *Leaf, generations int, p *Program) {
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

func (s *square) step(p *Program) (next square) {
	var sums [6][4]rule.RowSums // of the vectors, with the rows above the first and below the last
	for w := range 4 {
		above := s[3][w]<<32 | s[3][(w+3)%4]>>32
		below := s[0][w]>>32 | s[0][(w+1)%4]<<32
		for i, cells := range [...]uint64{above, s[0][w], s[1][w], s[2][w], s[3][w], below} {
			sums[i][w] = rule.SumRow(cells, cells<<1, cells>>1)
		}
	}
	for i := range next {
		for w := range 4 {
			above, here, below := &sums[i][w], &sums[i+1][w], &sums[i+2][w]
			ones, carry := rule.AddBits(above.Ones, here.SideOnes, below.Ones)
			twos, fours := rule.AddBits(above.Twos, here.SideTwos, below.Twos)
			count := [4]uint64{ones, twos ^ carry, fours ^ twos&carry, fours & twos & carry}
			for k := range p.conditions {
				c := &p.conditions[k]
				next[i][w] |= ^((count[0] ^ c.Count[0]) | (count[1] ^ c.Count[1]) | (count[2] ^ c.Count[2]) | (count[3] ^ c.Count[3]) | (s[i][w]^c.Alive)&c.Cares)
			}
		}
	}
	return next
}
