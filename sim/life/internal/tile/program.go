package tile

import (
	"image"
	"math"
	"math/bits"

	"github.com/puzzlebatch/batch/sim/internal/mix"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// A program is a rule made ready for the kernels.
type program struct {
	rule        rule.Rule
	certain     []rule.Condition
	clauses     []clause
	conway      bool // B3/S23 has a kernel of its own
	hasChance   bool
	neverSleeps bool // even an empty tile can change
}

// A clause is the conditions that hold with the same chance, and so can share their draws.
type clause struct {
	odds       *odds
	conditions []rule.Condition
}

var conwayProgram = compile(rule.Conway())

func programFor(r rule.Rule) *program {
	if r == conwayProgram.rule {
		return conwayProgram
	}
	return compile(r)
}

func compile(r rule.Rule) *program {
	p := &program{rule: r, conway: r == rule.Conway()}
	// No cell meets two conditions, so the order of the clauses does not matter.
	for percent, conditions := range r.Conditions() {
		if percent == 100 {
			p.certain = conditions
		} else {
			p.clauses = append(p.clauses, clause{newOdds(percent), conditions})
		}
	}
	p.hasChance = len(p.clauses) > 0
	p.neverSleeps = p.hasChance && r.Birth[0] > 0
	return p
}

// Chance. Each cell draws a 32-bit number, and a condition holds if that is
// below its threshold. The numbers of 32 cells come from one small generator,
// one bit of each at a time, highest first. Every bit decides half of the cells
// that are left, so about ten words serve, and none are drawn where no cell asks.

const (
	drawBits                         = 32
	drawMultiplier1, drawMultiplier2 = 0x21F0AAAD, 0x735A2D97
	// eagerBits are drawn without looking whether any cell is left: a look costs more than a bit.
	eagerBits = 10
	// startGeneration is the generation whose draws make the random start.
	startGeneration = -1
)

// odds are a threshold in the form that the kernels read.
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

// salt sets a tile's generators apart. Each half of each word has a generator.
var salt = func() (s [2 * grid.Side]uint32) {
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
