package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// distance8 sums the differences between bytes, in each 64-bit lane.
var distance8 = binary(fixed(VPSADBW))

// returnSum sets a result to the sum of v's four 64-bit lanes.
func returnSum(name string, v vec) {
	v = add64(v, swapHalves(v))
	word := GP64()
	VMOVQ(add64(v, swapLanes(v)).AsX(), word)
	Store(word, Return(name))
}

// changesKernel looks up the bit count of each half byte. The counts of a whole block fit in bytes.
func changesKernel() {
	TEXT("countChangesAVX2", NOSPLIT, "func(before, now *uint64) (changed, born int)")
	before, now := pointer("before"), pointer("now")
	table, half := load(constant(0x0302020102010100, 0x0403030203020201)), load(bytesOf(0x0F))
	lookUp := binary(VPSHUFB)
	count := func(v vec) vec { return add8(lookUp(table, and(v, half)), lookUp(table, and(shr16(v, U8(4)), half))) }
	changed, born := zero(), zero()
	repeat(clone(U32(lifeGrid.size("Block")/vecSize)), func() {
		cells := load(now)
		differs := xor(cells, before)
		VPADDB(count(differs), changed, changed)
		VPADDB(count(and(differs, cells)), born, born)
		advance(before, now)
	})
	returnSum("changed", distance8(changed, zero()))
	returnSum("born", distance8(born, zero()))
	finish()
}

func distancesKernel() {
	TEXT("distanceVectors", NOSPLIT, "func(a, b *uint8, vectors int) (sum int)")
	a, b := pointer("a"), pointer("b")
	sum, direction := zero(), load(bytesOf(1))
	repeat(argument("vectors"), func() {
		Comment("Without their directions, cells are twice their levels.")
		VPADDQ(distance8(notAnd(direction, a), notAnd(direction, b)), sum, sum)
		advance(a, b)
	})
	returnSum("sum", shr64(sum, U8(1)))
	finish()
}

func sumKernel() {
	TEXT("sumVectors", NOSPLIT, "func(values *int32, vectors int) (sum int64)")
	values := pointer("values")
	sum, low := zero(), load(constant(1<<32-1))
	repeat(argument("vectors"), func() {
		Comment("No value is negative, so each widens with zeros.")
		v := load(values)
		VPADDQ(add64(and(v, low), shr64(v, U8(32))), sum, sum)
		advance(values)
	})
	returnSum("sum", sum)
	finish()
}
