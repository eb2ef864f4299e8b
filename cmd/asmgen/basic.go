package main

import . "github.com/mmcloughlin/avo/operand"

// basic spells out, for AVX2 and NEON, what AVX-512 has instructions for.
type basic struct{}

func (basic) withWord(v vec, lane int, from Mem) vec {
	return target.withLane(v, lane, target.broadcast(64, from))
}

func (basic) shiftInto16(op vectorOperation, v vec, beside, by, rest Op) vec {
	opposite := map[vectorOperation]vectorOperation{opShl16: opShr16, opShr16: opShl16}[op]
	return or(op.apply(v, by), opposite.apply(load(beside), rest))
}

func (basic) findBytes(text Mem, first, second, third vec) (firsts, all word) {
	var isFirst, isAny [2]vec
	for i := range 2 {
		chars := load(vectorOf(text, i))
		isFirst[i] = equal8(chars, first)
		isAny[i] = or(isFirst[i], or(equal8(chars, second), equal8(chars, third)))
	}
	return target.byteMask(isFirst[:]...), target.byteMask(isAny[:]...)
}

func (basic) conway(above, here, below rowSums, cells Op) vec {
	ones, carry := fullAdd(above.ones, below.ones, here.sideOnes)
	// Two or three neighbours: exactly one of the four twos is set.
	return and(or(ones, cells), target.exactlyOne(above.twos, below.twos, carry, here.sideTwos))
}

func (basic) whereEqual(laneBits int, a, b, v vec) vec {
	return and(v, map[int]vectorOperation{16: opEqual16, 32: opEqual32}[laneBits].apply(a, b))
}
