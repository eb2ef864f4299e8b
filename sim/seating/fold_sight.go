package seating

// rays is what a sweep carries from row to row: straight on and both diagonals.
// The three stay separate variables in the loops so that they get registers.
type rays struct{ straight, right, left row }

// through is a ray after a row: floor lets it pass, and sources start it anew.
func through(ray, floor, sources row) row { return ray.and(floor).or(sources) }

// sideways returns the seats that see one of v to their left, and to their right.
// Bits on floor are meaningless.
func sideways[H side](r *foldedRow, v row) (fromLeft, fromRight row) {
	half := halfOf[H]()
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
//
// Peeling starts at the corners, and takes half its rounds to come to the fold. So a round goes beyond
// the touched rows only as far as a change can be seen, and says how many rows it reached.
func peelSight(rows []foldedRow, touched int) (fixed, vacated bool, reached int) {
	counted := max(countInward[top](rows, touched), countInward[bottom](rows, touched))
	fixedTop, fixedBottom := fixOutward[top](rows[:counted]), fixOutward[bottom](rows[:counted])
	vacatedTop, reachedTop := castShadows[top](rows, counted)
	vacatedBottom, reachedBottom := castShadows[bottom](rows, counted)
	return fixedTop || fixedBottom, vacatedTop || vacatedBottom, max(reachedTop, reachedBottom)
}

// castShadows vacates the seats that see one which is fixed in the counted rows of a half.
func castShadows[H side](rows []foldedRow, counted int) (vacated bool, reached int) {
	shadeOutward[H](rows[:counted])
	shadeSideways[H](rows[:counted])
	shadow, within := vacateInward[H](rows[:counted])
	beyond, reached := followInward(rows, counted, halfOf[H](), shadow)
	return within || beyond, reached
}

// countInward counts the active seats that each seat sees outward and sideways. Rays only ever go out,
// so it stops at an untouched row whose counts are what they were, and returns how many came before.
func countInward[H side](rows []foldedRow, touched int) int {
	half := halfOf[H]()
	var straight, right, left row
	for y := range rows {
		r := &rows[y]
		active, floor := r.active[half], r.floor[half]
		fromLeft, fromRight := sideways[H](r, active)
		ones, firstTwo := addRows(straight, right, left)
		odd, secondTwo := addRows(ones, fromLeft, fromRight)
		if y >= touched && odd == r.odd[half] && firstTwo == r.firstTwo[half] && secondTwo == r.secondTwo[half] {
			return y
		}
		r.odd[half], r.firstTwo[half], r.secondTwo[half] = odd, firstTwo, secondTwo
		straight, right, left = through(straight, floor, active), through(right, floor, active).right(), through(left, floor, active).left()
	}
	atFold := &rows[len(rows)-1].inner
	atFold[0][1-half], atFold[1][1-half], atFold[2][1-half] = straight, right, left
	return len(rows)
}

// fixOutward adds the active seats seen inward, and fixes the seats that see fewer than five.
func fixOutward[H side](rows []foldedRow) bool {
	half := halfOf[H]()
	seen := &rows[len(rows)-1].inner
	straight, right, left := seen[0][half], seen[1][half], seen[2][half]
	for y := len(rows) - 1; y >= 0; y-- { //nolint:modernize // slices.Backward would copy each row
		r := &rows[y]
		r.inner[0][half], r.inner[1][half], r.inner[2][half] = straight, right, left
		active, floor := r.active[half], r.floor[half]
		straight, right, left = through(straight, floor, active), through(right, floor, active).right(), through(left, floor, active).left()
	}
	var anyFixed uint64
	for y := range rows {
		r := &rows[y]
		ones, two := addRows(r.inner[0][half], r.inner[1][half], r.inner[2][half])
		oddTwos, four := addRows(two, r.firstTwo[half], r.secondTwo[half])
		crowded := four.and(oddTwos.or(ones).or(r.odd[half]))
		fixed := r.active[half].without(crowded)
		anyFixed |= fixed.even | fixed.odd
		r.fixed[half], r.active[half], r.occupied[half] = fixed, r.active[half].xor(fixed), r.occupied[half].or(fixed)
	}
	return anyFixed != 0
}

// shadeOutward finds the seats that see a fixed one inward.
func shadeOutward[H side](rows []foldedRow) {
	half := halfOf[H]()
	var straight, right, left row
	for y := len(rows) - 1; y >= 0; y-- { //nolint:modernize // slices.Backward would copy each row
		r := &rows[y]
		fixed, floor := r.fixed[half], r.floor[half]
		r.shaded[half] = straight.or(right).or(left)
		straight, right, left = through(straight, floor, fixed), through(right, floor, fixed).right(), through(left, floor, fixed).left()
	}
}

// shadeSideways adds those that see one in their own row. It is a loop apart
// because a call among the rays would drive them out of their registers.
func shadeSideways[H side](rows []foldedRow) {
	half := halfOf[H]()
	for y := range rows {
		if r := &rows[y]; r.fixed[half].any() {
			fromLeft, fromRight := sideways[H](r, r.fixed[half])
			r.shaded[half] = r.shaded[half].or(fromLeft).or(fromRight)
		}
	}
}

// vacateInward vacates the shaded seats, and those that see a fixed one outward.
func vacateInward[H side](rows []foldedRow) (shadow rays, vacated bool) {
	half := halfOf[H]()
	var straight, right, left row
	var anyVacated uint64
	for y := range rows {
		r := &rows[y]
		gone := r.vacate(half, straight.or(right).or(left).or(r.shaded[half]))
		anyVacated |= gone.even | gone.odd
		fixed, floor := r.fixed[half], r.floor[half]
		straight, right, left = through(straight, floor, fixed), through(right, floor, fixed).right(), through(left, floor, fixed).left()
	}
	return rays{straight, right, left}, anyVacated != 0
}

// followInward takes a shadow on from the given row, and across the fold, until all its rays have met a seat.
func followInward(rows []foldedRow, from, half int, shadow rays) (vacated bool, reached int) {
	y := from
	for ; y < len(rows) && shadow.lit().any(); y++ {
		vacated = shadow.fallOn(&rows[y], half) || vacated
	}
	reached = y
	for y--; y >= 0 && shadow.lit().any(); y-- {
		vacated = shadow.fallOn(&rows[y], 1-half) || vacated
	}
	return vacated, reached
}

func (s *rays) lit() row { return s.straight.or(s.right).or(s.left) }

// fallOn vacates the seats of a row that a shadow meets, and moves the rest of it on.
func (s *rays) fallOn(r *foldedRow, half int) (vacated bool) {
	vacated = r.vacate(half, s.lit()).any()
	floor := r.floor[half]
	*s = rays{s.straight.and(floor), s.right.and(floor).right(), s.left.and(floor).left()}
	return vacated
}
