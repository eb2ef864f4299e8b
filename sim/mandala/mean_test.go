package mandala

import (
	"math/rand/v2"
	"testing"
)

func TestSum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var values []int32
	var want int64
	for range 100 {
		if got, portable := sum(values), sumPortable(values); got != want || portable != want {
			t.Fatalf("%d values: got %d, and in pure Go %d, want %d", len(values), got, portable, want)
		}
		values = append(values, random.Int32())
		want += int64(values[len(values)-1])
	}
}
