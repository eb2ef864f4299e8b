package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A vec is a 256-bit register. The helpers here return a fresh one for every
// result, so kernels read as algebra and avo's allocator does the bookkeeping.
type vec = reg.VecVirtual

const vecSize = 32

// compute gives an instruction a fresh register for its result, and returns that.
func compute(instruction func(...Op), operands ...Op) vec {
	result := YMM()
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

var (
	and    = binary(fixed(VPAND))
	or     = binary(fixed(VPOR))
	xor    = binary(fixed(VPXOR))
	notAnd = binary(fixed(VPANDN)) // ^a & b

	add64, shl64, shr64  = binary(VPADDQ), binary(VPSLLQ), binary(VPSRLQ)
	shlEach64, shrEach64 = binary(VPSLLVQ), binary(VPSRLVQ)
	equal64              = binary(VPCMPEQQ)

	shl16, shr16, equal16 = binary(VPSLLW), binary(VPSRLW), binary(VPCMPEQW)

	add32, sub32, mul32 = binary(VPADDD), binary(VPSUBD), binary(VPMULLD)
	shl32, shr32        = binary(VPSLLD), binary(VPSRLD)
	min32, max32        = binary(VPMINSD), binary(VPMAXSD)
	equal32, greater32  = binary(VPCMPEQD), binary(VPCMPGTD)
	withSignOf32        = binary(fixed(VPSIGND))

	add8, sub8, average8 = binary(VPADDB), binary(VPSUBB), binary(VPAVGB)
	min8, max8           = binary(VPMINSB), binary(VPMAXSB)
	equal8, greater8     = binary(VPCMPEQB), binary(VPCMPGTB)
)

func load(m Op) vec {
	v := YMM()
	VMOVDQU(m, v)
	return v
}

// set copies v to memory, or to a register that lives across a loop.
func set(to Op, v vec) { VMOVDQU(v, to) }

// include ors v into a register that lives across a loop.
func include(into, v vec) { VPOR(v, into, into) }

// zero does not clear the new register against itself: avo would take that for
// a read, and keep the register busy from the start of the function.
func zero() vec { return load(constant(0)) }

var constants = map[[4]uint64]Mem{}

// constant returns a vector in read-only memory whose lanes repeat the given values.
func constant(values ...uint64) Mem {
	var lanes [4]uint64
	for i := range lanes {
		lanes[i] = values[i%len(values)]
	}
	if _, ok := constants[lanes]; !ok {
		constants[lanes] = GLOBL(fmt.Sprintf("constant%d", len(constants)), RODATA|NOPTR)
		for i, lane := range lanes {
			DATA(8*i, U64(lane))
		}
	}
	return constants[lanes]
}

func bytesOf(b uint8) Mem { return constant(uint64(b) * 0x0101010101010101) }

// spread fills a vector with an argument, at the width of the given instruction.
func spread(instruction func(...Op), name string) vec {
	v := YMM()
	VMOVQ(argument(name), v.AsX())
	instruction(v.AsX(), v)
	return v
}

// swapLanes exchanges the two 64-bit lanes of each half.
func swapLanes(v vec) vec { return compute(VPSHUFD, U8(0x4E), v) }

// permute picks the 64-bit lanes a, b, c and d, lowest first.
func permute(v Op, a, b, c, d uint8) vec { return compute(VPERMQ, U8(a|b<<2|c<<4|d<<6), v) }

// withLane is v with one 64-bit lane taken from other.
func withLane(v vec, lane int, other Op) vec {
	result := YMM()
	VPBLENDD(U8(0b11<<(2*lane)), other, v, result)
	return result
}

// choose takes the bytes of yes where mask is set, and of no elsewhere.
func choose(mask, yes, no vec) vec {
	result := YMM()
	VPBLENDVB(mask, yes, no, result)
	return result
}

func swapHalves(v Op) vec { return permute(v, 2, 3, 0, 1) }

// orLanes returns the or of v's four 64-bit lanes.
func orLanes(v vec) reg.GPVirtual {
	v = or(v, swapHalves(v))
	word := GP64()
	VMOVQ(or(v, swapLanes(v)).AsX(), word)
	return word
}

// byteMask gathers the top bit of every byte.
func byteMask(v vec) reg.GPVirtual {
	mask := GP64()
	VPMOVMSKB(v, mask.As32())
	return mask
}

// byteMask64 joins the masks of two vectors, low first.
func byteMask64(low, high vec) reg.GPVirtual {
	mask, upper := byteMask(low), byteMask(high)
	SHLQ(U8(32), upper)
	ORQ(upper, mask)
	return mask
}

// fullAdd adds three bit planes.
func fullAdd(a vec, b, c Op) (ones, twos vec) {
	half := xor(a, b)
	return xor(half, c), or(and(a, b), and(half, c))
}

// argument loads a word-sized argument.
func argument(name string) reg.GPVirtual {
	r := GP64()
	Load(Param(name), r)
	return r
}

func pointer(name string) Mem { return Mem{Base: argument(name)} }

// clone copies a register, a word in memory or a constant to a fresh register.
func clone(from Op) reg.GPVirtual {
	c := GP64()
	MOVQ(from, c)
	return c
}

var labels int

func newLabel(name string) LabelRef {
	labels++
	return LabelRef(fmt.Sprintf("%s%d", name, labels))
}

func place(l LabelRef) { Label(string(l)) }

// repeat runs body count times, at least once. It uses up count.
func repeat(count reg.Register, body func()) {
	top := newLabel("loop")
	place(top)
	body()
	DECQ(count)
	JNZ(top)
}

// countUp runs body and raises i, while i is below limit.
func countUp(i, limit reg.Register, body func()) {
	top, end := newLabel("loop"), newLabel("end")
	place(top)
	CMPQ(i, limit)
	JGE(end)
	body()
	INCQ(i)
	JMP(top)
	place(end)
}

func jumpIfNone(v vec, to LabelRef) {
	VPTEST(v, v)
	JZ(to)
}

// returnAny sets a boolean result to whether v has a bit set.
func returnAny(name string, v vec) {
	flag := GP8()
	VPTEST(v, v)
	SETNE(flag)
	Store(flag, Return(name))
}

func finish() {
	VZEROUPPER()
	RET()
}
