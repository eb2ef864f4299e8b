package tile

import (
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// Rows are interleaved, so the rows above and below a vector are the vectors before and after it, and their sums
// stay in registers. Conway's rule has a kernel of its own. Any other rule is a count and a match.

// A kernelSet is one implementation of the inner loops. This file has the Go twin
// of each kernel; kernels_simd.go puts assembly in their place.
type kernelSet struct {
	conway func(b *Board, tiles []int32, reaches []reach)
	// conwayUntracked may leave the reaches as they are.
	conwayUntracked func(b *Board, tiles []int32, reaches []reach)
	count           func(s *surroundings, counts *[4]grid.Block)
	match           func(out *grid.Block, counts *[4]grid.Block, cells *grid.Block, conditions []rule.Condition)
	draw            func(out, candidates *grid.Block, o *odds, key uint64)
	commit          func(next, result, inside, immortal *grid.Block, keepAwake uint64) reach
}

var portable = kernelSet{conway, conway, count, match, draw, commit}

// kernels is the set in use: the fastest that this processor runs.
var kernels = portable

// surroundings are all that a tile's next generation depends on. cmd/asmgen reads this layout.
type surroundings struct {
	strip                [3]*grid.Block // to the west, the tile itself, to the east
	above, below         [3]uint64      // the rows beyond the strip
	westShift, eastShift uint64         // the last columns of the western tile and of this one
}

func (b *Board) surround(tile int32, s *surroundings) {
	near := &b.near[tile]
	for column := range 3 {
		s.strip[column] = &b.now[near[3*column+1]]
		s.above[column], s.below[column] = b.now[near[3*column]][grid.WordOf(grid.Side-1)], b.now[near[3*column+2]][grid.WordOf(0)]
	}
	s.westShift, s.eastShift = grid.Side-1, grid.Side-1
}

func (s *surroundings) sums(west, cells, east uint64) rule.RowSums {
	return rule.SumRow(cells, cells<<1|west>>(s.westShift&63), cells>>1|east<<(s.eastShift&63))
}

// sumRows sums the row above a tile, the tile's rows in order, and the row below.
func (s *surroundings) sumRows(rows *[grid.Side + 2]rule.RowSums) {
	rows[0], rows[grid.Side+1] = s.sums(s.above[0], s.above[1], s.above[2]), s.sums(s.below[0], s.below[1], s.below[2])
	west, cells, east := s.strip[0], s.strip[1], s.strip[2]
	for row := range grid.Side {
		i := grid.WordOf(row)
		rows[row+1] = s.sums(west[i], cells[i], east[i])
	}
}

func conwayRow(above, here, below rule.RowSums, cells uint64) uint64 {
	ones, carry := rule.AddBits(above.Ones, here.SideOnes, below.Ones)
	// Two or three neighbours: exactly one of the four twos is set.
	oneTwo := (above.Twos ^ below.Twos ^ here.SideTwos ^ carry) & ((above.Twos | below.Twos) ^ (here.SideTwos | carry))
	return oneTwo & (ones | cells)
}

// conway steps whole tiles under B3/S23, and stores the reach of the cells that changed in each.
func conway(b *Board, tiles []int32, reaches []reach) {
	var s surroundings
	var rows [grid.Side + 2]rule.RowSums
	var changed grid.Block
	for n, tile := range tiles {
		b.surround(tile, &s)
		s.sumRows(&rows)
		cells, next := &b.now[tile], &b.next[tile]
		for row := range grid.Side {
			i := grid.WordOf(row)
			result := conwayRow(rows[row], rows[row+1], rows[row+2], cells[i])
			changed[i], next[i] = result^next[i], result
		}
		reaches[n] = reachOf(&changed)
	}
}

// count writes each cell's number of neighbours as four bit planes.
func count(s *surroundings, counts *[4]grid.Block) {
	var rows [grid.Side + 2]rule.RowSums
	s.sumRows(&rows)
	for row := range grid.Side {
		above, here, below, i := &rows[row], &rows[row+1], &rows[row+2], grid.WordOf(row)
		ones, carry := rule.AddBits(above.Ones, here.SideOnes, below.Ones)
		twos, fours := rule.AddBits(above.Twos, here.SideTwos, below.Twos)
		counts[0][i], counts[1][i], counts[2][i], counts[3][i] = ones, twos^carry, fours^twos&carry, fours&twos&carry
	}
}

// match sets out to the cells that meet any of the conditions. There must be at least one condition.
func match(out *grid.Block, counts *[4]grid.Block, cells *grid.Block, conditions []rule.Condition) {
	*out = grid.Block{}
	for _, c := range conditions {
		for i := range out {
			out[i] |= ^((counts[0][i] ^ c.Count[0]) | (counts[1][i] ^ c.Count[1]) | (counts[2][i] ^ c.Count[2]) | (counts[3][i] ^ c.Count[3]) |
				(cells[i]^c.Alive)&c.Cares)
		}
	}
}

// draw adds to out the candidates whose number is below the threshold.
func draw(out, candidates *grid.Block, o *odds, key uint64) {
	step := uint32(key >> 32)
	for i, word := range candidates {
		low, high := uint32(key)^salt[2*i], uint32(key)^salt[2*i+1]
		for bit := 0; word != 0 && bit < drawBits; bit++ {
			var lowBits, highBits uint32
			low, lowBits = advance(low, step)
			high, highBits = advance(high, step)
			wanted := uint64(int64(int32(o.threshold[bit])))
			decided := ((uint64(highBits)<<32 | uint64(lowBits)) ^ wanted) & word
			out[i] |= decided & wanted
			word ^= decided
		}
	}
}

// commit stores a result, and returns the reach of the cells that changed.
// If keepAwake is all ones, the live cells count as changed too.
func commit(next, result, inside, immortal *grid.Block, keepAwake uint64) reach {
	var changed grid.Block
	for i := range next {
		word := result[i]&inside[i] | immortal[i]
		changed[i], next[i] = (word^next[i])|word&keepAwake, word
	}
	return reachOf(&changed)
}
