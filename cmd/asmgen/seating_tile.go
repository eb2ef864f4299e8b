package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var (
	tileSide   = seating.integer("tileSide") // 16 rows of 16 bits are one vector
	directions = seating.points("directions")
)

// A window shows the cells at one distance from a tile's own. Rows of a strip
// are adjacent in memory, so only a sideways move needs shifts.
type window struct {
	east, west reg.Register // byte offsets of the neighbouring strips
	distance   reg.Register
	near, far  reg.VecVirtual // the distance, and 16 less the distance
}

func newWindow(distance reg.Register) window {
	w := window{east: argument("stride"), distance: distance, near: XMM(), far: XMM()}
	ADDQ(w.east, w.east)
	w.west = clone(w.east)
	NEGQ(w.west)
	return w
}

// each visits the eight directions at the present distance, with a view of every plane.
func (w window) each(planes []reg.Register, visit func(direction int, views []vec)) {
	rest := clone(U32(tileSide))
	SUBQ(w.distance, rest)
	VMOVQ(w.distance, w.near)
	VMOVQ(rest, w.far)
	up := clone(w.distance)
	NEGQ(up)
	for i, d := range directions {
		var views []vec
		for _, plane := range planes {
			row := plane
			if d.Y != 0 {
				row = GP64()
				LEAQ(Mem{Base: plane, Index: map[int]reg.Register{-1: up, 1: w.distance}[d.Y], Scale: 2}, row)
			}
			view := load(Mem{Base: row})
			switch d.X {
			case 1:
				view = or(shr16(view, w.near), shl16(load(Mem{Base: row, Index: w.east, Scale: 1}), w.far))
			case -1:
				view = or(shl16(view, w.near), shr16(load(Mem{Base: row, Index: w.west, Scale: 1}), w.far))
			}
			views = append(views, view)
		}
		visit(i, views)
	}
}

func surveyTileKernel() {
	TEXT("surveyTileAt", NOSPLIT, "func(seats *uint16, stride int, open *[8][16]uint16) (depth int)")
	seats, depth := argument("seats"), clone(U32(0))
	w := newWindow(depth)

	Comment("Every seat starts with an open line of sight in each direction.")
	open := make([]vec, len(directions))
	for i := range open {
		open[i] = load(Mem{Base: seats})
	}
	further, done := newLabel("further"), newLabel("done")
	place(further)

	Comment("Look one cell further, and close the lines that meet a seat.")
	INCQ(depth)
	stillOpen := zero()
	w.each([]reg.Register{seats}, func(i int, views []vec) {
		VPANDN(open[i], views[0], open[i])
		include(stillOpen, open[i])
	})
	jumpIfNone(stillOpen, done)
	CMPQ(depth, U8(tileSide))
	JLT(further)
	place(done)

	Comment("Store the lines that are still open.")
	out := pointer("open")
	for i, v := range open {
		set(out.Offset(i*vecSize), v)
	}
	Store(depth, Return("depth"))
	finish()
}

func stepTileKernel() {
	TEXT("stepTileAt", NOSPLIT, "func(seats, now, next *uint16, stride, depth int, fourCrowds uint64, far *[8][16]uint16) (columns uint64, rows uint32)")
	seats, now, depth, far := argument("seats"), argument("now"), argument("depth"), pointer("far")
	w := newWindow(depth)

	Comment("Start from what is seen beyond the depth.")
	seen := make([]vec, len(directions))
	for i := range seen {
		seen[i] = load(far.Offset(i * vecSize))
	}
	Comment("From the furthest cell to the nearest: a seat hides what lies behind it.")
	repeat(depth, func() {
		w.each([]reg.Register{seats, now}, func(i int, views []vec) {
			VPOR(views[1], notAnd(views[0], seen[i]), seen[i])
		})
	})

	Comment("Count the occupied seats in sight, and apply the rule.")
	onesA, twosA := fullAdd(seen[0], seen[1], seen[2])
	onesB, twosB := fullAdd(seen[3], seen[4], seen[5])
	onesC, twosC := fullAdd(onesA, onesB, seen[6])
	ones, twosD := xor(onesC, seen[7]), and(onesC, seen[7])
	twosE, foursA := fullAdd(twosA, twosB, twosC)
	twos, foursB := xor(twosE, twosD), and(twosE, twosD)
	low, fours := or(ones, twos), or(foursA, foursB)
	crowded := or(and(foursA, foursB), and(fours, or(low, spread(VPBROADCASTQ, "fourCrowds"))))
	result := or(notAnd(crowded, Mem{Base: now}), notAnd(or(low, fours), Mem{Base: seats}))

	Comment("Store the tile, and report the columns and rows that changed.")
	next := pointer("next")
	changed := xor(result, next)
	set(next, result)
	Store(orLanes(changed), Return("columns"))
	rows := byteMask(equal16(changed, constant(0)))
	NOTL(rows.As32())
	Store(rows.As32(), Return("rows"))
	finish()
}
