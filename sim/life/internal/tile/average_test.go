package tile

import (
	"math/rand/v2"
	"testing"

	"github.com/puzzlebatch/batch/sim/internal/simdtest"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

func TestChangesEqualTheirTwin(t *testing.T) {
	simdtest.Run(t, func() {
		random := rand.New(rand.NewPCG(1, 2))
		before, now := emptyBlock, fullBlock
		for range 200 {
			changed, born := countChanges(&before, &now)
			if wantChanged, wantBorn := countChangesPortable(&before, &now); changed != wantChanged || born != wantBorn {
				t.Fatalf("got %d and %d, want %d and %d", changed, born, wantChanged, wantBorn)
			}
			before[random.IntN(grid.Side)], now[random.IntN(grid.Side)] = random.Uint64(), random.Uint64()
		}
	})
}
