package mandala

import (
	"math/rand/v2"
	"testing"
)

func TestSum(t *testing.T) {
	testSum(t, narrow)
	testSum(t, wide)
}

func testSum[T value](t *testing.T, k kernels[T]) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	var values []T
	var want int64
	for range 100 {
		if got, portable := k.sum(values), sumPortable(values); got != want || portable != want {
			t.Fatalf("%d values: got %d, and in pure Go %d, want %d", len(values), got, portable, want)
		}
		values = append(values, T(random.IntN(255*MaxScale)))
		want += int64(values[len(values)-1])
	}
}
