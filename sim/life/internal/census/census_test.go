package census

import (
	"image"
	"slices"
	"testing"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// count returns the sorted apgcodes, or nil if the cells have not settled.
func count(n *Namer, cells []image.Point) []string {
	codes := []string{}
	if !n.Count(cells, func(code string) { codes = append(codes, code) }) {
		return nil
	}
	slices.Sort(codes)
	return codes
}

func decode(t testing.TB, apgcode string, x, y int) []image.Point {
	t.Helper()
	cells, err := Decode(apgcode)
	if err != nil {
		t.Fatal(err)
	}
	for i := range cells {
		cells[i] = cells[i].Add(image.Pt(x, y))
	}
	return cells
}

func orient(cells []image.Point, orientation int) []image.Point {
	turned := slices.Clone(cells)
	for i, p := range turned {
		if orientation&1 != 0 {
			p.X = -p.X
		}
		if orientation&2 != 0 {
			p.Y = -p.Y
		}
		if orientation&4 != 0 {
			p.X, p.Y = p.Y, p.X
		}
		turned[i] = p
	}
	return turned
}

// checkAlways compares the census in 30 generations and all orientations.
func checkAlways(t *testing.T, cells []image.Point, want ...string) {
	t.Helper()
	n := NewNamer(rule.Conway())
	for generation := range 30 {
		for orientation := range 8 {
			if got := count(n, orient(cells, orientation)); !slices.Equal(got, want) {
				t.Fatalf("generation %d, orientation %d: got %v, want %v", generation, orientation, got, want)
			}
		}
		cells = n.stepper.step(cells, grid.BoundsOf(cells))
	}
}

func TestCommonObjects(t *testing.T) {
	for apgcode, name := range commonNames {
		t.Run(name, func(t *testing.T) { checkAlways(t, decode(t, apgcode, 3, -7), apgcode) })
	}
}
