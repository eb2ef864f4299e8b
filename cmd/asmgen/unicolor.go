package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/operand"
)

var (
	maxLevel          = uint8(unicolor.integer("maxLevel"))
	atTop             = uint8(unicolor.integer("atTop"))
	cellSize          = unicolor.size("cell")
	variationMean     = unicolor.integer("Mean")
	variationPush     = unicolor.integer("Push")
	variationMajority = unicolor.integer("Majority")
)

var sub8, average8, greater8, min8, max8 = opSub8.apply, opAverage8.apply, opGreater8.apply, opMin8.apply, opMax8.apply

// choose takes the bytes of yes where mask is set, and of no elsewhere.
func choose(mask, yes, no vec) vec { return target.merge(mask, yes, notAnd(mask, no)) }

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
			leap := sub8(xor(down, bytesOf(7)), down)
			level = add8(add8(level, and(leap, turning)), pushes)
		}

		comment("Clamp the level and store it with the direction.")
		level = min8(max8(level, bottom), bytesOf(maxLevel))
		set(out.Offset(cellSize), add8(add8(level, level), notAnd(down, one)))
		advance(out, rows.above, rows.here, rows.below)
	})
	target.finish()
}
