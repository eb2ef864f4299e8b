package main

import . "github.com/mmcloughlin/avo/operand"

const bandSize = 4 // bytes of a band in each part of a plane

var (
	soupStride   = lifeSoup.integer("stride")
	soupTileSide = lifeSoup.integer("tileSide")
	soupTileMask = uint64(lifeSoup.integer("tileMask")) * (1<<32 + 1) // for two lanes
	soupTileSize = lifeSoup.integer("tileBands") * bandSize
	soupColumn   = lifeSoup.integer("boardSide") * soupTileSize
	soupPartSize = lifeSoup.size("part")
)

// A neighbourhood is a vector of cells with the sums of the rows above, here and below.
type neighbourhood struct {
	cells, sideOnes, sideTwos                  Op
	onesAbove, twosAbove, onesBelow, twosBelow vec
}

func soupKernels() {
	const arguments = "now, next *uint32, tiles *uint16, outcomes *uint32, count int"
	output.addKernel(func() { windowsKernel("conwayWindows", "func("+arguments+")", conwayCells) }, narrow)
	output.addKernel(func() { windowsKernel("ruleWindows", "func("+arguments+", conditions []byte)", ruleCells) }, narrow)
}

func conwayCells(n neighbourhood) vec {
	ones, carry := fullAdd(n.onesAbove, n.onesBelow, n.sideOnes)
	// Two or three neighbours: exactly one of the four twos is set.
	return and(or(ones, n.cells), target.exactlyOne(n.twosAbove, n.twosBelow, carry, n.sideTwos))
}

func ruleCells(n neighbourhood) vec {
	ones, carry := fullAdd(n.onesAbove, n.onesBelow, n.sideOnes)
	twos, fours := fullAdd(n.twosAbove, n.twosBelow, n.sideTwos)
	twos, carry = xor(twos, carry), and(twos, carry)
	count := []vec{ones, twos, xor(fours, carry), and(fours, carry)}
	unmatched := load(constant(^uint64(0)))
	eachCondition(func(field func(offset int) vec) {
		differs := and(xor(field(conditionAlive), n.cells), field(conditionCares))
		for bit := range count {
			include(differs, xor(count[bit], field(conditionCount+8*bit)))
		}
		assign(unmatched, opAnd, unmatched, differs)
	})
	return xor(unmatched, constant(^uint64(0)))
}

// windowsKernel keeps a window in four vectors, with row 4j+i in lane j of vector i.
func windowsKernel(name, signature string, decide func(neighbourhood) vec) {
	target.begin(name, signature)
	now, next, tiles, outcomes := argument("now"), argument("next"), pointer("tiles"), pointer("outcomes")
	keep := newShelf(3 * soupStride)
	repeat(argument("count"), func() {
		comment("Load the tile with its margin.")
		offset := target.loadWord(tiles, 2)
		multiplyBy(offset, U32(soupTileSize))
		before := func(i int) Mem {
			return Mem{Base: now, Index: offset, Scale: 1, Disp: i*soupPartSize - bandSize}
		}
		cells := make([]vec, soupStride)
		for i := range cells {
			west, east := load(before(i).Offset(-soupColumn)), load(before(i).Offset(soupColumn))
			cells[i] = or(or(shr32(west, U8(soupTileSide)), before(i)), shl32(east, U8(soupTileSide)))
		}
		for generation := range soupStride {
			comment("Generation %d.", generation+1)
			cells = stepWindow(cells, keep, decide)
		}

		comment("Store the tile, and note which bytes are the same and which are empty.")
		var changed, alive vec
		for i, v := range cells {
			v = and(v, constant(soupTileMask))
			if diff := xor(v, before(i)); i == 0 {
				changed, alive = diff, v
			} else {
				changed, alive = or(changed, diff), or(alive, v)
			}
			after := Mem{Base: next, Index: offset, Scale: 1, Disp: i * soupPartSize}
			target.storeMiddleLanes(after, v)
		}
		for _, field := range []struct {
			name string
			of   vec
		}{{"outcome.same", changed}, {"outcome.empty", alive}} {
			const marginBytes = 0xF000000F - 1<<32 // as a signed number
			mask := target.byteMask(equal8(field.of, constant(0)))
			orWith(mask, I32(marginBytes))
			target.storeWord(outcomes.Offset(lifeSoup.offset(field.name)), lifeSoup.size(field.name), mask)
		}
		addTo(tiles.Base, U8(2))
		addTo(outcomes.Base, U8(lifeSoup.size("outcome")))
	})
	target.finish()
}

func stepWindow(cells []vec, keep shelf, decide func(neighbourhood) vec) []vec {
	size := len(cells)
	around := make([]neighbourhood, size)
	ones, twos := make([]vec, size), make([]vec, size)
	for i, v := range cells {
		n := &around[i]
		left, right := add32(v, v), shr32(v, U8(1))
		sideOnes, sideTwos := xor(left, right), and(left, right)
		n.cells, n.sideOnes, n.sideTwos = keep(3*i, v), keep(3*i+1, sideOnes), keep(3*i+2, sideTwos)
		ones[i], twos[i] = addPlane(sideOnes, sideTwos, v)
	}
	beside := func(sums []vec, i, step int) vec {
		if k := i + step; 0 <= k && k < size {
			return sums[k]
		}
		return target.slideLanes(sums[(i+step+size)%size], step)
	}
	next := make([]vec, size)
	for i, n := range around {
		n.onesAbove, n.twosAbove = beside(ones, i, -1), beside(twos, i, -1)
		n.onesBelow, n.twosBelow = beside(ones, i, 1), beside(twos, i, 1)
		next[i] = decide(n)
	}
	return next
}
