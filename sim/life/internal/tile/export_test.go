package tile

import (
	"image"

	"github.com/puzzlebatch/batch/sim/internal/simdtest"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

// OnEachPath runs test with every set of kernels that this processor runs.
func OnEachPath(test func(path string)) { simdtest.WithTwin(&kernels, portable, test) }

// Drawn is one cell's whole number, as a fraction, with none of the shortcuts.
func Drawn(seed, generation int64, cell image.Point) float64 {
	key := drawKey(generationKey(seed, generation), grid.PlaceOf(cell))
	state := uint32(key) ^ salt[2*grid.WordOf(cell.Y)+cell.X&63/32]
	var number uint32
	for range drawBits {
		var bits uint32
		state, bits = advance(state, uint32(key>>32))
		number = number<<1 | bits>>(cell.X&31)&1
	}
	return (float64(number) + 0.5) / (1 << drawBits)
}
