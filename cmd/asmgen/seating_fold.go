package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var (
	fieldActive    = seating.offset("foldedRow.active")
	fieldFixed     = seating.offset("foldedRow.fixed")
	fieldOccupied  = seating.offset("foldedRow.occupied")
	fieldSeats     = seating.offset("foldedRow.seats")
	fieldFloor     = seating.offset("foldedRow.floor")
	fieldFloorPair = seating.offset("foldedRow.floorPair")
	fieldOdd       = seating.offset("foldedRow.odd")
	fieldTwo       = seating.offset("foldedRow.two")
	fieldFour      = seating.offset("foldedRow.four")
	fieldReach     = seating.offset("foldedRow.reach")
	fieldGap       = seating.offset("foldedRow.gap")
	gapLevels      = seating.length("foldedRow.gap")
	gapSize        = seating.size("folded")
	rowSize        = seating.size("foldedRow")
)

// The gap levels that a row of short or middling reach needs.
const shortLevels, middleLevels = 2, 5

// A cursor walks over folded rows.
type cursor struct{ Mem }

func (c cursor) field(offset int) Mem { return c.Offset(offset) }
func (c cursor) gap(level int) Mem    { return c.Offset(fieldGap + level*gapSize) }
func (c cursor) inward()              { ADDQ(U32(rowSize), c.Base) }
func (c cursor) outward()             { SUBQ(U32(rowSize), c.Base) }

// columns moves rows sideways. Even columns live in one lane and odd ones in
// its neighbour, so a move by one is a swap and a shift of just one of the two.
type columns struct{ evenLanes, oddLanes vec }

func newColumns() columns { return columns{load(constant(1, 0)), load(constant(0, 1))} }

func (c columns) left(v vec) vec { return shrEach64(swapLanes(v), c.oddLanes) }

func (c columns) both(v vec) (right, left vec) {
	swapped := swapLanes(v)
	return shlEach64(swapped, c.evenLanes), shrEach64(swapped, c.oddLanes)
}

// sideways returns the seats that see one of v to their left, and to their right.
func (c columns) sideways(row cursor, v vec) (fromLeft, fromRight vec) {
	right, left := c.both(v)
	gap := load(row.gap(0))
	leap := and(v, gap)
	fromLeft = add64(add64(right, row.field(fieldFloorPair)), add64(leap, leap))

	fromRight = or(left, and(shr64(v, U8(1)), gap))
	done := newLabel("filled")
	for level := 1; level < gapLevels; level++ {
		if level == shortLevels || level == middleLevels {
			CMPQ(row.field(fieldReach), U8(level))
			JLE(done)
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

// pass moves the rays on by a row. Floor lets them through and sources, if any, add to them.
func (r rays) pass(c columns, floor vec, sources ...vec) {
	through := func(ray vec) vec {
		ray = and(ray, floor)
		for _, source := range sources {
			include(ray, source)
		}
		return ray
	}
	set(r[0], through(r[0]))
	VPSLLVQ(c.evenLanes, swapLanes(through(r[1])), r[1])
	VPSRLVQ(c.oddLanes, swapLanes(through(r[2])), r[2])
}

func (r rays) crossFold() {
	for _, ray := range r {
		set(ray, swapHalves(ray))
	}
}

func splitKernel() {
	TEXT("splitColumnsAVX2", NOSPLIT, "func(rows []byte)")
	row, count := rowsArgument()
	repeat(count, func() {
		Comment("Gather the even columns in one lane and the odd ones in its neighbour.")
		v := load(row.field(fieldSeats))
		for i, mask := range []uint64{0x2222222222222222, 0x0C0C0C0C0C0C0C0C, 0x00F000F000F000F0, 0x0000FF000000FF00, 0x00000000FFFF0000} {
			moved := and(xor(v, shr64(v, U8(1<<i))), constant(mask))
			v = xor(xor(v, moved), shl64(moved, U8(1<<i)))
		}
		VPSHUFD(U8(0xD8), v, v)
		set(row.field(fieldSeats), v)
		row.inward()
	})
	finish()
}

func rowsArgument() (cursor, reg.Register) {
	return cursor{Mem{Base: Load(Param("rows").Base(), GP64())}}, Load(Param("rows").Len(), GP64())
}

func measureGapsKernel() {
	TEXT("measureGapsAVX2", NOSPLIT, "func(rows []byte, inside *[4]uint64)")
	row, count := rowsArgument()
	c, inside := newColumns(), load(pointer("inside"))
	repeat(count, func() {
		Comment("Floor is whatever is inside and not a seat.")
		floor := xor(inside, row.field(fieldSeats))
		gap := c.left(floor)
		set(row.field(fieldFloor), floor)
		set(row.field(fieldFloorPair), and(floor, gap))

		Comment("Each level doubles the run of floor; reach says how many levels matter.")
		reach := GP64()
		MOVQ(U32(shortLevels), reach)
		for level := range gapLevels {
			switch {
			case level == 1:
				gap = and(gap, c.left(gap))
			case level > 1:
				gap = and(gap, shr64(gap, U8(1<<(level-2))))
			}
			set(row.gap(level), gap)
			if further, ok := map[int]int{shortLevels: middleLevels, middleLevels: gapLevels}[level]; ok {
				candidate := GP64()
				MOVQ(U32(further), candidate)
				VPTEST(gap, gap)
				CMOVQNE(candidate, reach)
			}
		}
		MOVQ(reach, row.field(fieldReach))
		row.inward()
	})
	finish()
}

// fix records the seats of a row that are now occupied for good, and returns them.
func fix(row cursor, active, crowded, anyFixed vec) vec {
	fixed := notAnd(crowded, active)
	include(anyFixed, fixed)
	set(row.field(fieldOccupied), or(fixed, row.field(fieldOccupied)))
	return fixed
}

// vacate stores as the row's active seats those of active that see no fixed seat.
func vacate(row cursor, active, seesFixed, anyVacated vec) {
	vacated := and(active, seesFixed)
	include(anyVacated, vacated)
	set(row.field(fieldActive), xor(active, vacated))
}

func peelAdjacentKernel() {
	TEXT("peelAdjacentAVX2", NOSPLIT, "func(rows []byte, fold uint64) (fixed, vacated bool)")
	row, count := rowsArgument()
	DECQ(count) // the last row is the guard
	first, last := clone(row.Base), cursor{Mem{Base: GP64()}}
	IMUL3Q(U32(rowSize), count, last.Base)
	LEAQ(Mem{Base: first, Index: last.Base, Scale: 1, Disp: -rowSize}, last.Base)
	mirror := func(field int) {
		set(last.field(rowSize+field), and(swapHalves(last.field(field)), spread(VPBROADCASTQ, "fold")))
	}
	c, anyFixed := newColumns(), zero()

	// sides counts a seat's left and right neighbours; whole adds the seat itself.
	type sum struct{ ones, twos vec }
	sums := func(active vec) (sides, whole sum) {
		right, left := c.both(active)
		sides = sum{xor(right, left), and(right, left)}
		return sides, sum{xor(sides.ones, active), or(sides.twos, and(sides.ones, active))}
	}

	Comment("Count the active neighbours of each seat, and fix the uncrowded.")
	mirror(fieldActive)
	above := sum{zero(), zero()}
	sides, whole := sums(load(row.field(fieldActive)))
	repeat(clone(count), func() {
		// Fold in the row above first: that frees its registers for the row below.
		someOne, bothOnes := or(above.ones, sides.ones), and(above.ones, sides.ones)
		someTwo, bothTwos := or(above.twos, sides.twos), and(above.twos, sides.twos)
		set(above.ones, whole.ones)
		set(above.twos, whole.twos)
		nextSides, below := sums(load(row.field(rowSize + fieldActive)))
		set(sides.ones, nextSides.ones)
		set(sides.twos, nextSides.twos)
		set(whole.ones, below.ones)
		set(whole.twos, below.twos)
		carry := or(bothOnes, and(someOne, whole.ones))
		crowded := or(or(bothTwos, and(carry, whole.twos)), and(someTwo, or(carry, whole.twos)))

		active := load(row.field(fieldActive))
		fixed := fix(row, active, crowded, anyFixed)
		set(row.field(fieldActive), xor(active, fixed))
		right, left := c.both(fixed)
		set(row.field(fieldFixed), or(fixed, or(right, left)))
		row.inward()
	})
	returnAny("fixed", anyFixed)

	Comment("Vacate the seats next to the fixed ones.")
	mirror(fieldFixed)
	MOVQ(first, row.Base)
	anyVacated, previous := zero(), zero()
	repeat(count, func() {
		here := load(row.field(fieldFixed))
		vacate(row, load(row.field(fieldActive)), or(or(previous, here), row.field(rowSize+fieldFixed)), anyVacated)
		set(previous, here)
		row.inward()
	})
	returnAny("vacated", anyVacated)
	finish()
}

func peelSightKernel() {
	TEXT("peelSightAVX2", NOSPLIT, "func(rows []byte) (fixed, vacated bool)")
	row, count := rowsArgument()
	c := newColumns()

	Comment("Inward: count the active seats seen outward and sideways.")
	seen := noRays()
	repeat(clone(count), func() {
		active := load(row.field(fieldActive))
		ones, firstTwo := fullAdd(seen[0], seen[1], seen[2])
		seen.pass(c, load(row.field(fieldFloor)), active)
		fromLeft, fromRight := c.sideways(row, active)
		odd, secondTwo := fullAdd(ones, fromLeft, fromRight)
		set(row.field(fieldOdd), odd)
		set(row.field(fieldTwo), or(firstTwo, secondTwo))
		set(row.field(fieldFour), and(firstTwo, secondTwo))
		row.inward()
	})

	Comment("Outward: add those seen inward, fix the uncrowded, and vacate what lies outward of them.")
	seen.crossFold()
	anyFixed, anyVacated, shadow := zero(), zero(), noRays()
	repeat(clone(count), func() {
		row.outward()
		ones, two := fullAdd(seen[0], seen[1], seen[2])
		odd := or(ones, row.field(fieldOdd))
		crowded := or(and(or(two, odd), row.field(fieldFour)), and(and(two, odd), row.field(fieldTwo)))
		active := load(row.field(fieldActive))
		fixed := fix(row, active, crowded, anyFixed)
		set(row.field(fieldFixed), fixed)
		vacate(row, xor(active, fixed), shadow.any(), anyVacated)
		floor := load(row.field(fieldFloor))
		seen.pass(c, floor, active)
		shadow.pass(c, floor, fixed)
	})
	returnAny("fixed", anyFixed)

	Comment("Inward: vacate what lies inward of the fixed seats and beside them.")
	shadow = noRays()
	repeat(clone(count), func() {
		fixed := load(row.field(fieldFixed))
		fromLeft, fromRight := c.sideways(row, fixed)
		vacate(row, load(row.field(fieldActive)), or(shadow.any(), or(fromLeft, fromRight)), anyVacated)
		shadow.pass(c, load(row.field(fieldFloor)), fixed)
		row.inward()
	})

	Comment("Follow the rays that cross the fold until they have all met a seat.")
	shadow.crossFold()
	done := newLabel("done")
	repeat(count, func() {
		lit := shadow.any()
		VPTEST(lit, lit)
		JZ(done)
		row.outward()
		vacate(row, load(row.field(fieldActive)), lit, anyVacated)
		shadow.pass(c, load(row.field(fieldFloor)))
	})
	place(done)
	returnAny("vacated", anyVacated)
	finish()
}
