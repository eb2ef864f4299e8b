//go:build (amd64 || arm64) && !purego

package seating

import "github.com/puzzlebatch/batch/sim/internal/simd"

func init() {
	if simd.Path() != simd.PureGo {
		kernels = kernelSet{scanSIMD, splitColumnsSIMD, measureGapsSIMD, peelAdjacentSIMD, peelSightSIMD, surveyTileSIMD, stepTileSIMD}
	}
}

func scanSIMD(out []uint64, text []byte, width, rows int, mark, other byte) bool {
	// The assembly reads whole words and each row's line end; the twin takes the rows where that would overrun.
	words := wordsFor(width)
	safe := 0
	if spare := len(text) - (words*64 + 1); spare >= 0 {
		safe = min(rows, spare/(width+1)+1)
		if !scanRows(&out[0], &text[0], width, safe, int(mark), int(other), ^uint64(0)>>(-width&63)) {
			return false
		}
	}
	return scan(out[safe*words:], text[min(len(text), safe*(width+1)):], width, rows-safe, mark, other)
}

func surveyTileSIMD(b *Board, at int, open *rayMasks) int {
	return surveyTileAt(&b.seats[at], b.stride, open)
}

func stepTileSIMD(b *Board, at, depth int, far *rayMasks) change {
	columns, rows := stepTileAt(&b.seats[at], &b.now[at], &b.next[at], b.stride, depth, b.fourCrowds, far)
	columns |= columns >> 32
	return change{uint16(columns | columns>>16), rows}
}

//go:noescape
func scanRows(out *uint64, text *byte, width, rows, mark, other int, lastMask uint64) (ok bool)

//go:noescape
func splitColumnsSIMD(rows []foldedRow)

//go:noescape
func measureGapsSIMD(rows []foldedRow, inside *folded)

//go:noescape
func peelAdjacentSIMD(rows []foldedRow, fold uint64) (fixed, vacated bool)

//go:noescape
func peelSightSIMD(rows []foldedRow, touched int) (fixed, vacated bool, reached int)

//go:noescape
func surveyTileAt(seats *uint16, stride int, open *rayMasks) (depth int)

//go:noescape
func stepTileAt(seats, now, next *uint16, stride, depth int, fourCrowds uint64, far *rayMasks) (columns uint64, rows uint32)
