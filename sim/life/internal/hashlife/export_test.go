package hashlife

import (
	"github.com/puzzlebatch/batch/sim/internal/simdtest"
)

// OnEachPath runs test with every kernel that this processor runs.
func OnEachPath(test func(path string)) { simdtest.WithTwin(&StepLeaves, stepLeaves, test) }
