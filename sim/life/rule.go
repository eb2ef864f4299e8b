package life

import (
	"image"
)

// A Rule gives the chance, in per cent, that a dead cell is born and that a
// live one survives, for each number of live neighbours.
type Rule struct{ Birth, Survival [9]float64 }

// Conway is B3/S23.
func Conway() Rule { return Rule{Birth: [9]float64{3: 100}, Survival: [9]float64{2: 100, 3: 100}} }

// String is the B/S notation of the conditions that can hold at all.
func (r Rule) String() string {
	births := appendCounts(append(make([]byte, 0, 24), 'B'), &r.Birth)
	return string(appendCounts(append(births, "/S"...), &r.Survival))
}

// appendCounts lists, as digits, the numbers of neighbours that have any chance.
func appendCounts(digits []byte, chances *[9]float64) []byte {
	for n, chance := range chances {
		if chance > 0 {
			digits = append(digits, byte('0'+n))
		}
	}
	return digits
}

// A Universe is a rule with the board that its notation may name, as in B3/S23:T30,20.
type Universe struct {
	Rule Rule
	Edge Edge
	Size image.Point // unless the edge is open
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
