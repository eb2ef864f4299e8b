package seating

// splitColumns turns seats that hold columns 0-63 and 64-127 into even and odd columns.
func splitColumns(rows []foldedRow) {
	for y := range rows {
		for half, cells := range rows[y].seats {
			low, high := unshuffle(cells.even), unshuffle(cells.odd)
			rows[y].seats[half] = row{even: low&0xFFFFFFFF | high<<32, odd: low>>32 | high&^0xFFFFFFFF}
		}
	}
}

// unshuffle moves the even bits to the low half of x and the odd bits to the high half.
func unshuffle(x uint64) uint64 {
	for i, mask := range [...]uint64{0x2222222222222222, 0x0C0C0C0C0C0C0C0C, 0x00F000F000F000F0, 0x0000FF000000FF00, 0x00000000FFFF0000} {
		moved := (x ^ x>>(1<<i)) & mask
		x ^= moved ^ moved<<(1<<i)
	}
	return x
}

// measureGaps derives the floor masks from the seats.
func measureGaps(rows []foldedRow, inside *folded) {
	for y := range rows {
		r := &rows[y]
		for half := range 2 {
			floor := inside[half].without(r.seats[half])
			gap := floor.left()
			r.floor[half], r.floorPair[half], r.gap[0][half] = floor, floor.and(gap), gap
			gap = gap.and(gap.left())
			for level := 1; level < len(r.gap); level++ {
				r.gap[level][half] = gap
				gap = gap.and(gap.leftPairs(1 << (level - 1)))
			}
		}
		// Three classes, not seven, keep the branch on them predictable.
		switch {
		case r.gap[4] != folded{}:
			r.reach = 7
		case r.gap[2] != folded{}:
			r.reach = 4
		default:
			r.reach = 2
		}
	}
}

// peelAdjacent does one round of part 1. The last row is a guard that it fills
// with what lies beyond the fold; fold is all ones if the rows reach that far, else 0.
func peelAdjacent(rows []foldedRow, fold uint64) (fixed, vacated bool) {
	n := len(rows) - 1
	mirror := func(f folded) folded {
		return folded{f[1].and(row{fold, fold}), f[0].and(row{fold, fold})}
	}
	rows[n].active = mirror(rows[n-1].active)
	fixedTop, fixedBottom := fixAdjacent[top](rows), fixAdjacent[bottom](rows)
	rows[n].fixed = mirror(rows[n-1].fixed)
	vacatedTop, vacatedBottom := vacateAdjacent[top](rows), vacateAdjacent[bottom](rows)
	return fixedTop || fixedBottom, vacatedTop || vacatedBottom
}

// fixAdjacent fixes the seats with fewer than four active neighbours. It marks them and those beside them.
func fixAdjacent[H side](rows []foldedRow) bool {
	half := halfOf[H]()
	var aboveOnes, aboveTwos row
	var anyFixed uint64
	for y := 1; y < len(rows); y++ {
		r, below := &rows[y-1], rows[y].active[half]
		active := r.active[half]
		right, left := active.right(), active.left()
		belowOnes, belowTwos := addRows(below.right(), below.left(), below)
		_, carry := addRows(aboveOnes, right.xor(left), belowOnes)
		// Four or more means two or more of these four twos.
		twos, fours := addRows(aboveTwos, right.and(left), belowTwos)
		crowded := fours.or(twos.and(carry))
		aboveOnes, aboveTwos = addRows(right, left, active)

		fixed := active.without(crowded)
		anyFixed |= fixed.even | fixed.odd
		r.occupied[half] = r.occupied[half].or(fixed)
		r.active[half] = active.xor(fixed)
		r.fixed[half] = fixed.or(fixed.right()).or(fixed.left())
	}
	return anyFixed != 0
}

func vacateAdjacent[H side](rows []foldedRow) bool {
	half := halfOf[H]()
	var above, anyVacated row
	for y := 1; y < len(rows); y++ {
		here := rows[y-1].fixed[half]
		anyVacated = anyVacated.or(rows[y-1].vacate(half, above.or(here).or(rows[y].fixed[half])))
		above = here
	}
	return anyVacated.any()
}

// vacate ends the active seats that see a fixed one, and returns them.
func (r *foldedRow) vacate(half int, seesFixed row) row {
	vacated := r.active[half].and(seesFixed)
	r.active[half] = r.active[half].xor(vacated)
	return vacated
}
