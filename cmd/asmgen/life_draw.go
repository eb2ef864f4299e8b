package main

import . "github.com/mmcloughlin/avo/operand"

var (
	drawMultiplier1 = lifeTile.word("drawMultiplier1")
	drawMultiplier2 = lifeTile.word("drawMultiplier2")
	drawBits        = lifeTile.integer("drawBits")
	eagerBits       = lifeTile.integer("eagerBits")
)

// drawParameters are what all of a tile's generators share.
type drawParameters struct {
	start, step, first, second vec
	threshold, zeros           word
}

// A group is vectors of generators that draw together, so that one look whether any cell is left serves them all.
type group struct {
	drawParameters
	state, undecided []vec
	won              []Op
	bit              word // the next to draw
}

func drawKernel() {
	target.begin("drawBlock", "func(out, candidates *uint64, salt, threshold *uint32, zeros int, key uint64)")
	out, candidates, salt := pointer("out"), pointer("candidates"), pointer("salt")
	shared, key := drawParameters{threshold: argument("threshold"), zeros: argument("zeros")}, argument("key")
	shared.start = target.broadcast(32, key)
	shiftRight(key, U8(32))
	shared.step = target.broadcast(32, key)
	shared.first, shared.second = load(constant(drawMultiplier1<<32|drawMultiplier1)), load(constant(drawMultiplier2<<32|drawMultiplier2))

	together := target.capacity() / 4
	repeat(clone(U32(blockVectors()/together)), func() {
		comment("Seed the generators, unless these vectors have no candidates.")
		g, done := group{drawParameters: shared, bit: clone(U32(0))}, newLabel("decided")
		for i := range together {
			g.add(load(vectorOf(candidates, i)), vectorOf(out, i))
		}
		jumpIfNone(anyOf(g.undecided), done)
		for i := range together {
			g.state = append(g.state, xor(shared.start, vectorOf(salt, i)))
		}
		if vecSize == wide {
			g.drawAndPack()
		} else {
			g.drawZeros(shared.zeros)
			g.drawToEnd(U8(eagerBits))
		}
		place(done)
		for _, block := range []Mem{out, candidates, salt} {
			addTo(block.Base, U32(together*vecSize))
		}
	})
	target.finish()
}

func (g *group) add(candidates vec, won Op) {
	g.undecided, g.won = append(g.undecided, candidates), append(g.won, won)
}

// next moves a vector of generators on.
func (g group) next(i int) vec {
	x := add32(mul32(g.state[i], g.first), g.step)
	assign(g.state[i], opXor, shr32(x, U8(16)), x)
	x = mul32(g.state[i], g.second)
	return xor(shr32(x, U8(15)), x)
}

func (g group) drawZeros(count word) {
	comment("Against the threshold's leading zeros, a draw can only lose.")
	countUp(g.bit, count, func() {
		for i, v := range g.undecided {
			assign(v, opNotAnd, g.next(i), v)
		}
	})
}

func (g group) drawBit() {
	comment("A drawn bit that differs from the threshold's decides its cell.")
	wanted := target.broadcast(32, Mem{Base: g.threshold, Index: g.bit, Scale: 4})
	for i, v := range g.undecided {
		decided := and(xor(g.next(i), wanted), v)
		assign(v, opXor, v, decided)
		set(g.won[i], or(and(decided, wanted), g.won[i]))
	}
}

// drawToEnd does not look whether any cell is left before the given bit.
func (g group) drawToEnd(firstLook Op) {
	top, done := newLabel("compare"), newLabel("done")
	place(top)
	g.drawBit()
	addTo(g.bit, U8(1))
	jumpIf(g.bit, less, firstLook, top)
	jumpIfNone(anyOf(g.undecided), done)
	jumpIf(g.bit, less, U8(drawBits), top)
	place(done)
}

// anyOf ors in pairs, which waits less than one by one.
func anyOf(vectors []vec) vec {
	if len(vectors) == 1 {
		return vectors[0]
	}
	return or(anyOf(vectors[:len(vectors)/2]), anyOf(vectors[len(vectors)/2:]))
}
