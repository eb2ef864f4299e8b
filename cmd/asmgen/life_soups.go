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

// A decision gives the next generation of a vector of cells.
type decision func(above, here, below rowSums, cells Op) vec

func soupKernels() {
	const arguments = "now, next *uint32, tiles *uint16, outcomes *uint32, count int"
	output.addKernel(func() { windowsKernel("conwayWindows", "func("+arguments+")", target.conway) }, narrow)
	output.addKernel(func() { windowsKernel("ruleWindows", "func("+arguments+", conditions []byte)", ruleCells) }, narrow)
}

func ruleCells(above, here, below rowSums, cells Op) vec {
	count := countNeighbours(above, here, below)
	unmatched := load(constant(^uint64(0)))
	eachCondition(func(field func(offset int) vec) {
		differs := and(xor(field(conditionAlive), cells), field(conditionCares))
		for bit := range count {
			include(differs, xor(count[bit], field(conditionCount+8*bit)))
		}
		assign(unmatched, opAnd, unmatched, differs)
	})
	return xor(unmatched, constant(^uint64(0)))
}

// windowsKernel keeps a window in four vectors, with row 4j+i in lane j of vector i.
func windowsKernel(name, signature string, decide decision) {
	target.begin(name, signature)
	now, next, tiles, outcomes := argument("now"), argument("next"), pointer("tiles"), pointer("outcomes")
	keep := newSpillArea(3 * soupStride)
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

func stepWindow(cells []vec, keep spillArea, decide decision) []vec {
	size := len(cells)
	kept, sums := make([]Op, size), make([]rowSums, size)
	for i, v := range cells {
		kept[i], sums[i] = keep(3*i, v), sumRow(add32(v, v), v, shr32(v, U8(1)))
		sums[i].sideOnes, sums[i].sideTwos = keep(3*i+1, sums[i].sideOnes.(vec)), keep(3*i+2, sums[i].sideTwos.(vec))
	}
	beside := func(i, step int) rowSums {
		if k := i + step; 0 <= k && k < size {
			return sums[k]
		}
		far := sums[(i+step+size)%size]
		return rowSums{ones: target.slideLanes(far.ones, step), twos: target.slideLanes(far.twos, step)}
	}
	next := make([]vec, size)
	for i := range next {
		next[i] = decide(beside(i, -1), sums[i], beside(i, 1), kept[i])
	}
	return next
}
