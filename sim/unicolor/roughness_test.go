package unicolor

import (
	"math/rand/v2"
	"testing"
)

func TestDistances(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var a, b []cell
	want := 0
	for range 500 {
		if got, portable := distances(a, b), distancesPortable(a, b); got != want || portable != want {
			t.Fatalf("%d cells: got %d, and in pure Go %d, want %d", len(a), got, portable, want)
		}
		x, y := cell(random.IntN(atTop+1)), cell(random.IntN(atTop+1))
		a, b = append(a, x), append(b, y)
		want += max(level(x), level(y)) - min(level(x), level(y))
	}
}
