package seating

import (
	"math/bits"
	"sync"
)

// Peeling. From an empty room, step 1 fills every seat. Call a seat active
// until its fate is known. In each round of two steps, an active seat that sees
// too few active seats to be crowded is fixed: it stays occupied for good, and
// every active seat that it sees is vacated for good. When a round fixes no
// seat, those still active blink for ever.
//
// The grid is folded so that one vector holds row y and row height-1-y. Row 0
// of the folded grid is the outer edge and the last row lies at the fold.
//
// A row is 128 bits, with even and odd columns in separate words, so a sideways move needs no carry. Sight across
// rows is one sweep inward and one outward. Sight along a row is the carry of an addition to the right, and a
// doubling fill to the left. Finished rows drop off the outside, and a round goes no further in than a change can
// be seen.

const (
	maxFoldWidth  = 128
	maxFoldHeight = 256
)

func foldable(g *Grid) bool {
	return g.Occupied == 0 && g.Width <= maxFoldWidth && g.Height <= maxFoldHeight
}

// A folded is a row from the top half of the grid and its partner from the bottom.
// From splitColumns on, NEON keeps the four words in another order, so code outside the kernels must treat them alike.
type folded [2]row

// A side is a half of a [folded], as a type whose length is the index. A loop that is compiled
// for each finds its fields at constant offsets, and has registers to spare.
type side interface{ top | bottom }

type (
	top    [0]struct{}
	bottom [1]struct{}
)

func halfOf[H side]() int {
	var h H
	return len(h)
}

// A foldedRow is all that is kept for two rows. cmd/asmgen reads this layout.
type foldedRow struct {
	active, fixed, occupied folded
	shaded                  folded // sees a fixed seat further in
	seats, floor            folded
	floorPair               folded // this cell and the next are floor

	// Of the five seats seen outward and sideways: the number that are active, as a sum of one and two twos.
	odd, firstTwo, secondTwo folded
	// The rays from active seats further in, as they last arrived: straight on and both diagonals.
	inner [3]folded

	reach uint64 // how many levels of gap matter
	_     [3]uint64
	gap   [7]folded // gap[k]: the 2^k cells to the right are floor
}

type foldScratch struct {
	rows   [maxFoldHeight/2 + 1]foldedRow // the one after the last is a guard
	inside folded
}

var foldScratches = sync.Pool{New: func() any { return new(foldScratch) }}

func peel(g *Grid) Solution {
	s := foldScratches.Get().(*foldScratch)
	defer foldScratches.Put(s)
	rows := s.load(g)
	return Solution{peelPart(rows, Part1), peelPart(rows, Part2)}
}

// load folds g. The rows it returns are followed by the guard, within their capacity.
func (s *foldScratch) load(g *Grid) []foldedRow {
	rows := s.rows[:(g.Height+1)/2]
	words := wordsFor(g.Width)
	cells := func(y int) (r row) {
		if y < g.Height { // an odd height gets a row of floor at the bottom
			r.even = g.seats[y*words]
			if words > 1 {
				r.odd = g.seats[y*words+1]
			}
		}
		return r
	}
	for y := range rows {
		rows[y].seats = folded{cells(y), cells(2*len(rows) - 1 - y)}
	}
	kernels.splitColumns(rows)
	inside := row{even: 1<<((g.Width+1)/2) - 1, odd: 1<<(g.Width/2) - 1}
	s.inside = folded{inside, inside}
	kernels.measureGaps(rows, &s.inside)
	return rows
}

func peelPart(rows []foldedRow, part Part) Result {
	for y := range rows {
		rows[y].active, rows[y].occupied = rows[y].seats, folded{}
	}
	// The first step of a round changes something only if the round before vacated a seat.
	iterations, refilled := 0, true
	untouched := 0 // rows at the fold that still have all their seats active, once a round has looked at them
	live := rows
	for fold := ^uint64(0); ; iterations += 2 {
		for len(live) > 0 && live[0].finished() {
			live = live[1:]
		}
		if len(live) == 0 {
			break
		}
		var fixed, vacated bool
		if part == Part2 {
			var reached int
			fixed, vacated, reached = kernels.peelSight(live, max(len(live)-untouched, 1))
			for reached > 0 && live[reached-1].untouched() {
				reached--
			}
			untouched = len(live) - reached
		} else {
			// Without sight across floor, finished rows at the fold can go too.
			for live[len(live)-1].finished() {
				live, fold = live[:len(live)-1], 0
			}
			fixed, vacated = kernels.peelAdjacent(live[:len(live)+1], fold)
		}
		if !fixed {
			break
		}
		refilled = vacated
	}
	if refilled {
		iterations++
	}

	var occupied, blinking int
	for y := range rows {
		occupied += rows[y].occupied.count()
	}
	for y := range live {
		blinking += live[y].active.count()
	}
	if blinking > 0 {
		return Result{Oscillates, iterations + 1, [2]int{occupied, occupied + blinking}}
	}
	return Result{Settled, iterations, [2]int{occupied, occupied}}
}

func (r *foldedRow) finished() bool { return !r.active[0].or(r.active[1]).any() }

func (r *foldedRow) untouched() bool {
	return !r.active[0].xor(r.seats[0]).or(r.active[1].xor(r.seats[1])).any()
}

func (f *folded) count() int {
	return bits.OnesCount64(f[0].even) + bits.OnesCount64(f[0].odd) +
		bits.OnesCount64(f[1].even) + bits.OnesCount64(f[1].odd)
}
