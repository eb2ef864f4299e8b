package life_test

import (
	"fmt"
	"testing"

	"github.com/puzzlebatch/batch/sim/life"
)

func usualSearch(soups int64) life.Search {
	return life.Search{Rule: life.Conway(), Symmetry: "C1", Width: 16, Height: 16, Density: 0.5, Seed: 1, Soups: soups}
}

func TestSoupsNeverChange(t *testing.T) {
	want := map[life.Symmetry]string{
		"C1":    "1cae000d0fa90dd77e927b329f27b3e8",
		"C2_4":  "dbacac0ec183804a603b8684f5ad17f7",
		"C4_4":  "cff45de0e6e83f61ecddab858984e81d",
		"D2_+2": "1fa19cc6a534768fe07217ac8c85af4a",
		"D4_+4": "e3c3756ea3aa0f4fa0d7aa471321d708",
		"D8_4":  "3d8f4141db4b180b7689663b7a1dfcc7",
	}
	for _, symmetry := range life.Symmetries() {
		s := usualSearch(1)
		s.Symmetry = symmetry
		if got := fmt.Sprintf("%x", s.Soup(1234).Digest()); got != want[symmetry] {
			t.Errorf("%q: %q, want %q", symmetry, got, want[symmetry])
		}
	}
}
