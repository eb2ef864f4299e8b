package hashlife

import (
	"github.com/puzzlebatch/batch/sim"
)

// OnEachPath runs test with the kernel in use, and with the portable one if that is another.
func OnEachPath(test func(path string)) {
	if sim.AVX2() {
		test("avx2")
	}
	inUse := StepLeaves
	defer func() { StepLeaves = inUse }()
	StepLeaves = stepLeaves
	test("purego")
}
