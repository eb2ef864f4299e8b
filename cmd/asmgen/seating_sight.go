package main

import . "github.com/mmcloughlin/avo/operand"

// sideways returns the seats that see one of v to their left, and to their right.
func sideways(c columns, row cursor, v vec) (fromLeft, fromRight vec) {
	right, left := c.both(v)
	gap := load(row.gap(0))
	leap := and(v, gap)
	fromLeft = add64(add64(right, row.field(fieldFloorPair)), add64(leap, leap))

	fromRight = or(left, and(shr64(v, U8(1)), gap))
	done := newLabel("filled")
	for level := 1; level < gapLevels; level++ {
		if level == shortLevels || level == middleLevels {
			jumpIf(row.field(fieldReach), lessOrEqual, U8(level), done)
		}
		include(fromRight, and(shr64(fromRight, U8(1<<(level-1))), row.gap(level)))
	}
	place(done)
	return fromLeft, fromRight
}

// rays is what a sweep carries from row to row: straight on and both diagonals.
type rays [3]vec

func noRays() rays { return rays{zero(), zero(), zero()} }

func (r rays) any() vec { return or(r[0], or(r[1], r[2])) }

// pass moves the rays on by a row. Floor lets them through and sources, unless nil, add to them.
func (r rays) pass(c columns, floor, sources vec) {
	through := func(ray vec) vec {
		if sources == nil {
			return and(ray, floor)
		}
		return target.merge(floor, ray, sources)
	}
	set(r[0], through(r[0]))
	c.diverge([2]vec(r[1:]), through(r[1]), through(r[2]))
}

func (r rays) crossFold(c columns) {
	for _, ray := range r {
		set(ray, c.swapSides(ray))
	}
}

func peelSightKernel() {
	target.begin("peelSightSIMD", "func(rows []byte, touched int) (fixed, vacated bool, reached int)")
	row, count := rowsArgument()
	c, counted := target.newColumns(row), argument("touched")

	comment("Inward: count the active seats seen outward and sideways.")
	seen := noRays()
	countRow := func(check func(odd, firstTwo, secondTwo vec)) {
		active := load(row.field(fieldActive))
		ones, firstTwo := fullAdd(seen[0], seen[1], seen[2])
		seen.pass(c, load(row.field(fieldFloor)), active)
		fromLeft, fromRight := sideways(c, row, active)
		odd, secondTwo := fullAdd(ones, fromLeft, fromRight)
		check(odd, firstTwo, secondTwo)
		set(row.field(fieldOdd), odd)
		set(row.field(fieldFirstTwo), firstTwo)
		set(row.field(fieldSecondTwo), secondTwo)
		row.inward()
	}
	repeat(clone(counted), func() { countRow(func(_, _, _ vec) {}) })

	comment("Go on through untouched rows while their counts change.")
	unchanged := newLabel("unchanged")
	countUp(counted, count, func() {
		countRow(func(odd, firstTwo, secondTwo vec) {
			jumpIfNone(or(xor(odd, row.field(fieldOdd)), or(xor(firstTwo, row.field(fieldFirstTwo)), xor(secondTwo, row.field(fieldSecondTwo)))), unchanged)
		})
	})
	for i, ray := range seen {
		set(row.inner(i).Offset(-rowSize), c.swapSides(ray))
	}
	place(unchanged)

	comment("Outward: add those seen inward, fix the uncrowded, and note what lies outward of them.")
	for i := range seen {
		seen[i] = load(row.inner(i).Offset(-rowSize))
	}
	anyFixed, shadow := zero(), noRays()
	repeat(clone(counted), func() {
		row.outward()
		for i, ray := range seen {
			set(row.inner(i), ray)
		}
		ones, two := fullAdd(seen[0], seen[1], seen[2])
		oddTwos, four := fullAdd(two, load(row.field(fieldFirstTwo)), load(row.field(fieldSecondTwo)))
		crowded := and(four, or(oddTwos, or(ones, row.field(fieldOdd))))
		active := load(row.field(fieldActive))
		fixed := fix(row, active, crowded, anyFixed)
		set(row.field(fieldFixed), fixed)
		set(row.field(fieldShaded), shadow.any())
		floor := load(row.field(fieldFloor))
		seen.pass(c, floor, active)
		shadow.pass(c, floor, fixed)
	})
	returnAny("fixed", anyFixed)

	comment("Inward: vacate that, and what lies inward of the fixed seats and beside them.")
	anyVacated := zero()
	shadow = noRays()
	repeat(clone(counted), func() {
		fixed := load(row.field(fieldFixed))
		fromLeft, fromRight := sideways(c, row, fixed)
		seesFixed := or(shadow.any(), or(or(fromLeft, fromRight), row.field(fieldShaded)))
		vacate(row, xor(fixed, row.field(fieldActive)), seesFixed, anyVacated)
		shadow.pass(c, load(row.field(fieldFloor)), fixed)
		row.inward()
	})

	comment("Follow the shadow further in, and across the fold, until all its rays have met a seat.")
	done := newLabel("done")
	follow := func() {
		lit := shadow.any()
		jumpIfNone(lit, done)
		vacate(row, load(row.field(fieldActive)), lit, anyVacated)
		shadow.pass(c, load(row.field(fieldFloor)), nil)
	}
	countUp(counted, count, func() {
		follow()
		row.inward()
	})
	shadow.crossFold(c)
	repeat(count, func() {
		row.outward()
		follow()
	})
	place(done)
	returnAny("vacated", anyVacated)
	target.returnWord("reached", counted)
	target.finish()
}
