package main

import . "github.com/mmcloughlin/avo/operand"

// The helpers here return a fresh vec for every result, so kernels read as
// algebra and the back end's allocator does the bookkeeping.

func newVec() vec { return vectorOfSize(vecSize) }

func (op vectorOperation) apply(a vec, b Op) vec {
	result := newVec()
	target.combine(result, op, a, b)
	return result
}

var (
	and, or, xor, notAnd      = opAnd.apply, opOr.apply, opXor.apply, opNotAnd.apply
	add8, add32, add64, mul32 = opAdd8.apply, opAdd32.apply, opAdd64.apply, opMul32.apply
	equal8, equal16, equal64  = opEqual8.apply, opEqual16.apply, opEqual64.apply
	shl32, shl64              = opShl32.apply, opShl64.apply
	shr16, shr32, shr64       = opShr16.apply, opShr32.apply, opShr64.apply
)

func load(from Op) vec {
	v := newVec()
	target.move(from, v)
	return v
}

// set copies v to memory, or to a vec that lives across a loop.
func set(to Op, v vec) { target.move(v, to) }

// assign computes straight into a vec that lives across a loop.
func assign(to vec, op vectorOperation, a vec, b Op) { target.combine(to, op, a, b) }

// include ors v into a vec that lives across a loop.
func include(into, v vec) { assign(into, opOr, into, v) }

// zero does not clear the new register against itself: an allocator would take
// that for a read, and keep the register busy from the start of the function.
func zero() vec { return load(constant(0)) }

// constant returns a vector whose 64-bit lanes repeat the given values.
func constant(values ...uint64) Op {
	var lanes [4]uint64
	for i := range lanes {
		lanes[i] = values[i%len(values)]
	}
	return target.constant(lanes)
}

func bytesOf(b uint8) Op { return constant(uint64(b) * 0x0101010101010101) }

// spread fills every lane with an argument.
func spread(laneBits int, name string) vec { return target.broadcast(laneBits, argument(name)) }

func fullAdd(a vec, b, c Op) (ones, twos vec) { return target.fullAdd(a, b, c) }

// addPlane adds a bit plane to a sum of two others.
func addPlane(ones, twos, plane vec) (newOnes, newTwos vec) {
	return xor(ones, plane), target.merge(ones, plane, twos)
}

// foldLanes combines v's four 64-bit lanes into one.
func foldLanes(op vectorOperation, v vec) word {
	v = op.apply(v, target.swapHalves(v))
	return target.lowestLane(op.apply(v, target.swapLanes(v)))
}

func jumpIfNone(v vec, to LabelRef) {
	target.test(v)
	target.jump(equal, to)
}

// returnAny sets a boolean result to whether v has a bit set.
func returnAny(name string, v vec) {
	target.test(v)
	target.returnIf(name, notEqual)
}

func vectorOf(block Mem, i int) Mem { return block.Offset(i * vecSize) }

// advance moves pointers on by one vector.
func advance(pointers ...Mem) {
	for _, p := range pointers {
		addTo(p.Base, U8(vecSize))
	}
}

// A spillArea keeps a vector in the numbered place, and returns what to read it from.
type spillArea func(place int, v vec) Op

// newSpillArea is on the stack, unless the back end has registers to spare.
func newSpillArea(places int) spillArea {
	if target.capacity() > 16 {
		return func(_ int, v vec) Op { return v }
	}
	// Aligned, since a vector across two cache lines is slow to store and load again.
	start := Mem{Base: target.address(target.local((places + 1) * vecSize).Offset(vecSize - 1))}
	andWith(start.Base, I8(-vecSize))
	return func(place int, v vec) Op {
		set(vectorOf(start, place), v)
		return vectorOf(start, place)
	}
}
