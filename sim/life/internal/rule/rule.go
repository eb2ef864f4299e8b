// Package rule says how the neighbours of a cell decide its next state.
package rule

import "image"

// A Rule gives the chance, in per cent, that a dead cell is born and that a
// live one survives, for each number of live neighbours.
type Rule struct{ Birth, Survival [9]float64 }

// Conway is B3/S23.
func Conway() Rule { return Rule{Birth: [9]float64{3: 100}, Survival: [9]float64{2: 100, 3: 100}} }

// String is the B/S notation of the conditions that can hold at all.
func (r Rule) String() string { return "B" + digits(r.Birth) + "/S" + digits(r.Survival) }

// digits lists the numbers of neighbours that have any chance.
func digits(chances [9]float64) string {
	list := make([]byte, 0, len(chances))
	for n, chance := range chances {
		if chance > 0 {
			list = append(list, byte('0'+n))
		}
	}
	return string(list)
}

// HasChance reports whether some condition holds only now and then.
func (r Rule) HasChance() bool {
	for n := range r.Birth {
		if 0 < r.Birth[n] && r.Birth[n] < 100 || 0 < r.Survival[n] && r.Survival[n] < 100 {
			return true
		}
	}
	return false
}

// An Edge is what lies beyond a board.
type Edge string

// The edges.
const (
	Open  Edge = "open"
	Torus Edge = "torus"
	Dead  Edge = "dead"
)

// A Universe is a rule with the board that its notation may name, as in B3/S23:T30,20.
type Universe struct {
	Rule Rule
	Edge Edge
	Size image.Point // unless the edge is open
}

// A Condition selects cells by their number of neighbours and their state. Each
// field is 0 or all ones. cmd/asmgen reads this layout.
type Condition struct {
	Count        [4]uint64 // in binary, lowest bit first
	Alive, Cares uint64
}

// Mask is all ones if set, and otherwise 0.
func Mask(set bool) uint64 {
	if set {
		return ^uint64(0)
	}
	return 0
}

// Conditions lists the conditions under which a cell may be alive next, by their chance in per cent.
func (r Rule) Conditions() map[float64][]Condition {
	byChance := map[float64][]Condition{}
	add := func(percent float64, neighbours int, alive, cares bool) {
		if percent <= 0 {
			return
		}
		c := Condition{Alive: Mask(alive), Cares: Mask(cares)}
		for bit := range c.Count {
			c.Count[bit] = Mask(neighbours>>bit&1 != 0)
		}
		percent = min(percent, 100)
		byChance[percent] = append(byChance[percent], c)
	}
	for n, birth := range r.Birth {
		stateMatters := birth != r.Survival[n]
		add(birth, n, false, stateMatters)
		if stateMatters {
			add(r.Survival[n], n, true, true)
		}
	}
	return byChance
}

// AddBits adds three words bit by bit.
func AddBits(a, b, c uint64) (ones, twos uint64) {
	half := a ^ b
	return half ^ c, a&b | half&c
}

// RowSums counts, for each cell of a row, its two neighbours in the row, and those two with the cell itself.
type RowSums struct{ SideOnes, SideTwos, Ones, Twos uint64 }

// SumRow takes a row with the left and the right neighbour of each cell.
func SumRow(cells, left, right uint64) RowSums {
	ones, twos := left^right, left&right
	return RowSums{ones, twos, ones ^ cells, twos | ones&cells}
}
