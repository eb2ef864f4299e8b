package main

import . "github.com/mmcloughlin/avo/operand"

var (
	fieldActive    = seating.offset("foldedRow.active")
	fieldFixed     = seating.offset("foldedRow.fixed")
	fieldShaded    = seating.offset("foldedRow.shaded")
	fieldOccupied  = seating.offset("foldedRow.occupied")
	fieldSeats     = seating.offset("foldedRow.seats")
	fieldFloor     = seating.offset("foldedRow.floor")
	fieldFloorPair = seating.offset("foldedRow.floorPair")
	fieldOdd       = seating.offset("foldedRow.odd")
	fieldFirstTwo  = seating.offset("foldedRow.firstTwo")
	fieldSecondTwo = seating.offset("foldedRow.secondTwo")
	fieldInner     = seating.offset("foldedRow.inner")
	fieldReach     = seating.offset("foldedRow.reach")
	fieldGap       = seating.offset("foldedRow.gap")
	gapLevels      = seating.length("foldedRow.gap")
	gapSize        = seating.size("folded")
	rowSize        = seating.size("foldedRow")
)

// The gap levels that a row of short or middling reach needs.
const shortLevels, middleLevels = 2, 4

// A cursor walks over folded rows.
type cursor struct{ Mem }

func (c cursor) field(offset int) Mem { return c.Offset(offset) }
func (c cursor) gap(level int) Mem    { return c.Offset(fieldGap + level*gapSize) }
func (c cursor) inner(ray int) Mem    { return c.Offset(fieldInner + ray*gapSize) }
func (c cursor) inward()              { addTo(c.Base, U32(rowSize)) }
func (c cursor) outward()             { subtractFrom(c.Base, U32(rowSize)) }

func movedLeft(c columns, v vec) vec {
	_, left := c.both(v)
	return left
}

func splitKernel() {
	target.begin("splitColumnsSIMD", "func(rows []byte)")
	row, count := rowsArgument()
	repeat(count, func() {
		comment("Gather the even columns in one word and the odd ones in another.")
		v := load(row.field(fieldSeats))
		for i, mask := range []uint64{0x2222222222222222, 0x0C0C0C0C0C0C0C0C, 0x00F000F000F000F0, 0x0000FF000000FF00, 0x00000000FFFF0000} {
			moved := and(xor(v, shr64(v, U8(1<<i))), constant(mask))
			v = xor(xor(v, moved), shl64(moved, U8(1<<i)))
		}
		set(row.field(fieldSeats), target.splitColumns(v))
		row.inward()
	})
	target.finish()
}

func rowsArgument() (cursor, word) {
	first, count := target.sliceArgument("rows")
	return cursor{Mem{Base: first}}, count
}

func measureGapsKernel() {
	target.begin("measureGapsSIMD", "func(rows []byte, inside *[4]uint64)")
	row, count := rowsArgument()
	c := target.newColumns(row)
	inside := c.arrange(load(pointer("inside")))
	repeat(count, func() {
		comment("Floor is whatever is inside and not a seat.")
		floor := xor(inside, row.field(fieldSeats))
		gap := movedLeft(c, floor)
		set(row.field(fieldFloor), floor)
		set(row.field(fieldFloorPair), and(floor, gap))

		comment("Each level doubles the run of floor; reach says how many levels matter.")
		reach := clone(U32(shortLevels))
		for level := range gapLevels {
			switch {
			case level == 1:
				gap = and(gap, movedLeft(c, gap))
			case level > 1:
				gap = and(gap, shr64(gap, U8(1<<(level-2))))
			}
			set(row.gap(level), gap)
			if further, ok := map[int]int{shortLevels: middleLevels, middleLevels: gapLevels}[level]; ok {
				candidate := clone(U32(further))
				target.test(gap)
				target.moveIf(notEqual, candidate, reach)
			}
		}
		target.storeWord(row.field(fieldReach), 8, reach)
		row.inward()
	})
	target.finish()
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
	target.begin("peelAdjacentSIMD", "func(rows []byte, fold uint64) (fixed, vacated bool)")
	row, count := rowsArgument()
	c := target.newColumns(row)
	subtractFrom(count, U8(1)) // the last row is the guard
	first, guard := clone(row.Base), cursor{Mem{Base: clone(count)}}
	multiplyBy(guard.Base, U32(rowSize))
	addTo(guard.Base, first)
	anyFixed := zero()
	mirror := func(field int) {
		set(guard.field(field), and(c.swapSides(guard.field(field-rowSize)), spread(64, "fold")))
	}

	// sides counts a seat's left and right neighbours; whole adds the seat itself.
	type sum struct{ ones, twos vec }
	sums := func(active vec) (sides, whole sum) {
		a, b := c.sides(active)
		sides = sum{xor(a, b), and(a, b)}
		whole.ones, whole.twos = addPlane(sides.ones, sides.twos, active)
		return sides, whole
	}

	comment("Count the active neighbours of each seat, and fix the uncrowded.")
	mirror(fieldActive)
	above := sum{zero(), zero()}
	sides, whole := sums(load(row.field(fieldActive)))
	repeat(clone(count), func() {
		// Fold in the row above first: that frees its registers for the row below.
		someOne, bothOnes := or(above.ones, sides.ones), and(above.ones, sides.ones)
		someTwo, bothTwos := or(above.twos, sides.twos), and(above.twos, sides.twos)
		nextSides, below := sums(load(row.field(rowSize + fieldActive)))
		carry := or(bothOnes, and(someOne, below.ones))
		crowded := or(or(bothTwos, and(someTwo, below.twos)), and(carry, or(someTwo, below.twos)))

		active := load(row.field(fieldActive))
		fixed := fix(row, active, crowded, anyFixed)
		set(row.field(fieldActive), xor(active, fixed))
		a, b := c.sides(fixed)
		set(row.field(fieldFixed), or(fixed, or(a, b)))
		for _, move := range [][2]sum{{above, whole}, {sides, nextSides}, {whole, below}} {
			set(move[0].ones, move[1].ones)
			set(move[0].twos, move[1].twos)
		}
		row.inward()
	})
	returnAny("fixed", anyFixed)

	comment("Vacate the seats next to the fixed ones.")
	mirror(fieldFixed)
	copyTo(row.Base, first)
	anyVacated, previous := zero(), zero()
	repeat(count, func() {
		here := load(row.field(fieldFixed))
		vacate(row, load(row.field(fieldActive)), or(or(previous, here), row.field(rowSize+fieldFixed)), anyVacated)
		set(previous, here)
		row.inward()
	})
	returnAny("vacated", anyVacated)
	target.finish()
}
