package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const (
	generatorSize = 4
	// packedBits is the length in bits of the number of cells that are likely left when the generators are packed.
	packedBits    = 5
	packedVectors = 2
	// packedEagerBits are then drawn without a look.
	packedEagerBits = packedBits + 2
)

// drawAndPack is for a whole block in AVX-512. Each bit halves the undecided cells, so after a few
// most generators have none left. The others then go on side by side, mostly in one small group.
func (g group) drawAndPack() {
	packAt := g.bitsBeforePacking()
	zeros := clone(g.zeros)
	target.compare(packAt, zeros)
	target.moveIf(less, packAt, zeros)
	g.drawZeros(zeros)
	countUp(g.bit, packAt, g.drawBit)

	comment("Pack the generators that have cells left, and end them with vectors that have none.")
	states, undecided := target.local(blockSize+packedVectors*wide), target.local(blockSize+packedVectors*wide)
	masks := target.local(2 * len(g.state))
	packed := clone(U32(0))
	for i, v := range g.undecided {
		mask := inMask(VPTESTMD, v, v)
		KMOVW(mask, masks.Offset(2*i))
		for _, field := range []struct {
			from vec
			to   Mem
		}{{g.state[i], states}, {v, undecided}} {
			VPCOMPRESSD(field.from, mask, field.from)
			set(field.to.Idx(packed, generatorSize), field.from)
		}
		addTo(packed, lanesIn(masks.Offset(2*i)))
	}
	for i := range packedVectors {
		set(vectorOf(undecided.Idx(packed, generatorSize), i), zero())
	}

	comment("Finish the packed generators, and put their winners in place of their states.")
	at, top := clone(U32(0)), newLabel("packed")
	firstLook := target.address(Mem{Base: packAt, Disp: packedEagerBits})
	place(top)
	rest := group{drawParameters: g.drawParameters, bit: clone(packAt)}
	for i := range packedVectors {
		rest.add(load(vectorOf(undecided.Idx(at, generatorSize), i)), zero())
		rest.state = append(rest.state, load(vectorOf(states.Idx(at, generatorSize), i)))
	}
	rest.drawToEnd(firstLook)
	for i, won := range rest.won {
		set(vectorOf(states.Idx(at, generatorSize), i), won.(vec))
	}
	addTo(at, U8(packedVectors*wide/generatorSize))
	jumpIf(at, less, packed, top)

	comment("Unpack the winners.")
	at = clone(U32(0))
	for i, out := range g.won {
		mask, winners := K(), zero()
		KMOVW(masks.Offset(2*i), mask)
		VPEXPANDD(load(states.Idx(at, generatorSize)), mask, winners)
		set(out, or(winners, out))
		addTo(at, lanesIn(masks.Offset(2*i)))
	}
}

func (g group) bitsBeforePacking() word {
	comment("Count the candidates in a quarter of the rows, to know how many bits will leave only a few.")
	const quarterBits = 2
	sums := add64(compute(VPOPCNTQ, g.undecided[0]), compute(VPOPCNTQ, g.undecided[len(g.undecided)/2]))
	bytes, count := XMM(), GP64()
	VPMOVQB(sums, bytes)
	VPSADBW(zero().AsX(), bytes, bytes)
	VMOVQ(bytes, count)
	shiftRight(count, U8(packedBits-1-quarterBits))
	orWith(count, U8(1))
	BSRQ(count, count)
	return count
}

func lanesIn(mask Mem) word {
	count := target.loadWord(mask, 2)
	POPCNTQ(count, count)
	return count
}
