package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var (
	fieldActive    = seating.offset("foldedRow.active")
	fieldFixed     = seating.offset("foldedRow.fixed")
	fieldShaded    = seating.offset("foldedRow.shaded")
	fieldOccupied  = seating.offset("foldedRow.occupied")
	fieldSeats     = seating.offset("foldedRow.seats")
	fieldFloor     = seating.offset("foldedRow.floor")
	fieldFloorPair = seating.offset("foldedRow.floorPair")
	fieldOdd       = seating.offset("foldedRow.odd")
	fieldTwo       = seating.offset("foldedRow.two")
	fieldFour      = seating.offset("foldedRow.four")
	fieldInner     = seating.offset("foldedRow.inner")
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
func (c cursor) inner(ray int) Mem    { return c.Offset(fieldInner + ray*gapSize) }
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
		reach := clone(U32(shortLevels))
		for level := range gapLevels {
			switch {
			case level == 1:
				gap = and(gap, c.left(gap))
			case level > 1:
				gap = and(gap, shr64(gap, U8(1<<(level-2))))
			}
			set(row.gap(level), gap)
			if further, ok := map[int]int{shortLevels: middleLevels, middleLevels: gapLevels}[level]; ok {
				candidate := clone(U32(further))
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
