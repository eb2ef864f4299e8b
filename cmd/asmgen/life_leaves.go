package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

var leafSide = hashlife.integer("LeafSide")

// joinHalves takes the low halves of two vectors, or the high ones.
func joinHalves(low, high vec, upper bool) vec {
	selector := U8(0x20)
	if upper {
		selector = 0x31
	}
	result := YMM()
	VPERM2I128(selector, high, low, result)
	return result
}

// leavesKernel keeps a square of 32×32 cells in four vectors, with row 4j+i in lane j of vector i.
func leavesKernel() {
	target.begin("conwayLeaves", "func(out, nw, ne, sw, se *uint64, generations int)")
	interleaveLow, interleaveHigh := binary(VPUNPCKLWD), binary(VPUNPCKHWD)

	comment("Put the rows of the western and eastern leaves side by side.")
	nw, sw := load(pointer("nw")), load(pointer("sw"))
	ne, se := pointer("ne"), pointer("se")
	topEven, topOdd := interleaveLow(nw, ne), interleaveHigh(nw, ne)
	bottomEven, bottomOdd := interleaveLow(sw, se), interleaveHigh(sw, se)
	cells := [4]vec{
		joinHalves(topEven, bottomEven, false), joinHalves(topOdd, bottomOdd, false),
		joinHalves(topEven, bottomEven, true), joinHalves(topOdd, bottomOdd, true),
	}

	keep := newSpillArea(len(cells))
	repeat(argument("generations"), func() {
		comment("Sum each cell with its two neighbours in the row.")
		var before [4]Op
		var ones, twos [4]vec
		for i, v := range cells {
			before[i] = keep(i, v)
			ones[i], twos[i] = fullAdd(add32(v, v), shr32(v, U8(1)), v)
		}
		for i := range cells {
			comment("Vector %d: add the sums above and below. A cell lives at 3, or at 4 if it did.", i)
			beside := func(sums [4]vec, step int) vec {
				if k := i + step; 0 <= k && k < len(sums) {
					return sums[k]
				}
				return rotateLanes(sums[(i+step+4)%4], step)
			}
			one, carry := fullAdd(beside(ones, -1), ones[i], beside(ones, 1))
			two, four := fullAdd(beside(twos, -1), twos[i], beside(twos, 1))
			four = xor(four, and(two, carry))
			two = xor(two, carry)
			// With the ones, the twos must be set and the fours not; without, the other way round.
			assign(cells[i], opNotAnd, xor(one, two), and(xor(two, four), or(one, before[i])))
		}
	})

	comment("Keep the middle rows and columns.")
	var middle [4]vec
	for i, v := range cells {
		middle[i] = permute(and(shr32(v, U8(leafSide/2)), constant(0x0000FFFF0000FFFF)), 1, 2, 1, 2)
	}
	set(pointer("out"), binary(VPACKUSDW)(joinHalves(middle[0], middle[2], false), joinHalves(middle[1], middle[3], false)))
	target.finish()
}

// rotateLanes gives each 32-bit lane the value of the one that is step further on.
func rotateLanes(v vec, step int) vec {
	var order [4]uint64
	for lane := range 8 {
		order[lane/2] |= uint64((lane+step+8)%8) << (32 * (lane % 2))
	}
	return compute(VPERMD, v, load(constant(order[:]...)))
}
