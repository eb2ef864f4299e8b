package seating

// A kernelSet is one implementation of the inner loops.
type kernelSet struct {
	scan         func(out []uint64, text []byte, width, rows int, mark, other byte) bool
	splitColumns func(rows []foldedRow)
	measureGaps  func(rows []foldedRow, inside *folded)
	peelAdjacent func(rows []foldedRow, fold uint64) (fixed, vacated bool)
	peelSight    func(rows []foldedRow, touched int) (fixed, vacated bool, reached int)
	surveyTile   func(b *Board, at int, open *rayMasks) (depth int)
	stepTile     func(b *Board, at, depth int, far *rayMasks) change
}

var portable = kernelSet{scan, splitColumns, measureGaps, peelAdjacent, peelSight, surveyTile, stepTile}

// kernels is the set in use: the fastest that this processor runs.
var kernels = portable
