package main

import . "github.com/mmcloughlin/avo/operand"

var (
	drawMultiplier1 = lifeTile.word("drawMultiplier1")
	drawMultiplier2 = lifeTile.word("drawMultiplier2")
	drawBits        = lifeTile.integer("drawBits")
	eagerBits       = lifeTile.integer("eagerBits")
)

// drawKernel works on several vectors at once, so that one look whether any cell is left serves them all.
func drawKernel() {
	target.begin("drawBlock", "func(out, candidates *uint64, salt, threshold *uint32, zeros int, key uint64)")
	out, candidates, salt := pointer("out"), pointer("candidates"), pointer("salt")
	threshold, zeros := argument("threshold"), argument("zeros")
	key := argument("key")
	start := target.broadcast(32, key)
	shiftRight(key, U8(32))
	step := target.broadcast(32, key)
	first, second := load(constant(drawMultiplier1<<32|drawMultiplier1)), load(constant(drawMultiplier2<<32|drawMultiplier2))

	together := target.capacity() / 4
	groups := clone(U32(blockVectors() / together))
	repeat(groups, func() {
		state, undecided := make([]vec, together), make([]vec, together)
		next := func(i int) vec {
			x := add32(mul32(state[i], first), step)
			assign(state[i], opXor, shr32(x, U8(16)), x)
			x = mul32(state[i], second)
			return xor(shr32(x, U8(15)), x)
		}
		done := newLabel("decided")
		leaveIfDecided := func() { jumpIfNone(anyOf(undecided), done) }

		comment("Seed the generators, unless these vectors have no candidates.")
		for i := range together {
			undecided[i] = load(vectorOf(candidates, i))
		}
		leaveIfDecided()
		for i := range together {
			state[i] = xor(start, vectorOf(salt, i))
		}

		comment("Against the threshold's leading zeros, a draw can only lose.")
		bit, leading, compare := clone(U32(0)), newLabel("leading"), newLabel("compare")
		jumpIf(zeros, equal, U8(0), compare)
		place(leading)
		for i := range together {
			assign(undecided[i], opNotAnd, next(i), undecided[i])
		}
		addTo(bit, U8(1))
		jumpIf(bit, less, zeros, leading)

		place(compare)

		comment("A drawn bit that differs from the threshold's decides its cell.")
		wanted := target.broadcast(32, Mem{Base: threshold, Index: bit, Scale: 4})
		for i := range together {
			decided := and(xor(next(i), wanted), undecided[i])
			assign(undecided[i], opXor, undecided[i], decided)
			set(vectorOf(out, i), or(and(decided, wanted), vectorOf(out, i)))
		}
		addTo(bit, U8(1))
		jumpIf(bit, less, U8(eagerBits), compare)
		leaveIfDecided()
		jumpIf(bit, less, U8(drawBits), compare)

		place(done)
		for _, block := range []Mem{out, candidates, salt} {
			addTo(block.Base, U32(together*vecSize))
		}
	})
	target.finish()
}

// anyOf ors in pairs, which waits less than one by one.
func anyOf(vectors []vec) vec {
	if len(vectors) == 1 {
		return vectors[0]
	}
	return or(anyOf(vectors[:len(vectors)/2]), anyOf(vectors[len(vectors)/2:]))
}
