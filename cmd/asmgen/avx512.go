package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 keeps a vec in one of 32 registers, and leaves its logic for [fuseLogic] to shorten.
// What it takes over from AVX2 serves only narrow vectors, and the assembler refuses
// those few instructions that cannot name the upper 16 registers.
type avx512 struct{ avx2 }

func vectorOfSize(size int) vec { return map[int]func() vec{narrow: YMM, wide: ZMM}[size]() }

// partOf is the low part of a vector register.
func partOf(r reg.Register, size int) reg.Register {
	v := r.(reg.Vec)
	return map[int]reg.Register{16: v.AsX(), narrow: v.AsY(), wide: v.AsZ()}[size]
}

func (avx512) capacity() int { return 32 }

// begin goes on in the function that AVX2 has begun.
func (x avx512) begin(_, _ string) { x.place(x.avx512Body) }

func (avx512) move(from, to Op) { VMOVDQU64(from, to) }

var avx512Gates = map[vectorOperation]func(...Op){opAnd: VPANDQ, opOr: VPORQ, opXor: VPXORQ, opNotAnd: VPANDNQ}

func (x avx512) combine(result vec, op vectorOperation, a vec, b Op) {
	if instruction := avx512Gates[op]; instruction != nil {
		instruction(b, a, result)
	} else {
		x.avx2.combine(result, op, a, b)
	}
}

// inMask gives an instruction a fresh mask register for its result, and returns that.
func inMask(instruction func(...Op), operands ...Op) reg.OpmaskVirtual {
	mask := K()
	instruction(append(operands, mask)...)
	return mask
}

func (avx512) whereEqual(laneBits int, a, b, v vec) vec {
	result := newVec()
	if laneBits == 16 {
		VMOVDQU16_Z(v, inMask(VPCMPEQW, a, b), result)
	} else {
		VMOVDQU32_Z(v, inMask(VPCMPEQD, a, b), result)
	}
	return result
}

func (avx512) broadcast(laneBits int, from Op) vec {
	if w, ok := from.(reg.GP); ok && laneBits < 64 {
		from = w.As32()
	}
	return compute(broadcasts[laneBits], from)
}

func (x avx512) shiftCount(laneBits int, from Op) Op { return x.broadcast(laneBits, from) }

// laneOnly reads its mask from memory, which leaves the vector ports free.
func (x avx512) laneOnly(lane int) reg.OpmaskVirtual {
	mask := K()
	KMOVB(x.data([4]uint64{1 << lane}, narrow), mask)
	return mask
}

func (x avx512) withWord(v vec, lane int, from Mem) vec {
	result := load(v)
	VPBROADCASTQ(from, x.laneOnly(lane), result)
	return result
}

func (x avx512) withLane(v vec, lane int, other vec) vec {
	return compute(VPBLENDMQ, other, v, x.laneOnly(lane))
}

func (avx512) slideLanes(v vec, step int) vec { return compute(VALIGND, U8((8+step)%8), v, v) }

func (x avx512) storeMiddleLanes(to Mem, v vec) {
	mask := K()
	KMOVB(x.data([4]uint64{0b01111110}, narrow), mask)
	VMOVDQU32(v, mask, to.Offset(-4))
}

// straddle joins the upper half of one wide vector with the lower half of the next.
func straddle(first, second vec) vec { return compute(VALIGNQ, U8(4), first, second) }

// narrowDown makes the rest of a kernel narrow. It combines the halves of those vectors that live on.
func narrowDown(op vectorOperation, vectors ...*vec) {
	if vecSize == narrow {
		return
	}
	vecSize = narrow
	for _, v := range vectors {
		*v = op.apply(compute(VEXTRACTI64X4, U8(1), *v), (*v).AsY())
	}
}

func (avx512) test(v vec) {
	lanes := inMask(VPTESTMQ, v, v)
	KORTESTB(lanes, lanes)
}

// gate is any function of three inputs. Bit 4a+2b+c of the table is the result.
func gate(table uint8, a, b vec, c Op) vec {
	result := load(a)
	VPTERNLOGQ(U8(table), c, b, result)
	return result
}

// conway adds up all nine cells. A cell lives at 3, or at 4 if it did; a search of all circuits found the last three gates.
func (avx512) conway(above, here, below rowSums, cells Op) vec {
	one, carry := fullAdd(above.ones, here.ones, below.ones)
	two, four := fullAdd(above.twos, here.twos, below.twos)
	single := gate(0b00010110, carry, two, four)
	verdict := gate(0b01010010, single, one, four) // with the one: there are 3; without: there are neither 0 nor 4
	return gate(0b11000010, verdict, one, cells)
}

func (avx512) neighbours(west, cells, east vec) (left, right vec) {
	return compute(VPSHLDQ, U8(1), west, cells), compute(VPSHRDQ, U8(1), east, cells)
}

// rotatingColumns shifts one lane up and its neighbour down by a single rotation. The two
// moves that need a shift then share a vector, and the two that need none share the other.
type rotatingColumns struct {
	columnsInLanes
	turns vec
}

// newColumns leaves rows of 128 columns to AVX2, since a rotation would join their ends.
func (x avx512) newColumns(first cursor) columns {
	oddColumns := clone(first.field(fieldSeats + 8))
	orWith(oddColumns, first.field(fieldFloor+8))
	JS(x.avx2Body)
	return rotatingColumns{x.avx2.newColumns(first).(columnsInLanes), load(constant(1, 63))}
}

func (c rotatingColumns) diverge(results [2]vec, a, b vec) {
	a, b = target.swapLanes(a), target.swapLanes(b)
	VPROLVQ(c.turns, b, results[0])
	set(results[1], a)
}

func (c rotatingColumns) sides(v vec) (a, b vec) {
	b = target.swapLanes(v)
	return compute(VPROLVQ, c.turns, b), b
}

func (avx512) bitCounter() func(vec) vec { return func(v vec) vec { return compute(VPOPCNTB, v) } }

func (avx512) shiftInto16(op vectorOperation, v vec, beside, by, _ Op) vec {
	result := load(v)
	map[vectorOperation]func(...Op){opShl16: VPSHLDVW, opShr16: VPSHRDVW}[op](by, load(beside), result)
	return result
}

func (avx512) findBytes(text Mem, first, second, third vec) (firsts, all word) {
	chars, firsts, all := load(text), GP64(), GP64()
	found := inMask(VPCMPEQB, first, chars)
	KMOVQ(found, firsts)
	for _, other := range []vec{second, third} {
		KORQ(inMask(VPCMPEQB, other, chars), found, found)
	}
	KMOVQ(found, all)
	return firsts, all
}
