package main

import . "github.com/mmcloughlin/avo/operand"

var (
	blockSize     = lifeGrid.size("Block")
	blockLog2     = lifeGrid.sizeLog2("Block")
	margin        = lifeTile.integer("margin")
	aroundSize    = lifeTile.size("around")
	tileIndexSize = aroundSize / lifeTile.length("around")
	reachSize     = lifeTile.size("reach")
	everywhere    = lifeTile.integer("everywhere")

	surroundingsStrip     = lifeTile.offset("surroundings.strip")
	surroundingsAbove     = lifeTile.offset("surroundings.above")
	surroundingsBelow     = lifeTile.offset("surroundings.below")
	surroundingsWestShift = lifeTile.offset("surroundings.westShift")
	surroundingsEastShift = lifeTile.offset("surroundings.eastShift")

	conditionSize  = lifeRule.size("Condition")
	conditionCount = lifeRule.offset("Condition.Count")
	conditionAlive = lifeRule.offset("Condition.Alive")
	conditionCares = lifeRule.offset("Condition.Cares")
	countBits      = lifeRule.length("Condition.Count")
)

func lifeKernels() {
	tracked := func() { conwayKernel("conwayTiles", new(changeTracker)) }
	untracked := func() { conwayKernel("conwayTilesUntracked", nil) }
	for _, kernel := range []func(){tracked, untracked, countKernel, matchKernel, drawKernel, commitKernel, changesKernel} {
		output.addKernel(kernel, wide)
	}
}

func blockVectors() int { return blockSize / vecSize }

// A strip is a tile between its neighbours to the west and east. Narrow vector i of a
// block holds rows i, 16+i, 32+i and 48+i, so that the rows above and below it
// are simply the vectors before and after it. A wide vector is two of those.
type strip struct {
	blocks       [3]Mem
	above, below func(column int) Mem // the words beyond the tile's first and last rows
	neighbours   func(west, cells, east vec) (left, right vec)
}

// rowSums counts, for each cell, its two neighbours in the row, and those with the cell itself.
type rowSums struct {
	sideOnes, sideTwos Op
	ones, twos         vec
}

func sumRow(left, cells, right vec) rowSums {
	sideOnes, sideTwos := xor(left, right), and(left, right)
	ones, twos := addPlane(sideOnes, sideTwos, cells)
	return rowSums{sideOnes, sideTwos, ones, twos}
}

// countNeighbours gives the bits of each cell's number of neighbours, lowest first.
func countNeighbours(above, here, below rowSums) []vec {
	ones, carry := fullAdd(above.ones, below.ones, here.sideOnes)
	twos, fours := fullAdd(above.twos, below.twos, here.sideTwos)
	twos, carry = xor(twos, carry), and(twos, carry)
	return []vec{ones, twos, xor(fours, carry), and(fours, carry)}
}

func (s strip) sums(i int) rowSums {
	var v [3]vec
	for column, block := range s.blocks {
		switch i {
		case -1:
			v[column] = target.withWord(load(block.Offset(blockSize-vecSize-8)), (vecSize-narrow)/8, s.above(column))
		case blockVectors():
			v[column] = target.withWord(load(block.Offset(8)), 3, s.below(column))
		default:
			v[column] = load(vectorOf(block, i))
		}
	}
	left, right := s.neighbours(v[0], v[1], v[2])
	return sumRow(left, v[1], right)
}

// each visits every vector with the sums of the rows around it, which stay in registers.
func (s strip) each(visit func(i int, above, here, below rowSums)) {
	comment("Sum along the rows of the first vector, and along those above them.")
	above, here := s.sums(-1), s.sums(0)
	if vecSize == wide {
		above = above.straddling(here)
	}
	for i := range blockVectors() {
		comment("Vector %d: sum the rows below, then combine with those here and above.", i)
		next := s.sums(i + 1)
		if vecSize == wide {
			below := here.straddling(next)
			visit(i, above, here, below)
			above = below
		} else {
			visit(i, above, here, next)
			above = here
		}
		here = next
	}
}

// straddling returns the sums that lie below those of a wide vector, and above those of the next.
func (r rowSums) straddling(next rowSums) rowSums {
	return rowSums{ones: straddle(r.ones, next.ones), twos: straddle(r.twos, next.twos)}
}

// A changeTracker gathers the differences of a block's vectors into a tile.reach.
type changeTracker struct{ first, middle, last vec }

func (t *changeTracker) add(i int, diff vec) {
	group := &t.middle
	if edge := margin * narrow / vecSize; i < edge {
		group = &t.first
	} else if i >= blockVectors()-edge {
		group = &t.last
	}
	if *group != nil {
		diff = or(*group, diff)
	}
	*group = diff
}

func (t *changeTracker) reach() word {
	comment("Reduce the changes to a bit for each tile that they can reach.")
	narrowDown(opOr, &t.first, &t.middle, &t.last)
	all := or(t.first, or(t.middle, t.last))
	all = or(all, target.swapHalves(all))
	rows := target.withLane(target.withLane(or(all, target.swapLanes(all)), 0, t.first), 2, target.swapLanes(t.last))
	emptyRows := func(v vec) word {
		mask := target.laneMask(equal64(v, constant(0)))
		andWith(mask, U8(0b111))
		return mask
	}
	west, middle, east := emptyRows(shl64(rows, U8(64-margin))), emptyRows(rows), emptyRows(shr64(rows, U8(64-margin)))
	reach := target.address(Mem{Base: middle, Index: east, Scale: 8})
	reach = target.address(Mem{Base: west, Index: reach, Scale: 8})
	xorWith(reach, U32(everywhere))
	return reach
}

// conwayKernel gives no reaches without a tracker.
func conwayKernel(name string, changes *changeTracker) {
	target.begin(name, "func(now, next *uint64, near *int32, tiles *int32, reaches *uint16, count int)")
	now, tiles, reaches := argument("now"), pointer("tiles"), pointer("reaches")
	repeat(argument("count"), func() {
		comment("Find the blocks of the tile and of its neighbours.")
		near := target.loadWord(tiles, tileIndexSize)
		multiplyBy(near, U32(aroundSize))
		addTo(near, argument("near"))
		block := func(plane word, column, row int) Mem {
			address := target.loadWord(Mem{Base: near, Disp: tileIndexSize * (3*column + row)}, tileIndexSize)
			shiftLeft(address, U8(blockLog2))
			addTo(address, plane)
			return Mem{Base: address}
		}
		s := strip{
			blocks:     [3]Mem{block(now, 0, 1), block(now, 1, 1), block(now, 2, 1)},
			above:      func(column int) Mem { return block(now, column, 0).Offset(blockSize - 8) },
			below:      func(column int) Mem { return block(now, column, 2) },
			neighbours: target.neighbours,
		}
		out := block(argument("next"), 1, 1)
		s.each(func(i int, above, here, below rowSums) {
			result := target.conway(above, here, below, vectorOf(s.blocks[1], i))
			if changes != nil {
				changes.add(i, xor(result, vectorOf(out, i)))
			}
			set(vectorOf(out, i), result)
		})
		if changes != nil {
			target.storeWord(reaches, reachSize, changes.reach())
			addTo(reaches.Base, U8(reachSize))
		}
		addTo(tiles.Base, U8(tileIndexSize))
	})
	target.finish()
}

func countKernel() {
	target.begin("countSIMD", "func(s *uint64, counts *uint64)")
	args, counts := pointer("s"), pointer("counts")

	comment("Load the shifts and the three blocks of the strip.")
	westShift, eastShift := target.shiftCount(64, args.Offset(surroundingsWestShift)), target.shiftCount(64, args.Offset(surroundingsEastShift))
	s := strip{
		above: func(column int) Mem { return args.Offset(surroundingsAbove + 8*column) },
		below: func(column int) Mem { return args.Offset(surroundingsBelow + 8*column) },
		neighbours: func(west, cells, east vec) (left, right vec) {
			west, east = shr64(west, westShift), shl64(east, eastShift)
			return or(add64(cells, cells), west), or(shr64(cells, U8(1)), east)
		},
	}
	for column := range s.blocks {
		s.blocks[column] = Mem{Base: clone(args.Offset(surroundingsStrip + 8*column))}
	}
	s.each(func(i int, above, here, below rowSums) {
		for bit, plane := range countNeighbours(above, here, below) {
			set(vectorOf(counts.Offset(bit*blockSize), i), plane)
		}
	})
	target.finish()
}

// eachCondition loops over the argument "conditions". The body can spread any field of one over the lanes.
func eachCondition(body func(field func(offset int) vec)) {
	at, count := target.sliceArgument("conditions")
	repeat(count, func() {
		body(func(offset int) vec { return target.broadcast(64, Mem{Base: at, Disp: offset}) })
		addTo(at, U8(conditionSize))
	})
}

// matchKernel keeps eight vectors of results in registers while it goes through the conditions.
func matchKernel() {
	target.begin("matchSIMD", "func(out, counts, cells *uint64, conditions []byte)")
	out, counts, cells := pointer("out"), pointer("counts"), pointer("cells")
	const together = 8
	for first := 0; first < blockVectors(); first += together {
		comment("Vectors %d to %d: no cell has matched yet.", first, first+together-1)
		unmatched := make([]vec, together)
		for i := range unmatched {
			unmatched[i] = load(constant(^uint64(0)))
		}
		eachCondition(func(field func(offset int) vec) {
			comment("Spread one condition over the lanes.")
			count := make([]vec, countBits)
			for bit := range count {
				count[bit] = field(conditionCount + 8*bit)
			}
			alive, cares := field(conditionAlive), field(conditionCares)

			comment("A cell stays unmatched if its state or a bit of its count differs.")
			for i := range unmatched {
				differs := and(xor(alive, vectorOf(cells, first+i)), cares)
				for bit := range count {
					include(differs, xor(count[bit], vectorOf(counts.Offset(bit*blockSize), first+i)))
				}
				assign(unmatched[i], opAnd, unmatched[i], differs)
			}
		})

		comment("Store the cells that met some condition.")
		for i, v := range unmatched {
			set(vectorOf(out, first+i), xor(v, constant(^uint64(0))))
		}
	}
	target.finish()
}

func commitKernel() {
	target.begin("commitSIMD", "func(next, result, inside, immortal *uint64, keepAwake uint64) (r uint16)")
	next, result, inside, immortal := pointer("next"), pointer("result"), pointer("inside"), pointer("immortal")
	keepAwake := spread(64, "keepAwake")
	var changes changeTracker
	for i := range blockVectors() {
		comment("Vector %d: clip, add the immortal cells, and note what changed.", i)
		v := or(and(load(vectorOf(result, i)), vectorOf(inside, i)), vectorOf(immortal, i))
		changes.add(i, or(xor(v, vectorOf(next, i)), and(v, keepAwake)))
		set(vectorOf(next, i), v)
	}
	target.returnWord("r", changes.reach())
	target.finish()
}
