package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/operand"
)

// neon keeps a vec in two of 32 registers, and uses only what every ARMv8.0 processor has.
// It copies freely, since the allocator removes the copies that are not needed.
type neon struct {
	arm64
	basic
}

func (n *neon) addKernel(kernel func(), _ int) { writeBody(kernel, n, narrow) }

func (*neon) capacity() int { return vectorRegisters / 2 }

// A pair is the halves of a vec, low first.
type pair [2]*register

func newHalf() *register { return &register{vector: true} }

// halves loads an operand if it is in memory.
func (n *neon) halves(op Op) pair {
	if m, ok := op.(Mem); ok {
		p := pair{newHalf(), newHalf()}
		n.add(instruction{text: fmt.Sprintf("FLDPQ %d(R{2}), (F{0}, F{1})", m.Disp), outputs: []*register{p[0], p[1]}, inputs: []*register{n.base(m)}})
		return p
	}
	return pair{n.registerOf(op.(vec), 0), n.registerOf(op.(vec), 1)}
}

// join makes a vec of two halves.
func (n *neon) join(low, high *register) vec {
	v := newVec()
	p := n.halves(v)
	n.copy(p[0], low)
	n.copy(p[1], high)
	return v
}

// each makes a vec half by half.
func (n *neon) each(half func(i int) *register) vec { return n.join(half(0), half(1)) }

// A neonInstruction takes two registers, and works on lanes of some arrangement.
type neonInstruction struct {
	name, lanes string
	encoding    int // if Go's assembler lacks it
}

var neonInstructions = map[vectorOperation]neonInstruction{
	opAnd: {"VAND", "B16", 0}, opOr: {"VORR", "B16", 0}, opXor: {"VEOR", "B16", 0}, opNotAnd: {"VBIC", "B16", 0x4E601C00},
	opAdd8: {"VADD", "B16", 0}, opAdd32: {"VADD", "S4", 0}, opAdd64: {"VADD", "D2", 0}, opMul32: {"VMUL", "S4", 0x4EA09C00},
	opEqual8: {"VCMEQ", "B16", 0}, opEqual16: {"VCMEQ", "H8", 0}, opEqual32: {"VCMEQ", "S4", 0}, opEqual64: {"VCMEQ", "D2", 0},
	opSub8: {"VSUB", "B16", 0}, opSub16: {"VSUB", "H8", 0}, opSub32: {"VSUB", "S4", 0}, opAdd16: {"VADD", "H8", 0},
	opAddClamped16: {"VSQADD", "H8", 0x4E600C00}, opSubClamped16: {"VSQSUB", "H8", 0x4E602C00},
	opMin8: {"VSMIN", "B16", 0x4E206C00}, opMin16: {"VSMIN", "H8", 0x4E606C00}, opMin32: {"VSMIN", "S4", 0x4EA06C00},
	opMax8: {"VSMAX", "B16", 0x4E206400}, opMax16: {"VSMAX", "H8", 0x4E606400}, opMax32: {"VSMAX", "S4", 0x4EA06400},
	opGreater8: {"VCMGT", "B16", 0x4E203400}, opAverage8: {"VURHADD", "B16", 0x6E201400},
	opSar16: {"VSSHL", "H8", 0x4E604400}, opSar32: {"VSSHL", "S4", 0x4EA04400},
	opShl16: {"VUSHL", "H8", 0x6E604400}, opShl32: {"VUSHL", "S4", 0x6EA04400}, opShl64: {"VUSHL", "D2", 0x6EE04400},
	opShr16: {"VUSHL", "H8", 0x6E604400}, opShr32: {"VUSHL", "S4", 0x6EA04400}, opShr64: {"VUSHL", "D2", 0x6EE04400},
}

var (
	addPairs           = neonInstruction{"VADDP", "B16", 0}
	maxOfPairs         = neonInstruction{"VUMAXP", "S4", 0x6EA0A400}
	subtractBytes      = neonInstruction{"VSUB", "B16", 0}
	subtractDownToZero = neonInstruction{"VUQSUB", "B16", 0x6E202C00}
	byteDistance       = neonInstruction{"VUABD", "B16", 0x6E207400}
)

func (n *neon) run(i neonInstruction, a, b *register) *register {
	result := newHalf()
	text := fmt.Sprintf("%s V{2}.%[2]s, V{1}.%[2]s, V{0}.%[2]s", i.name, i.lanes)
	n.add(instruction{text: text, encoding: i.encoding, outputs: []*register{result}, inputs: []*register{a, b}})
	return result
}

// alter runs an instruction that keeps some bits of its result register, on a copy of that.
func (n *neon) alter(text string, kept *register, inputs ...*register) *register {
	result := n.copy(newHalf(), kept)
	return n.emit(text, result, append(inputs, result)...)
}

func (n *neon) combine(result vec, op vectorOperation, a vec, b Op) {
	instruction, x := neonInstructions[op], n.halves(a)
	isShift, isRightShift := op >= opShl16, op >= opShr16
	if op >= opSar16 { // Go's assembler has no signed shift by a constant
		b = bytesOf(-uint8(b.(U8)))
	}
	if count, ok := b.(Constant); ok {
		name := map[bool]string{false: "VSHL", true: "VUSHR"}[isRightShift]
		text := fmt.Sprintf("%s %s, V{1}.%[3]s, V{0}.%[3]s", name, count.Asm(), instruction.lanes)
		set(result, n.each(func(i int) *register { return n.emit(text, newHalf(), x[i]) }))
		return
	}
	y := n.halves(b)
	switch {
	case op == opNotAnd:
		x, y = y, x
	case isRightShift:
		y[0] = y[1]
	case isShift:
		y[1] = y[0]
	}
	set(result, n.each(func(i int) *register { return n.run(instruction, x[i], y[i]) }))
}

// shiftCount holds the count and then its negative, which shifts to the right. Lanes of any size read only their lowest byte.
func (n *neon) shiftCount(_ int, from Op) Op {
	count := clone(from)
	return n.join(n.halves(n.broadcast(8, count))[0], n.halves(n.broadcast(8, negative(count)))[0])
}

func (n *neon) literal(low, high uint64) *register {
	if repeated := low & 0xFF * 0x0101010101010101; [2]uint64{low, high} == [2]uint64{repeated, repeated} {
		return n.emit(fmt.Sprintf("VMOVI $%d, V{0}.B16", low&0xFF), newHalf())
	}
	return n.emit(fmt.Sprintf("VMOVQ $%#x, $%#x, V{0}", low, high), newHalf())
}

func (n *neon) constant(lanes [4]uint64) Op {
	low := n.literal(lanes[0], lanes[1])
	if [2]uint64(lanes[:2]) == [2]uint64(lanes[2:]) {
		return n.join(low, low)
	}
	return n.join(low, n.literal(lanes[2], lanes[3]))
}

func (n *neon) move(from, to Op) {
	p := n.halves(from)
	if m, ok := to.(Mem); ok {
		n.effect(fmt.Sprintf("FSTPQ (F{0}, F{1}), %d(R{2})", m.Disp), p[0], p[1], n.base(m))
		return
	}
	for i, half := range n.halves(to) {
		n.copy(half, p[i])
	}
}

func (n *neon) broadcast(laneBits int, from Op) vec {
	lanes, half := map[int]string{8: "B16", 16: "H8", 32: "S4", 64: "D2"}[laneBits], newHalf()
	if m, ok := from.(Mem); ok {
		n.emit("VLD1R (R{1}), [V{0}."+lanes+"]", half, n.general(n.address(m)))
	} else {
		n.emit("VDUP R{1}, V{0}."+lanes, half, n.value(from))
	}
	return n.join(half, half)
}

func (n *neon) swapHalves(v Op) vec {
	p := n.halves(v)
	return n.join(p[1], p[0])
}

// extract returns 16 bytes of low and high together, after skipping some.
func (n *neon) extract(low, high *register, skipped int) *register {
	return n.emit(fmt.Sprintf("VEXT $%d, V{2}.B16, V{1}.B16, V{0}.B16", skipped), newHalf(), low, high)
}

func (n *neon) swapLanes(v vec) vec {
	p := n.halves(v)
	return n.each(func(i int) *register { return n.extract(p[i], p[i], 8) })
}

func (n *neon) withLane(v vec, lane int, other vec) vec {
	p := n.halves(v)
	p[lane/2] = n.alter(fmt.Sprintf("VMOV V{1}.D[%d], V{0}.D[%[1]d]", lane%2), p[lane/2], n.halves(other)[lane/2])
	return n.join(p[0], p[1])
}

// lowest returns a half's lowest lane, of the size that S or D names.
func (n *neon) lowest(size string, half *register) word {
	w := newWord()
	n.emit("FMOV"+size+" F{1}, R{0}", n.general(w), half)
	return w
}

func (n *neon) lowestLane(v vec) word { return n.lowest("D", n.halves(v)[0]) }

func (n *neon) slideLanes(v vec, step int) vec {
	p := n.halves(v)
	return n.each(func(i int) *register {
		if step > 0 {
			return n.extract(p[i], p[1-i], 4)
		}
		return n.extract(p[1-i], p[i], 12)
	})
}

// storeMiddleLanes takes two stores that overlap.
func (n *neon) storeMiddleLanes(to Mem, v vec) {
	p := n.halves(v)
	for _, skipped := range []int{4, 12} {
		n.effect(fmt.Sprintf("FMOVQ F{0}, %d(R{1})", to.Disp+skipped-4), n.extract(p[0], p[1], skipped), n.base(to))
	}
}

func (n *neon) testHalf(half *register) {
	n.compare(n.lowest("D", n.run(maxOfPairs, half, half)), U8(0))
}

func (n *neon) test(v vec) {
	p := n.halves(v)
	n.testHalf(n.run(neonInstructions[opOr], p[0], p[1]))
}

// bitwise runs VBSL, VBIT or VBIF. All three choose between two inputs by a mask, and differ in which one they overwrite.
func (n *neon) bitwise(name string, overwritten, a, b vec) vec {
	o, x, y := n.halves(overwritten), n.halves(a), n.halves(b)
	return n.each(func(i int) *register { return n.alter(name+" V{2}.B16, V{1}.B16, V{0}.B16", o[i], x[i], y[i]) })
}

// fullAdd's carry is c where a and b differ, and else either of them.
func (n *neon) fullAdd(a vec, b, c Op) (ones, twos vec) {
	differ, third := xor(a, b), load(c)
	return xor(differ, third), n.bitwise("VBSL", differ, third, a)
}

func (n *neon) exactlyOne(a, b, c vec, d Op) vec {
	ones, twos := n.fullAdd(a, b, c)
	return notAnd(twos, xor(ones, d))
}

func (n *neon) merge(mask, inside, outside vec) vec { return n.bitwise("VBIF", inside, outside, mask) }

func (n *neon) cover(v, mask, inside vec) { set(v, n.bitwise("VBIT", v, inside, mask)) }

func (n *neon) neighbours(west, cells, east vec) (left, right vec) {
	insert := func(name string, into, from vec) vec {
		x, y := n.halves(into), n.halves(from)
		return n.each(func(i int) *register { return n.alter(name+" $63, V{1}.D2, V{0}.D2", x[i], y[i]) })
	}
	return insert("VSRI", add64(cells, cells), west), insert("VSLI", shr64(cells, U8(1)), east)
}

// columnsInHalves has all even columns in the low half and all odd ones in the high
// half. A move by one is then a single shift, and the halves change names.
type columnsInHalves struct{ n *neon }

func (n *neon) newColumns(cursor) columns { return columnsInHalves{n} }

// unzip puts the even lanes in the low half and the odd lanes in the high half.
func (n *neon) unzip(lanes string, v vec) vec {
	p := n.halves(v)
	return n.join(n.run(neonInstruction{"VUZP1", lanes, 0}, p[0], p[1]), n.run(neonInstruction{"VUZP2", lanes, 0}, p[0], p[1]))
}

func (n *neon) splitColumns(v vec) vec { return n.unzip("S4", v) }

func (c columnsInHalves) arrange(v vec) vec { return c.n.unzip("D2", v) }

func (c columnsInHalves) swapSides(v Op) vec { return c.n.swapLanes(load(v)) }

func (c columnsInHalves) diverge(results [2]vec, a, b vec) {
	right, _ := c.both(a)
	_, left := c.both(b)
	set(results[0], right)
	set(results[1], left)
}

func (c columnsInHalves) sides(v vec) (a, b vec) { return c.both(v) }

func (c columnsInHalves) both(v vec) (right, left vec) {
	const even, odd = 0, 1
	n := c.n
	return n.join(n.halves(add64(v, v))[odd], n.halves(v)[even]), n.join(n.halves(v)[odd], n.halves(shr64(v, U8(1)))[even])
}

// byteMask keeps a different bit in each of eight bytes, and adds neighbouring bytes three times.
func (n *neon) byteMask(results ...vec) word {
	weights := constant(0x8040201008040201)
	var sums []*register
	for _, result := range results {
		p := n.halves(and(result, weights))
		sums = append(sums, n.run(addPairs, p[0], p[1]))
	}
	sum := n.run(addPairs, sums[0], sums[len(sums)-1])
	return n.lowest(map[int]string{1: "S", 2: "D"}[len(results)], n.run(addPairs, sum, sum))
}

func (n *neon) laneMask(result vec) word {
	narrow := n.halves(n.unzip("S4", result))[0]
	weighted := n.run(neonInstructions[opAnd], narrow, n.literal(2<<32|1, 8<<32|4))
	return n.lowest("S", n.emit("VADDV V{1}.S4, V{0}", newHalf(), weighted))
}

// eitherByte finds the two bytes by their distance from the one midway between them.
func (n *neon) eitherByte(a, b byte) func(vec) vec {
	if a%2 != b%2 {
		panic(fmt.Errorf("no byte lies midway between %q and %q", a, b))
	}
	middle, distance := n.halves(bytesOf((a+b)/2)), bytesOf((max(a, b)-min(a, b))/2)
	return func(text vec) vec {
		p := n.halves(text)
		return equal8(n.each(func(i int) *register { return n.run(byteDistance, p[i], middle[i]) }), distance)
	}
}

func (n *neon) testRange(text, low, span Mem) {
	half := func(m Mem) *register {
		return n.emit(fmt.Sprintf("FMOVQ %d(R{1}), F{0}", m.Disp), newHalf(), n.base(m))
	}
	n.testHalf(n.run(subtractDownToZero, n.run(subtractBytes, half(text), half(low)), half(span)))
}

func (n *neon) bitCounter() func(vec) vec {
	return func(v vec) vec {
		p := n.halves(v)
		return n.each(func(i int) *register { return n.emit("VCNT V{1}.B16, V{0}.B16", newHalf(), p[i]) })
	}
}

func (n *neon) sumBytes(v vec) word {
	sum := clone(U32(0))
	for _, half := range n.halves(v) {
		addTo(sum, n.lowest("S", n.emit("VUADDLV V{1}.B16, V{0}", newHalf(), half)))
	}
	return sum
}

func (n *neon) distance(a, b vec) vec {
	x, y := n.halves(a), n.halves(b)
	v := n.each(func(i int) *register { return n.run(byteDistance, x[i], y[i]) })
	v = opAdd16.apply(and(v, int16s.all(0xFF)), shr16(v, U8(8)))
	v = add32(and(v, int32s.all(0xFFFF)), shr32(v, U8(16)))
	return add64(and(v, constant(1<<32-1)), shr64(v, U8(32)))
}
