package life

import (
	"image"
	"math"
	"math/bits"

	"github.com/puzzlebatch/batch/sim/internal/mix"
)

// Chance. Each cell draws a 32-bit number, and a condition holds if that is
// below its threshold. The numbers of 32 cells come from one small generator,
// one bit of each at a time, highest first. Every bit decides half of the cells
// that are left, so about ten words serve, and none are drawn where no cell asks.

const (
	drawBits                         = 32
	drawMultiplier1, drawMultiplier2 = 0x21F0AAAD, 0x735A2D97
	// eagerBits are drawn without looking whether any cell is left: a look costs more than a bit.
	eagerBits = 10
	// sowing is the generation whose draws make the random start.
	sowing = -1
)

type odds struct {
	zeros     int              // leading bits of the threshold, which are cheaper to compare with
	threshold [drawBits]uint32 // each bit as a whole word, highest first
}

func newOdds(percent float64) *odds {
	threshold := uint32(min(max(math.Round(percent/100*(1<<drawBits)), 1), math.MaxUint32))
	o := &odds{zeros: min(bits.LeadingZeros32(threshold), eagerBits-1)}
	for bit := range o.threshold {
		o.threshold[bit] = -(threshold >> (drawBits - 1 - bit) & 1)
	}
	return o
}

func generationKey(seed, generation int64) uint64 { return mix.Of(mix.Of(0, seed), generation) }

// drawKey starts the generators of one tile in one generation: a start in the
// low half, and a step in the high half.
func drawKey(generationKey uint64, place image.Point) uint64 {
	return mix.Of(generationKey, placeKey(place))
}

// salt sets a tile's generators apart: there is one for each half of each word.
var salt = func() (s [2 * tileSide]uint32) {
	for i := range s {
		s[i] = uint32(mix.Of(0, int64(i)))
	}
	return s
}()

// advance moves a generator on and returns 32 bits. Without the second
// multiplication, cells 16 columns apart would be measurably correlated.
func advance(state, step uint32) (next, random uint32) {
	next = state*drawMultiplier1 + step
	next ^= next >> 16
	random = next * drawMultiplier2
	return next, random ^ random>>15
}

// draw adds to out the candidates whose number is below the threshold.
func draw(out, candidates *block, o *odds, key uint64) {
	step := uint32(key >> 32)
	for i, word := range candidates {
		low, high := uint32(key)^salt[2*i], uint32(key)^salt[2*i+1]
		for bit := 0; word != 0 && bit < drawBits; bit++ {
			var lowBits, highBits uint32
			low, lowBits = advance(low, step)
			high, highBits = advance(high, step)
			wanted := uint64(int64(int32(o.threshold[bit])))
			decided := ((uint64(highBits)<<32 | uint64(lowBits)) ^ wanted) & word
			out[i] |= decided & wanted
			word ^= decided
		}
	}
}
