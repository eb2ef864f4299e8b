package grid

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestClusterAgainstAllPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var cells []image.Point
		odds := 3 + random.IntN(15)
		for i := range 20 * 20 {
			if random.IntN(odds) == 0 {
				cells = append(cells, image.Pt(i%20-10, i/20-10))
			}
		}
		labels, count := Cluster(cells, nil)
		seen, groups := map[int]bool{}, 0
		var visit func(i int)
		visit = func(i int) {
			seen[i] = true
			if labels[i] != groups {
				t.Fatalf("%v is in group %d, not %d, of %v", cells[i], labels[i], groups, cells)
			}
			for k, cell := range cells {
				if !seen[k] && cell.In(CellBounds(cells[i]).Inset(-2)) {
					visit(k)
				}
			}
		}
		for i := range cells {
			if !seen[i] {
				visit(i)
				groups++
			}
		}
		if count != groups {
			t.Fatalf("%d groups, not %d, in %v", count, groups, cells)
		}
	}
}
