package seating

// A row is up to 128 cells, with even and odd columns in separate words. A
// move by one column is then a swap and one shift, with no carry between words.
type row struct{ even, odd uint64 }

func (a row) and(b row) row     { return row{a.even & b.even, a.odd & b.odd} }
func (a row) or(b row) row      { return row{a.even | b.even, a.odd | b.odd} }
func (a row) xor(b row) row     { return row{a.even ^ b.even, a.odd ^ b.odd} }
func (a row) without(b row) row { return row{a.even &^ b.even, a.odd &^ b.odd} }
func (a row) plus(b row) row    { return row{a.even + b.even, a.odd + b.odd} }
func (a row) any() bool         { return a.even|a.odd != 0 }

func (a row) right() row { return row{a.odd << 1, a.even} }
func (a row) left() row  { return row{a.odd, a.even >> 1} }

// leftPairs moves the row 2n columns to the left.
func (a row) leftPairs(n uint) row { return row{a.even >> (n & 63), a.odd >> (n & 63)} }

// addBits adds three bit planes.
func addBits(a, b, c uint64) (ones, twos uint64) {
	half := a ^ b
	return half ^ c, a&b | half&c
}

func addRows(a, b, c row) (ones, twos row) {
	even, odd := a.even^b.even, a.odd^b.odd
	return row{even ^ c.even, odd ^ c.odd}, row{a.even&b.even | even&c.even, a.odd&b.odd | odd&c.odd}
}
