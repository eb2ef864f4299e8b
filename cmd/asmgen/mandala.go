package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/operand"
)

var (
	components = mandala.integer("components")
	methodA    = mandala.integer("A")
	methodB    = mandala.integer("B")
	methodC    = mandala.integer("C")
)

// signed is arithmetic on lanes of one size. Wide lanes have room for every sum, and need no clamping.
type signed struct {
	bits                                            int
	add, sub, addClamped, subClamped, min, max, sar func(a vec, b Op) vec
}

var (
	int16s = signed{16, opAdd16.apply, opSub16.apply, opAddClamped16.apply, opSubClamped16.apply, opMin16.apply, opMax16.apply, opSar16.apply}
	int32s = signed{32, add32, opSub32.apply, add32, opSub32.apply, opMin32.apply, opMax32.apply, opSar32.apply}
)

func (s signed) all(n int64) Op {
	lane := uint64(1)<<s.bits - 1
	return constant(uint64(n) & lane * (^uint64(0) / lane))
}

// sum adds the least and the greatest first, so that it is only clamped if the whole is out of range.
func (s signed) sum(a, b, c vec) vec {
	if s.bits == 16 {
		low, high := s.min(a, b), s.max(a, b)
		rest := s.min(high, c)
		a, b, c = s.min(low, rest), s.max(high, c), s.max(low, rest)
	}
	return s.addClamped(s.addClamped(a, b), c)
}

// mandalaKernels writes one kernel for each method and size of value. The rows of the three components lie stride values apart.
func mandalaKernels() {
	for _, s := range []signed{int16s, int32s} {
		for _, method := range []int{methodA, methodB, methodC} {
			output.addKernel(func() { mandalaKernel(s, method) }, wide)
		}
		output.addKernel(func() { sumKernel(s) }, avx2Only)
	}
}

// vectorsIn counts those of an argument that is in bytes.
func vectorsIn(name string) word {
	count := argument(name)
	shiftRight(count, U8(map[int]int{narrow: 5, wide: 6}[vecSize]))
	return count
}

func mandalaKernel(s signed, method int) {
	bytes := s.bits / 8
	target.begin(fmt.Sprintf("method%c%d", method, s.bits), fmt.Sprintf("func(out, deltas, above, here, below *int%d, stride, bytes, threshold, ceiling int)", s.bits))
	out, deltas, rows, stride := pointer("out"), pointer("deltas"), rowArguments(bytes), argument("stride")
	shiftLeft(stride, U8(bytes/2))
	component := func(m Mem, k int) Mem {
		if k == 0 {
			return m
		}
		return m.Idx(stride, uint8(k))
	}
	threshold, ceiling := spread(s.bits, "threshold"), spread(s.bits, "ceiling")
	floor := zero()
	size := func(v vec) vec { return s.max(v, s.subClamped(floor, v)) }
	// A delta changes by at most 1 either way where a size passes the threshold, and by 0 elsewhere.
	var least, most vec
	allow := func(size vec) {
		least = s.sar(s.sub(threshold, size), U8(s.bits-1))
		most = s.sub(floor, least)
	}

	repeat(vectorsIn("bytes"), func() {
		comment("Each component's difference: the sum of its neighbours less eight times itself.")
		values, diffs := make([]vec, components), make([]vec, components)
		for k := range components {
			r := threeRows{component(rows.above, k), component(rows.here, k), component(rows.below, k), bytes}
			values[k] = load(r.cells())
			eightfold := map[int]vectorOperation{16: opShl16, 32: opShl32}[s.bits].apply(values[k], U8(3))
			diffs[k] = s.sub(sumOf(s.add, r.neighbours(), func(v vec) vec { return v }), eightfold)
		}

		switch method {
		case methodB:
			comment("Cells move where the size of the summed differences passes the threshold.")
			allow(size(s.sum(diffs[0], diffs[1], diffs[2])))
		case methodC:
			comment("Cells move where the summed sizes of the differences pass the threshold.")
			allow(s.addClamped(s.addClamped(size(diffs[0]), size(diffs[1])), size(diffs[2])))
		}
		for k := range components {
			comment("Component %d: speed up where it moves, add the delta, and stop at a limit.", k)
			if method == methodA {
				allow(size(diffs[k]))
			}
			deltaAt := component(deltas, k).Offset(bytes)
			delta := s.add(s.max(s.min(diffs[k], most), least), deltaAt)
			value := s.add(values[k], delta)
			clamped := s.min(s.max(value, floor), ceiling)
			set(deltaAt, target.whereEqual(s.bits, value, clamped, delta))
			set(component(out, k).Offset(bytes), clamped)
		}
		advance(out, deltas, rows.above, rows.here, rows.below)
	})
	target.finish()
}

func sumKernel(s signed) {
	target.begin(fmt.Sprint("sum", s.bits), fmt.Sprintf("func(values *int%d, bytes int) (sum int64)", s.bits))
	values, sum := pointer("values"), zero()
	repeat(vectorsIn("bytes"), func() {
		comment("No value is negative, so each widens with zeros.")
		v := load(values)
		if s.bits == 16 {
			v = add32(and(v, int32s.all(1<<16-1)), shr32(v, U8(16)))
		}
		assign(sum, opAdd64, sum, add64(and(v, constant(1<<32-1)), shr64(v, U8(32))))
		advance(values)
	})
	target.returnWord("sum", foldLanes(opAdd64, sum))
	target.finish()
}
