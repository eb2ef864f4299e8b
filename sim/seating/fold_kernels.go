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
		case r.gap[5] != folded{}:
			r.reach = 7
		case r.gap[2] != folded{}:
			r.reach = 5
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
	var anyFixed, anyVacated row

	rows[n].active = mirror(rows[n-1].active)
	for half := range 2 {
		var aboveOnes, aboveTwos row
		active := rows[0].active[half]
		for y := range n {
			r, below := &rows[y], rows[y+1].active[half]
			right, left := active.right(), active.left()
			belowOnes, belowTwos := addRows(below.right(), below.left(), below)
			_, carry := addRows(aboveOnes, right.xor(left), belowOnes)
			// Four or more means two or more of these four twos.
			twos, fours := addRows(aboveTwos, right.and(left), belowTwos)
			crowded := fours.or(twos.and(carry))

			fixed := active.without(crowded)
			anyFixed = anyFixed.or(fixed)
			r.occupied[half] = r.occupied[half].or(fixed)
			r.active[half] = active.xor(fixed)
			r.fixed[half] = fixed.or(fixed.right()).or(fixed.left())
			aboveOnes, aboveTwos = addRows(right, left, active)
			active = below
		}
	}

	rows[n].fixed = mirror(rows[n-1].fixed)
	for half := range 2 {
		var above row
		for y := range n {
			here := rows[y].fixed[half]
			anyVacated = anyVacated.or(rows[y].vacate(half, above.or(here).or(rows[y+1].fixed[half])))
			above = here
		}
	}
	return anyFixed.any(), anyVacated.any()
}

// vacate ends the active seats that see a fixed one, and returns them.
func (r *foldedRow) vacate(half int, seesFixed row) row {
	vacated := r.active[half].and(seesFixed)
	r.active[half] = r.active[half].xor(vacated)
	return vacated
}

// rays is what a sweep carries from row to row: straight on and both diagonals.
// The three stay separate variables in the loops so that they get registers.
type rays struct{ straight, right, left row }

// through is a ray after a row: floor lets it pass, and sources start it anew.
func through(ray, floor, sources row) row { return ray.and(floor).or(sources) }

// sideways returns the seats that see one of v to their left, and to their right.
// Bits on floor are meaningless.
func (r *foldedRow) sideways(half int, v row) (fromLeft, fromRight row) {
	// Rightward, start a ray in both words and let an addition carry it over pairs of floor.
	gap := r.gap[0][half]
	leap := v.and(gap)
	fromLeft = v.right().plus(leap).plus(leap).plus(r.floorPair[half])

	// Carries do not run leftward, so double the distance covered instead.
	fromRight = v.left().or(v.leftPairs(1).and(gap))
	fromRight = fromRight.or(fromRight.leftPairs(1).and(r.gap[1][half]))
	for level := uint64(2); level < r.reach; level++ {
		fromRight = fromRight.or(fromRight.leftPairs(1 << (level - 1)).and(r.gap[level][half]))
	}
	return fromLeft, fromRight
}

// peelSight does one round of part 2. Each half's rays carry on into the other at the fold.
func peelSight(rows []foldedRow) (fixed, vacated bool) {
	seenTop, seenBottom := countInward(rows, 0), countInward(rows, 1)
	fixedTop, fixedBottom := fixOutward(rows, 0, seenBottom), fixOutward(rows, 1, seenTop)
	shadowTop, vacatedTop := vacateInward(rows, 0)
	shadowBottom, vacatedBottom := vacateInward(rows, 1)
	vacatedTop = vacateOutward(rows, 0, shadowBottom) || vacatedTop
	vacatedBottom = vacateOutward(rows, 1, shadowTop) || vacatedBottom
	return fixedTop || fixedBottom, vacatedTop || vacatedBottom
}

// countInward counts the active seats that each seat sees outward and sideways.
func countInward(rows []foldedRow, half int) rays {
	half &= 1
	var straight, right, left row
	for y := range rows {
		r := &rows[y]
		active, floor := r.active[half], r.floor[half]
		fromLeft, fromRight := r.sideways(half, active)
		ones, firstTwo := addRows(straight, right, left)
		odd, secondTwo := addRows(ones, fromLeft, fromRight)
		r.odd[half], r.two[half], r.four[half] = odd, firstTwo.or(secondTwo), firstTwo.and(secondTwo)
		straight, right, left = through(straight, floor, active), through(right, floor, active).right(), through(left, floor, active).left()
	}
	return rays{straight, right, left}
}

// fixOutward adds the active seats seen inward, and fixes the seats that see fewer than five.
func fixOutward(rows []foldedRow, half int, seen rays) bool {
	half &= 1
	straight, right, left := seen.straight, seen.right, seen.left
	var anyFixed row
	for y := len(rows) - 1; y >= 0; y-- {
		r := &rows[y]
		active, floor := r.active[half], r.floor[half]
		ones, two := addRows(straight, right, left)
		odd := ones.or(r.odd[half])
		crowded := two.or(odd).and(r.four[half]).or(two.and(odd).and(r.two[half]))
		fixed := active.without(crowded)
		anyFixed = anyFixed.or(fixed)
		r.fixed[half], r.active[half], r.occupied[half] = fixed, active.xor(fixed), r.occupied[half].or(fixed)
		straight, right, left = through(straight, floor, active), through(right, floor, active).right(), through(left, floor, active).left()
	}
	return anyFixed.any()
}

// vacateInward vacates the seats that see a fixed one outward or sideways.
func vacateInward(rows []foldedRow, half int) (shadow rays, vacated bool) {
	half &= 1
	var straight, right, left, anyVacated row
	for y := range rows {
		r := &rows[y]
		fixed, floor := r.fixed[half], r.floor[half]
		seesFixed := straight.or(right).or(left)
		if fixed.any() {
			fromLeft, fromRight := r.sideways(half, fixed)
			seesFixed = seesFixed.or(fromLeft).or(fromRight)
		}
		anyVacated = anyVacated.or(r.vacate(half, seesFixed))
		straight, right, left = through(straight, floor, fixed), through(right, floor, fixed).right(), through(left, floor, fixed).left()
	}
	return rays{straight, right, left}, anyVacated.any()
}

// vacateOutward vacates the seats that see a fixed one inward.
func vacateOutward(rows []foldedRow, half int, shadow rays) bool {
	half &= 1
	straight, right, left := shadow.straight, shadow.right, shadow.left
	var anyVacated row
	for y := len(rows) - 1; y >= 0; y-- {
		r := &rows[y]
		fixed, floor := r.fixed[half], r.floor[half]
		anyVacated = anyVacated.or(r.vacate(half, straight.or(right).or(left)))
		straight, right, left = through(straight, floor, fixed), through(right, floor, fixed).right(), through(left, floor, fixed).left()
	}
	return anyVacated.any()
}
