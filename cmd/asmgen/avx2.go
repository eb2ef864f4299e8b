package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// avx2 keeps a vec in one of 16 registers.
type avx2 struct {
	amd64
	basic
}

func (avx2) capacity() int { return 16 }

// compute gives an instruction a fresh register for its result, and returns that.
func compute(instruction func(...Op), operands ...Op) vec {
	result := newVec()
	instruction(append(operands, result)...)
	return result
}

// binary turns an instruction into a function of a register and any operand.
func binary(instruction func(...Op)) func(a vec, b Op) vec {
	return func(a vec, b Op) vec { return compute(instruction, b, a) }
}

// fixed adapts an instruction that has only a three-operand form.
func fixed(instruction func(a, b, c Op)) func(...Op) {
	return func(ops ...Op) { instruction(ops[0], ops[1], ops[2]) }
}

// permute picks the 64-bit lanes a, b, c and d, lowest first.
func permute(v Op, a, b, c, d uint8) vec { return compute(VPERMQ, U8(a|b<<2|c<<4|d<<6), v) }

// lookUp replaces each byte by that of a table which its low four bits name.
var lookUp = binary(VPSHUFB)

var avx2Instructions = map[vectorOperation]func(...Op){
	opAnd: fixed(VPAND), opOr: fixed(VPOR), opXor: fixed(VPXOR), opNotAnd: fixed(VPANDN),
	opAdd8: VPADDB, opAdd32: VPADDD, opAdd64: VPADDQ, opMul32: VPMULLD,
	opEqual8: VPCMPEQB, opEqual16: VPCMPEQW, opEqual32: VPCMPEQD, opEqual64: VPCMPEQQ,
	opSub8: VPSUBB, opSub16: VPSUBW, opSub32: VPSUBD, opAdd16: VPADDW, opAddClamped16: VPADDSW, opSubClamped16: VPSUBSW,
	opMin8: VPMINSB, opMin16: VPMINSW, opMin32: VPMINSD, opMax8: VPMAXSB, opMax16: VPMAXSW, opMax32: VPMAXSD,
	opGreater8: VPCMPGTB, opAverage8: VPAVGB, opSar16: VPSRAW, opSar32: VPSRAD,
	opShl16: VPSLLW, opShl32: VPSLLD, opShl64: VPSLLQ,
	opShr16: VPSRLW, opShr32: VPSRLD, opShr64: VPSRLQ,
}

func isVector(op Op) bool { return IsYMM(op) || IsZMM(op) }

func (avx2) combine(result vec, op vectorOperation, a vec, b Op) {
	switch {
	case op == opShl64 && isVector(b):
		VPSLLVQ(b, a, result)
	case op == opShr64 && isVector(b):
		VPSRLVQ(b, a, result)
	default:
		avx2Instructions[op](b, a, result)
	}
}

func (x avx2) constant(lanes [4]uint64) Op { return x.data(lanes, vecSize) }

func (avx2) move(from, to Op) { VMOVDQU(from, to) }

var broadcasts = map[int]func(...Op){8: VPBROADCASTB, 16: VPBROADCASTW, 32: VPBROADCASTD, 64: VPBROADCASTQ}

func (avx2) broadcast(laneBits int, from Op) vec {
	v := YMM()
	if !IsMem(from) {
		VMOVQ(from, v.AsX())
		from = v.AsX()
	}
	broadcasts[laneBits](from, v)
	return v
}

// shiftCount gives each lane its own count where it can, which is quicker.
func (x avx2) shiftCount(laneBits int, from Op) Op {
	if laneBits == 64 {
		return x.broadcast(laneBits, from)
	}
	count := XMM()
	VMOVQ(from, count)
	return count
}

func (avx2) swapHalves(v Op) vec { return permute(v, 2, 3, 0, 1) }

func (avx2) swapLanes(v vec) vec { return compute(VPSHUFD, U8(0x4E), v) }

func (avx2) withLane(v vec, lane int, other vec) vec {
	result := YMM()
	VPBLENDD(U8(0b11<<(2*lane)), other, v, result)
	return result
}

func (avx2) lowestLane(v vec) word {
	w := GP64()
	VMOVQ(v.AsX(), w)
	return w
}

// slideLanes takes two instructions that together are quicker than VPERMD on AMD's processors.
func (avx2) slideLanes(v vec, step int) vec {
	swapped, result := YMM(), YMM()
	VPERM2I128(U8(1), v, v, swapped)
	if step > 0 {
		VPALIGNR(U8(4), v, swapped, result)
	} else {
		VPALIGNR(U8(12), swapped, v, result)
	}
	return result
}

// storeMiddleLanes takes two stores that overlap.
func (avx2) storeMiddleLanes(to Mem, v vec) {
	high := XMM()
	VEXTRACTI128(U8(1), v, high)
	for _, skipped := range []int{4, 12} {
		four := XMM()
		VPALIGNR(U8(skipped), v.AsX(), high, four)
		VMOVDQU(four, to.Offset(skipped-4))
	}
}

func (avx2) test(v vec) { VPTEST(v, v) }

func (avx2) fullAdd(a vec, b, c Op) (ones, twos vec) {
	half := xor(a, b)
	return xor(half, c), or(and(a, b), and(half, c))
}

func (avx2) exactlyOne(a, b, c vec, d Op) vec {
	return and(xor(xor(a, b), xor(c, d)), xor(or(a, b), or(c, d)))
}

func (avx2) merge(mask, inside, outside vec) vec { return or(outside, and(mask, inside)) }

func (avx2) cover(v, mask, inside vec) { assign(v, opOr, notAnd(mask, v), inside) }

func (avx2) neighbours(west, cells, east vec) (left, right vec) {
	west, east = shr64(west, U8(63)), shl64(east, U8(63))
	return or(add64(cells, cells), west), or(shr64(cells, U8(1)), east)
}

// columnsInLanes keeps Go's order: even columns live in one lane and odd ones in
// its neighbour, so a move by one is a swap and a shift of just one of the two.
type columnsInLanes struct{ evenLanes, oddLanes vec }

func (avx2) newColumns(cursor) columns {
	return columnsInLanes{load(constant(1, 0)), load(constant(0, 1))}
}

func (avx2) splitColumns(v vec) vec { return compute(VPSHUFD, U8(0xD8), v) }

func (columnsInLanes) arrange(v vec) vec { return v }

func (columnsInLanes) swapSides(v Op) vec { return target.swapHalves(v) }

func (c columnsInLanes) diverge(results [2]vec, a, b vec) {
	assign(results[0], opShl64, target.swapLanes(a), c.evenLanes)
	assign(results[1], opShr64, target.swapLanes(b), c.oddLanes)
}

func (c columnsInLanes) sides(v vec) (a, b vec) { return c.both(v) }

func (c columnsInLanes) both(v vec) (right, left vec) {
	swapped := target.swapLanes(v)
	return shl64(swapped, c.evenLanes), shr64(swapped, c.oddLanes)
}

func (x avx2) byteMask(results ...vec) word {
	mask := GP64()
	VPMOVMSKB(results[0], mask.As32())
	if len(results) > 1 {
		upper := x.byteMask(results[1])
		SHLQ(U8(32), upper)
		ORQ(upper, mask)
	}
	return mask
}

func (avx2) laneMask(result vec) word {
	mask := GP64()
	VMOVMSKPD(result, mask.As32())
	return mask
}

// eitherByte looks each byte up in a table in which only the two find themselves.
func (avx2) eitherByte(a, b byte) func(vec) vec {
	if a%16 == b%16 {
		panic(fmt.Errorf("%q and %q have the same place in the table", a, b))
	}
	entries := []uint64{^uint64(0), ^uint64(0)}
	for _, c := range []byte{a, b} {
		entries[c%16/8] ^= uint64(^c) << (c % 8 * 8)
	}
	table := load(constant(entries...))
	return func(text vec) vec { return equal8(lookUp(table, text), text) }
}

func (avx2) testRange(text, low, span Mem) {
	excess := XMM()
	VMOVDQU(text, excess)
	VPSUBB(low, excess, excess)
	VPSUBUSB(span, excess, excess)
	VPTEST(excess, excess)
}

// bitCounter looks up the count of each half byte.
func (avx2) bitCounter() func(vec) vec {
	table, half := load(constant(0x0302020102010100, 0x0403030203020201)), load(bytesOf(0x0F))
	return func(v vec) vec { return add8(lookUp(table, and(v, half)), lookUp(table, and(shr16(v, U8(4)), half))) }
}

func (x avx2) sumBytes(v vec) word { return foldLanes(opAdd64, x.distance(v, zero())) }

func (avx2) distance(a, b vec) vec { return compute(fixed(VPSADBW), b, a) }
