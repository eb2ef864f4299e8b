package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

var (
	maxLevel          = uint8(unicolor.integer("maxLevel"))
	atTop             = uint8(unicolor.integer("atTop"))
	cellSize          = unicolor.size("cell")
	variationMean     = unicolor.integer("Mean")
	variationPush     = unicolor.integer("Push")
	variationMajority = unicolor.integer("Majority")

	components = mandala.integer("components")
	methodA    = mandala.integer("A")
	methodB    = mandala.integer("B")
	methodC    = mandala.integer("C")
)

// These kernels are for AVX2 only, and take from avo what no back end offers.
var (
	sub8, average8, greater8 = binary(VPSUBB), binary(VPAVGB), binary(VPCMPGTB)
	min8, max8               = binary(VPMINSB), binary(VPMAXSB)
	min32, max32             = binary(VPMINSD), binary(VPMAXSD)
	equal32, greater32       = binary(VPCMPEQD), binary(VPCMPGTD)
	sub32, withSignOf32      = binary(VPSUBD), binary(fixed(VPSIGND))
)

// choose takes the bytes of yes where mask is set, and of no elsewhere.
func choose(mask, yes, no vec) vec {
	result := YMM()
	VPBLENDVB(mask, yes, no, result)
	return result
}

// A threeRows is a row of a torus.Plane with those above and below it.
type threeRows struct {
	above, here, below Mem
	cellSize           int
}

func rowArguments(cellSize int) threeRows {
	return threeRows{pointer("above"), pointer("here"), pointer("below"), cellSize}
}

// cells are a vector's own cells, which follow the row's wrapped copy of its last.
func (r threeRows) cells() Mem { return r.here.Offset(r.cellSize) }

func (r threeRows) neighbours() (list []Mem) {
	for column := range 3 {
		list = append(list, r.above.Offset(column*r.cellSize), r.below.Offset(column*r.cellSize))
	}
	return append(list, r.here, r.here.Offset(2*r.cellSize))
}

func sumOf(add func(vec, Op) vec, cells []Mem, term func(vec) vec) vec {
	sum := term(load(cells[0]))
	for _, cell := range cells[1:] {
		sum = add(sum, term(load(cell)))
	}
	return sum
}

// unicolorKernels writes one kernel for each variation. A cell is 2*level, plus 1 going up.
func unicolorKernels() {
	for variation := range variationMajority + 1 {
		output.addKernel(func() { unicolorKernel(variation) }, avx2Only)
	}
	output.addKernel(distancesKernel, avx2Only)
}

func unicolorKernel(variation int) {
	target.begin(fmt.Sprintf("variation%d", variation), "func(out, above, here, below *uint8, vectors int)")
	out, rows := pointer("out"), rowArguments(cellSize)
	top, bottom, one := load(bytesOf(atTop)), zero(), load(bytesOf(1))
	doubled := func(v vec) vec { return notAnd(one, v) }
	repeat(argument("vectors"), func() {
		comment("Cells at the top or the bottom turn.")
		cell := load(rows.cells())
		turning := or(equal8(cell, top), equal8(cell, bottom))
		down := equal8(and(cell, one), bottom)
		flips := turning
		if variation == variationMajority {
			comment("So do those that most neighbours oppose.")
			ups := sumOf(add8, rows.neighbours(), func(v vec) vec { return and(v, one) })
			flips = or(flips, greater8(choose(down, ups, sub8(load(bytesOf(8)), ups)), bytesOf(4)))
		}

		comment("Move one level up or down.")
		down = xor(down, flips)
		direction := or(down, one)
		level := add8(average8(doubled(cell), bottom), direction)
		switch variation {
		case variationMean:
			comment("A turning cell takes its neighbours' mean.")
			// The average of two doubled levels is their sum; eight levels would overflow a byte.
			n := rows.neighbours()
			pair := func(i int) vec { return average8(doubled(load(n[i])), doubled(load(n[i+1]))) }
			half := average8(add8(pair(0), pair(2)), add8(add8(pair(4), pair(6)), bytesOf(3)))
			level = choose(turning, and(shr16(half, U8(2)), bytesOf(0x3F)), level)
		case variationPush:
			comment("A turning cell leaps, and turning neighbours push.")
			pushes := sumOf(add8, rows.neighbours(), func(v vec) vec { return sub8(equal8(v, bottom), equal8(v, top)) })
			leap := compute(fixed(VPSIGNB), direction, load(bytesOf(7)))
			level = add8(add8(level, and(leap, turning)), pushes)
		}

		comment("Clamp the level and store it with the direction.")
		level = min8(max8(level, bottom), bytesOf(maxLevel))
		set(out.Offset(cellSize), add8(add8(level, level), notAnd(down, one)))
		advance(out, rows.above, rows.here, rows.below)
	})
	target.finish()
}

// mandalaKernels writes one kernel for each method. The rows of the three components lie stride values apart.
func mandalaKernels() {
	for _, method := range []int{methodA, methodB, methodC} {
		output.addKernel(func() { mandalaKernel(method) }, avx2Only)
	}
	output.addKernel(sumKernel, avx2Only)
}

func mandalaKernel(method int) {
	const valueSize = 4
	abs := func(v vec) vec { return compute(VPABSD, v) }
	target.begin(fmt.Sprintf("method%c", method), "func(out, deltas, above, here, below *int32, stride, vectors, threshold, ceiling int)")
	out, deltas, rows, stride := pointer("out"), pointer("deltas"), rowArguments(valueSize), argument("stride")
	SHLQ(U8(2), stride)
	component := func(m Mem, k int) Mem {
		if k == 0 {
			return m
		}
		return m.Idx(stride, uint8(k))
	}
	threshold, ceiling := spread(32, "threshold"), spread(32, "ceiling")
	floor, one := zero(), load(constant(1<<32|1))
	repeat(argument("vectors"), func() {
		comment("Each component's difference: the sum of its neighbours less eight times itself.")
		values, diffs := make([]vec, components), make([]vec, components)
		for k := range components {
			r := threeRows{component(rows.above, k), component(rows.here, k), component(rows.below, k), valueSize}
			values[k] = load(r.cells())
			diffs[k] = sub32(sumOf(add32, r.neighbours(), func(v vec) vec { return v }), shl32(values[k], U8(3)))
		}
		var moves vec
		switch method {
		case methodB:
			comment("Cells move where the size of the summed differences passes the threshold.")
			moves = greater32(abs(add32(add32(diffs[0], diffs[1]), diffs[2])), threshold)
		case methodC:
			comment("Cells move where the summed sizes of the differences pass the threshold.")
			moves = greater32(add32(add32(abs(diffs[0]), abs(diffs[1])), abs(diffs[2])), threshold)
		}
		for k := range components {
			comment("Component %d: speed up where it moves, add the delta, and stop at a limit.", k)
			if method == methodA {
				moves = greater32(abs(diffs[k]), threshold)
			}
			deltaAt := component(deltas, k).Offset(valueSize)
			delta := add32(and(withSignOf32(one, diffs[k]), moves), deltaAt)
			value := add32(values[k], delta)
			clamped := min32(max32(value, floor), ceiling)
			set(deltaAt, and(delta, equal32(value, clamped)))
			set(component(out, k).Offset(valueSize), clamped)
		}
		advance(out, deltas, rows.above, rows.here, rows.below)
	})
	target.finish()
}
