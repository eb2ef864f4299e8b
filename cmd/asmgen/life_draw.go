package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

var (
	drawMultiplier1 = lifeTile.word("drawMultiplier1")
	drawMultiplier2 = lifeTile.word("drawMultiplier2")
	drawBits        = lifeTile.integer("drawBits")
	eagerBits       = lifeTile.integer("eagerBits")
)

// drawKernel works on four vectors at once, so that one look whether any cell is left serves them all.
func drawKernel() {
	TEXT("drawBlock", NOSPLIT, "func(out, candidates *uint64, salt, threshold *uint32, zeros int, key uint64)")
	out, candidates, salt := pointer("out"), pointer("candidates"), pointer("salt")
	threshold, zeros := argument("threshold"), argument("zeros")
	keys := spread(VPBROADCASTQ, "key")
	start, step := compute(VPSHUFD, U8(0x00), keys), compute(VPSHUFD, U8(0x55), keys)
	first, second := load(constant(drawMultiplier1<<32|drawMultiplier1)), load(constant(drawMultiplier2<<32|drawMultiplier2))

	const together = 4
	groups := clone(U32(blockVectors / together))
	repeat(groups, func() {
		var state, undecided [together]vec
		next := func(i int) vec {
			x := add32(mul32(state[i], first), step)
			VPXOR(x, shr32(x, U8(16)), state[i])
			x = mul32(state[i], second)
			return xor(shr32(x, U8(15)), x)
		}
		done := newLabel("decided")
		leaveIfDecided := func() { jumpIfNone(or(or(undecided[0], undecided[1]), or(undecided[2], undecided[3])), done) }

		Comment("Seed the generators, unless these vectors have no candidates.")
		for i := range together {
			undecided[i] = load(vectorOf(candidates, i))
		}
		leaveIfDecided()
		for i := range together {
			state[i] = xor(start, vectorOf(salt, i))
		}

		Comment("Against the threshold's leading zeros, a draw can only lose.")
		bit, leading, compare := clone(U32(0)), newLabel("leading"), newLabel("compare")
		TESTQ(zeros, zeros)
		JZ(compare)
		place(leading)
		for i := range together {
			VPANDN(undecided[i], next(i), undecided[i])
		}
		INCQ(bit)
		CMPQ(bit, zeros)
		JLT(leading)

		place(compare)

		Comment("A drawn bit that differs from the threshold's decides its cell.")
		wanted := compute(VPBROADCASTD, Mem{Base: threshold, Index: bit, Scale: 4})
		for i := range together {
			decided := and(xor(next(i), wanted), undecided[i])
			VPXOR(decided, undecided[i], undecided[i])
			set(vectorOf(out, i), or(and(decided, wanted), vectorOf(out, i)))
		}
		INCQ(bit)
		CMPQ(bit, U8(eagerBits))
		JLT(compare)
		leaveIfDecided()
		CMPQ(bit, U8(drawBits))
		JLT(compare)

		place(done)
		for _, block := range []Mem{out, candidates, salt} {
			ADDQ(U32(together*vecSize), block.Base)
		}
	})
	finish()
}
