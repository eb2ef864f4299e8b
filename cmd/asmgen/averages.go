package main

import . "github.com/mmcloughlin/avo/operand"

// changesKernel counts the bits of each byte. The counts of a whole block fit in bytes.
func changesKernel() {
	target.begin("countChangesSIMD", "func(before, now *uint64) (changed, born int)")
	before, now := pointer("before"), pointer("now")
	count := target.bitCounter()
	changed, born := zero(), zero()
	repeat(clone(U32(blockVectors())), func() {
		cells := load(now)
		differs := xor(cells, before)
		assign(changed, opAdd8, changed, count(differs))
		assign(born, opAdd8, born, count(and(differs, cells)))
		advance(before, now)
	})
	narrowDown(opAdd8, &changed, &born)
	target.returnWord("changed", target.sumBytes(changed))
	target.returnWord("born", target.sumBytes(born))
	target.finish()
}

func distancesKernel() {
	target.begin("distanceVectors", "func(a, b *uint8, vectors int) (sum int)")
	a, b := pointer("a"), pointer("b")
	sum, direction := zero(), load(bytesOf(1))
	repeat(argument("vectors"), func() {
		comment("Without their directions, cells are twice their levels.")
		assign(sum, opAdd64, sum, target.distance(notAnd(direction, a), notAnd(direction, b)))
		advance(a, b)
	})
	target.returnWord("sum", foldLanes(opAdd64, shr64(sum, U8(1))))
	target.finish()
}
