//go:build (amd64 || arm64) && !purego

package unicolor

import "github.com/puzzlebatch/batch/sim/internal/simd"

func init() {
	if simd.Path() != simd.PureGo {
		stepRow = stepRowSIMD
		distances = distancesSIMD
	}
}

var variations = [...]func(out, above, here, below *cell, vectors int){variation0, variation1, variation2, variation3}

func stepRowSIMD(out, above, here, below []cell, width int, variation Variation) {
	variations[variation](&out[0], &above[0], &here[0], &below[0], (width+lanes-1)/lanes)
}

func distancesSIMD(a, b []cell) int {
	whole := len(a) / lanes * lanes
	sum := distancesPortable(a[whole:], b[whole:])
	if whole > 0 {
		sum += distanceVectors(&a[0], &b[0], whole/lanes)
	}
	return sum
}

func distanceVectors(a, b *cell, vectors int) (sum int)
func variation0(out, above, here, below *cell, vectors int)
func variation1(out, above, here, below *cell, vectors int)
func variation2(out, above, here, below *cell, vectors int)
func variation3(out, above, here, below *cell, vectors int)
