package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var (
	blockSize     = lifeGrid.size("Block")
	blockLog2     = lifeGrid.sizeLog2("Block")
	blockVectors  = blockSize / vecSize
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
	conwayKernel("conwayTiles", new(changeTracker))
	conwayKernel("conwayTilesUntracked", nil)
	countKernel()
	matchKernel()
	drawKernel()
	commitKernel()
	changesKernel()
}

func vectorOf(block Mem, i int) Mem { return block.Offset(i * vecSize) }

// A strip is a tile between its neighbours to the west and east. Vector i of a
// block holds rows i, 16+i, 32+i and 48+i, so that the rows above and below a
// vector are simply the vectors before and after it.
type strip struct {
	blocks       [3]Mem
	above, below func(column int) Mem // the words beyond the tile's first and last rows
	shiftIn      func(west, east vec) (vec, vec)
}

// rowSums counts, for each cell, its two neighbours in the row, and those with the cell itself.
type rowSums struct{ cells, sideOnes, sideTwos, ones, twos vec }

func (s strip) sums(i int) rowSums {
	var v [3]vec
	for column, block := range s.blocks {
		switch i {
		case -1:
			v[column] = withLane(load(vectorOf(block, blockVectors-1).Offset(-8)), 0, compute(VPBROADCASTQ, s.above(column)))
		case blockVectors:
			v[column] = withLane(load(block.Offset(8)), 3, compute(VPBROADCASTQ, s.below(column)))
		default:
			v[column] = load(vectorOf(block, i))
		}
	}
	west, east := s.shiftIn(v[0], v[2])
	left, right := or(add64(v[1], v[1]), west), or(shr64(v[1], U8(1)), east)
	r := rowSums{cells: v[1], sideOnes: xor(left, right), sideTwos: and(left, right)}
	r.ones, r.twos = xor(r.sideOnes, r.cells), or(r.sideTwos, and(r.sideOnes, r.cells))
	return r
}

// each visits every vector with the sums of the rows around it, which stay in registers.
func (s strip) each(visit func(i int, above, here, below rowSums)) {
	Comment("Sum along the rows of the first vector, and along those above them.")
	above, here := s.sums(-1), s.sums(0)
	for i := range blockVectors {
		Commentf("Vector %d: sum the rows below, then combine with those here and above.", i)
		below := s.sums(i + 1)
		visit(i, above, here, below)
		above, here = here, below
	}
}

// A changeTracker gathers the differences of a block's vectors into a tile.reach.
type changeTracker struct{ first, middle, last vec }

func (t *changeTracker) add(i int, diff vec) {
	group := &t.middle
	if i < margin {
		group = &t.first
	} else if i >= blockVectors-margin {
		group = &t.last
	}
	if *group != nil {
		diff = or(*group, diff)
	}
	*group = diff
}

func (t *changeTracker) reach() reg.GPVirtual {
	Comment("Reduce the changes to a bit for each tile that they can reach.")
	all := or(t.first, or(t.middle, t.last))
	all = or(all, swapHalves(all))
	rows := withLane(withLane(or(all, swapLanes(all)), 0, t.first), 2, swapLanes(t.last))
	emptyRows := func(v vec) reg.GPVirtual {
		mask := GP32()
		VMOVMSKPD(equal64(v, constant(0)), mask)
		ANDL(U8(0b111), mask)
		return mask
	}
	west, middle, east := emptyRows(shl64(rows, U8(64-margin))), emptyRows(rows), emptyRows(shr64(rows, U8(64-margin)))
	LEAL(Mem{Base: middle.As64(), Index: east.As64(), Scale: 8}, east)
	LEAL(Mem{Base: west.As64(), Index: east.As64(), Scale: 8}, west)
	XORL(U32(everywhere), west)
	return west
}

// conwayKernel gives no reaches without a tracker.
func conwayKernel(name string, changes *changeTracker) {
	TEXT(name, NOSPLIT, "func(now, next *uint64, near *int32, tiles *int32, reaches *uint16, count int)")
	now, tiles, reaches := argument("now"), pointer("tiles"), pointer("reaches")
	repeat(argument("count"), func() {
		Comment("Find the blocks of the tile and of its neighbours.")
		near := GP64()
		MOVLQZX(tiles, near)
		IMUL3Q(U32(aroundSize), near, near)
		ADDQ(argument("near"), near)
		block := func(plane reg.Register, column, row int) Mem {
			address := GP64()
			MOVLQZX(Mem{Base: near, Disp: tileIndexSize * (3*column + row)}, address)
			SHLQ(U8(blockLog2), address)
			ADDQ(plane, address)
			return Mem{Base: address}
		}
		s := strip{
			blocks:  [3]Mem{block(now, 0, 1), block(now, 1, 1), block(now, 2, 1)},
			above:   func(column int) Mem { return block(now, column, 0).Offset(blockSize - 8) },
			below:   func(column int) Mem { return block(now, column, 2) },
			shiftIn: func(west, east vec) (vec, vec) { return shr64(west, U8(63)), shl64(east, U8(63)) },
		}
		out := block(argument("next"), 1, 1)
		s.each(func(i int, above, here, below rowSums) {
			ones, carry := fullAdd(above.ones, here.sideOnes, below.ones)
			// Two or three neighbours: exactly one of the four twos is set.
			oneTwo := and(xor(xor(above.twos, below.twos), xor(here.sideTwos, carry)), xor(or(above.twos, below.twos), or(here.sideTwos, carry)))
			result := and(oneTwo, or(ones, vectorOf(s.blocks[1], i)))
			if changes != nil {
				changes.add(i, xor(result, vectorOf(out, i)))
			}
			set(vectorOf(out, i), result)
		})
		if changes != nil {
			MOVW(changes.reach().As16(), reaches)
			ADDQ(U8(reachSize), reaches.Base)
		}
		ADDQ(U8(tileIndexSize), tiles.Base)
	})
	finish()
}

func countKernel() {
	TEXT("countAVX2", NOSPLIT, "func(s *uint64, counts *uint64)")
	args, counts := pointer("s"), pointer("counts")

	Comment("Load the shifts and the three blocks of the strip.")
	westShift, eastShift := compute(VPBROADCASTQ, args.Offset(surroundingsWestShift)), compute(VPBROADCASTQ, args.Offset(surroundingsEastShift))
	s := strip{
		above:   func(column int) Mem { return args.Offset(surroundingsAbove + 8*column) },
		below:   func(column int) Mem { return args.Offset(surroundingsBelow + 8*column) },
		shiftIn: func(west, east vec) (vec, vec) { return shrEach64(west, westShift), shlEach64(east, eastShift) },
	}
	for column := range s.blocks {
		s.blocks[column] = Mem{Base: clone(args.Offset(surroundingsStrip + 8*column))}
	}
	s.each(func(i int, above, here, below rowSums) {
		plane := func(bit int) Mem { return vectorOf(counts.Offset(bit*blockSize), i) }
		ones, carry := fullAdd(above.ones, here.sideOnes, below.ones)
		set(plane(0), ones)
		twos, fours := fullAdd(above.twos, here.sideTwos, below.twos)
		set(plane(1), xor(twos, carry))
		carry = and(twos, carry)
		set(plane(2), xor(fours, carry))
		set(plane(3), and(fours, carry))
	})
	finish()
}

// matchKernel keeps half a block of results in registers while it goes through the conditions.
func matchKernel() {
	TEXT("matchAVX2", NOSPLIT, "func(out, counts, cells *uint64, conditions []byte)")
	out, counts, cells := pointer("out"), pointer("counts"), pointer("cells")
	together := blockVectors / 2
	for first := 0; first < blockVectors; first += together {
		Commentf("Vectors %d to %d: no cell has matched yet.", first, first+together-1)
		unmatched := make([]vec, together)
		for i := range unmatched {
			unmatched[i] = load(constant(^uint64(0)))
		}
		c := Mem{Base: Load(Param("conditions").Base(), GP64())}
		repeat(Load(Param("conditions").Len(), GP64()), func() {
			Comment("Spread one condition over the lanes.")
			field := func(offset int) vec { return compute(VPBROADCASTQ, c.Offset(offset)) }
			count := make([]vec, countBits)
			for bit := range count {
				count[bit] = field(conditionCount + 8*bit)
			}
			alive, cares := field(conditionAlive), field(conditionCares)

			Comment("A cell stays unmatched if its state or a bit of its count differs.")
			for i := range unmatched {
				differs := and(xor(alive, vectorOf(cells, first+i)), cares)
				for bit := range count {
					include(differs, xor(count[bit], vectorOf(counts.Offset(bit*blockSize), first+i)))
				}
				VPAND(differs, unmatched[i], unmatched[i])
			}
			ADDQ(U8(conditionSize), c.Base)
		})

		Comment("Store the cells that met some condition.")
		for i, v := range unmatched {
			set(vectorOf(out, first+i), xor(v, constant(^uint64(0))))
		}
	}
	finish()
}

func commitKernel() {
	TEXT("commitAVX2", NOSPLIT, "func(next, result, inside, immortal *uint64, keepAwake uint64) (r uint16)")
	next, result, inside, immortal := pointer("next"), pointer("result"), pointer("inside"), pointer("immortal")
	keepAwake := spread(VPBROADCASTQ, "keepAwake")
	var changes changeTracker
	for i := range blockVectors {
		Commentf("Vector %d: clip, add the immortal cells, and note what changed.", i)
		v := or(and(load(vectorOf(result, i)), vectorOf(inside, i)), vectorOf(immortal, i))
		changes.add(i, or(xor(v, vectorOf(next, i)), and(v, keepAwake)))
		set(vectorOf(next, i), v)
	}
	Store(changes.reach().As16(), Return("r"))
	finish()
}
