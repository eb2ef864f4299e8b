package life

// A kernelSet is one implementation of the inner loops.
type kernelSet struct {
	conway func(b *Board, tiles []int32, reaches []reach)
	// conwayUnseen may leave the reaches as they are.
	conwayUnseen func(b *Board, tiles []int32, reaches []reach)
	count        func(s *surroundings, counts *[4]block)
	match        func(out *block, counts *[4]block, cells *block, conditions []condition)
	draw         func(out, candidates *block, o *odds, key uint64)
	commit       func(next, result, inside, immortal *block, restless uint64) reach
	leaves       func(out, nw, ne, sw, se *leaf, generations int, p *program)
}

var portable = kernelSet{conway, conway, count, match, draw, commit, stepLeaves}

// kernels is the set in use: the fastest that this processor runs.
var kernels = portable

func addBits(a, b, c uint64) (ones, twos uint64) {
	half := a ^ b
	return half ^ c, a&b | half&c
}

// rowSums counts, for each cell of a row, its two neighbours in the row, and those with the cell itself.
type rowSums struct{ sideOnes, sideTwos, ones, twos uint64 }

func (s *surroundings) sums(west, cells, east uint64) rowSums {
	return sumRow(cells, cells<<1|west>>(s.westShift&63), cells>>1|east<<(s.eastShift&63))
}

func sumRow(cells, left, right uint64) rowSums {
	ones, twos := left^right, left&right
	return rowSums{ones, twos, ones ^ cells, twos | ones&cells}
}

// sumRows does so for a tile's rows in order, between the two rows beyond it.
func (s *surroundings) sumRows(rows *[tileSide + 2]rowSums) {
	rows[0], rows[tileSide+1] = s.sums(s.above[0], s.above[1], s.above[2]), s.sums(s.below[0], s.below[1], s.below[2])
	west, cells, east := s.strip[0], s.strip[1], s.strip[2]
	for row := range tileSide {
		i := wordOf(row)
		rows[row+1] = s.sums(west[i], cells[i], east[i])
	}
}

func conwayRow(above, here, below rowSums, cells uint64) uint64 {
	ones, carry := addBits(above.ones, here.sideOnes, below.ones)
	// Two or three neighbours: exactly one of the four twos is set.
	oneTwo := (above.twos ^ below.twos ^ here.sideTwos ^ carry) & ((above.twos | below.twos) ^ (here.sideTwos | carry))
	return oneTwo & (ones | cells)
}

// conway steps whole tiles under B3/S23, and says where each differs from what it overwrote.
func conway(b *Board, tiles []int32, reaches []reach) {
	var s surroundings
	var rows [tileSide + 2]rowSums
	var changed block
	for n, tile := range tiles {
		b.surround(tile, &s)
		s.sumRows(&rows)
		cells, next := &b.now[tile], &b.next[tile]
		for row := range tileSide {
			i := wordOf(row)
			result := conwayRow(rows[row], rows[row+1], rows[row+2], cells[i])
			changed[i], next[i] = result^next[i], result
		}
		reaches[n] = reachOf(&changed)
	}
}

// count writes each cell's number of neighbours as four bit planes.
func count(s *surroundings, counts *[4]block) {
	var rows [tileSide + 2]rowSums
	s.sumRows(&rows)
	for row := range tileSide {
		above, here, below, i := &rows[row], &rows[row+1], &rows[row+2], wordOf(row)
		ones, carry := addBits(above.ones, here.sideOnes, below.ones)
		twos, fours := addBits(above.twos, here.sideTwos, below.twos)
		counts[0][i], counts[1][i], counts[2][i], counts[3][i] = ones, twos^carry, fours^twos&carry, fours&twos&carry
	}
}

// match sets out to the cells that meet any of the conditions. There is at least one.
func match(out *block, counts *[4]block, cells *block, conditions []condition) {
	*out = block{}
	for _, c := range conditions {
		for i := range out {
			out[i] |= ^((counts[0][i] ^ c.count[0]) | (counts[1][i] ^ c.count[1]) | (counts[2][i] ^ c.count[2]) | (counts[3][i] ^ c.count[3]) |
				(cells[i]^c.alive)&c.cares)
		}
	}
}

// commit stores a result and says where it differs from what it overwrote; if restless, also where it is alive.
func commit(next, result, inside, immortal *block, restless uint64) reach {
	var changed block
	for i := range next {
		word := result[i]&inside[i] | immortal[i]
		changed[i], next[i] = (word^next[i])|word&restless, word
	}
	return reachOf(&changed)
}
