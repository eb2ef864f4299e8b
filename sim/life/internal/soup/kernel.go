package soup

import "github.com/puzzlebatch/batch/sim/life/internal/rule"

// A tile with a margin is a window of 32×32 cells, which fits in four vectors.
// It is stepped as many generations as the margin is wide, and then the tile is still right.
const (
	stride    = 4 // generations in a step, cells in the margin, and rows in a band
	tileSide  = 24
	tileBands = tileSide / stride
	tileMask  = (1<<tileSide - 1) << stride // a row's cells in its word
	boardSide = 64                          // tiles, so that a column of them is a word
)

// A plane holds the tiles column by column. Word k of part i is row i of band k,
// so that eight words are one vector of a window, with the margins above and below.
type plane [stride]part

// A part's spare words keep the parts apart in the cache.
type part [boardSide*boardSide*tileBands + 80]uint32

// An outcome has a bit for each byte of a window's bands, in which only the tile's own cells count.
type outcome struct{ same, empty uint32 }

// A program is a rule made ready for the kernel.
type program struct {
	conditions []rule.Condition
	conway     bool // B3/S23 has a kernel of its own
}

func compile(r rule.Rule) *program {
	return &program{conditions: r.Conditions()[100], conway: r == rule.Conway()}
}

// stepTiles is the kernel in use: the Go twin below, unless kernel_simd.go puts assembly in its place.
var stepTiles = stepTilesInGo

// stepTilesInGo computes some tiles, at least one and none on the board's rim.
func stepTilesInGo(now, next *plane, tiles []uint16, outcomes []outcome, p *program) {
	const column = boardSide * tileBands
	for n, tile := range tiles {
		above := int(tile)*tileBands - 1
		var w window
		for y := range 2 * len(w) {
			words, k := &now[y%stride], above+y/stride
			row := words[k-column]>>tileSide | words[k] | words[k+column]<<tileSide
			w[y%len(w)] |= uint64(row) << (y / len(w) * 32)
		}
		for range stride {
			w.step(p)
		}
		var changed, alive [tileBands + 2]uint32
		for y := stride; y < stride+tileSide; y++ {
			row, band := uint32(w[y%len(w)]>>(y/len(w)*32))&tileMask, y/stride
			next[y%stride][above+band] = row
			changed[band] |= row ^ now[y%stride][above+band]
			alive[band] |= row
		}
		outcomes[n] = outcome{same: zeroBytes(&changed), empty: zeroBytes(&alive)}
	}
}

func zeroBytes(bands *[tileBands + 2]uint32) (mask uint32) {
	for i := range 32 {
		if uint8(bands[i/4]>>(i%4*8)) == 0 {
			mask |= 1 << i
		}
	}
	return mask
}

// A window has rows y and 16+y in word y. What comes in over its edges is wrong, but stays in the margin.
type window [16]uint64

func (w *window) step(p *program) {
	sum := func(cells uint64) rule.RowSums { return rule.SumRow(cells, cells<<1, cells>>1) }
	above, here, last := sum(w[len(w)-1]<<32), sum(w[0]), sum(w[0]>>32)
	for y, cells := range w {
		below := last
		if y+1 < len(w) {
			below = sum(w[y+1])
		}
		ones, carry := rule.AddBits(above.Ones, here.SideOnes, below.Ones)
		twos, fours := rule.AddBits(above.Twos, here.SideTwos, below.Twos)
		above, here = here, below
		if p.conway {
			w[y] = (twos ^ carry) &^ fours & (ones | cells)
			continue
		}
		count := [4]uint64{ones, twos ^ carry, fours ^ twos&carry, fours & twos & carry}
		w[y] = 0
		for i := range p.conditions {
			c := &p.conditions[i]
			w[y] |= ^((count[0] ^ c.Count[0]) | (count[1] ^ c.Count[1]) | (count[2] ^ c.Count[2]) | (count[3] ^ c.Count[3]) | (cells^c.Alive)&c.Cares)
		}
	}
}
