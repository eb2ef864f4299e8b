//go:build !purego

package unicolor

import "github.com/puzzlebatch/batch/sim"

func init() {
	if sim.AVX2() {
		stepRow = stepRowAVX2
	}
}

var variations = [...]func(out, above, here, below *cell, vectors int){variation0, variation1, variation2, variation3}

func stepRowAVX2(out, above, here, below []cell, width int, variation Variation) {
	variations[variation](&out[0], &above[0], &here[0], &below[0], (width+lanes-1)/lanes)
}

func variation0(out, above, here, below *cell, vectors int)
func variation1(out, above, here, below *cell, vectors int)
func variation2(out, above, here, below *cell, vectors int)
func variation3(out, above, here, below *cell, vectors int)
