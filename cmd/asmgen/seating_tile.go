package main

import . "github.com/mmcloughlin/avo/operand"

var (
	tileSide   = seating.integer("tileSide") // 16 rows of 16 bits are one vector
	directions = seating.points("directions")
)

// A window shows the cells at one distance from a tile's own. Rows of a strip
// are adjacent in memory, so only a sideways move needs shifts.
type window struct {
	east, west word // byte offsets of the neighbouring strips
	distance   word
}

func newWindow(distance word) window {
	w := window{east: argument("stride"), distance: distance}
	addTo(w.east, w.east)
	w.west = negative(w.east)
	return w
}

// each visits the eight directions at the present distance, with a view of every plane.
func (w window) each(planes []word, visit func(direction int, views []vec)) {
	rest := clone(U32(tileSide))
	subtractFrom(rest, w.distance)
	near, far := target.shiftCount(16, w.distance), target.shiftCount(16, rest)
	up := negative(w.distance)
	for i, d := range directions {
		var views []vec
		for _, plane := range planes {
			row := plane
			if d.Y != 0 {
				row = target.address(Mem{Base: plane, Index: map[int]word{-1: up, 1: w.distance}[d.Y], Scale: 2})
			}
			own := Mem{Base: row}
			switch d.X {
			case 0:
				views = append(views, load(own))
			case 1:
				views = append(views, target.shiftInto16(opShl16, load(own.Idx(w.east, 1)), own, far, near))
			case -1:
				views = append(views, target.shiftInto16(opShr16, load(own.Idx(w.west, 1)), own, far, near))
			}
		}
		visit(i, views)
	}
}

func surveyTileKernel() {
	target.begin("surveyTileAt", "func(seats *uint16, stride int, open *[8][16]uint16) (depth int)")
	seats, depth := argument("seats"), clone(U32(0))
	w := newWindow(depth)

	comment("Every seat starts with an open line of sight in each direction.")
	open := make([]vec, len(directions))
	for i := range open {
		open[i] = load(Mem{Base: seats})
	}
	further, done := newLabel("further"), newLabel("done")
	place(further)

	comment("Look one cell further, and close the lines that meet a seat.")
	addTo(depth, U8(1))
	stillOpen := zero()
	w.each([]word{seats}, func(i int, views []vec) {
		assign(open[i], opNotAnd, views[0], open[i])
		include(stillOpen, open[i])
	})
	jumpIfNone(stillOpen, done)
	jumpIf(depth, less, U8(tileSide), further)
	place(done)

	comment("Store the lines that are still open.")
	out := pointer("open")
	for i, v := range open {
		set(out.Offset(i*vecSize), v)
	}
	target.returnWord("depth", depth)
	target.finish()
}

func stepTileKernel() {
	target.begin("stepTileAt", "func(seats, now, next *uint16, stride, depth int, fourCrowds uint64, far *[8][16]uint16) (columns uint64, rows uint32)")
	seats, now, depth, far := argument("seats"), argument("now"), argument("depth"), pointer("far")
	w := newWindow(depth)

	comment("Start from what is seen beyond the depth.")
	seen := make([]vec, len(directions))
	for i := range seen {
		seen[i] = load(far.Offset(i * vecSize))
	}
	comment("From the furthest cell to the nearest: a seat hides what lies behind it.")
	repeat(depth, func() {
		w.each([]word{seats, now}, func(i int, views []vec) {
			target.cover(seen[i], views[0], views[1])
		})
	})

	comment("Count the occupied seats in sight, and apply the rule.")
	onesA, twosA := fullAdd(seen[0], seen[1], seen[2])
	onesB, twosB := fullAdd(seen[3], seen[4], seen[5])
	onesC, twosC := fullAdd(onesA, onesB, seen[6])
	ones, twosD := xor(onesC, seen[7]), and(onesC, seen[7])
	twosE, foursA := fullAdd(twosA, twosB, twosC)
	twos, foursB := xor(twosE, twosD), and(twosE, twosD)
	low, fours := or(ones, twos), or(foursA, foursB)
	crowded := or(and(foursA, foursB), and(fours, or(low, spread(64, "fourCrowds"))))
	result := or(notAnd(crowded, Mem{Base: now}), notAnd(or(low, fours), Mem{Base: seats}))

	comment("Store the tile, and report the columns and rows that changed.")
	next := pointer("next")
	changed := xor(result, next)
	set(next, result)
	target.returnWord("columns", foldLanes(opOr, changed))
	rows := target.byteMask(equal16(changed, constant(0)))
	xorWith(rows, I8(-1))
	target.returnWord("rows", rows)
	target.finish()
}
