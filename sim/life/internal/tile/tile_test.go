package tile

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// TestChanceIsFairAndIndependent lets every cell be born or survive by chance alone.
func TestChanceIsFairAndIndependent(t *testing.T) {
	const side, sigmas = 1024, 4.5
	generations := 200
	if testing.Short() {
		generations = 30
	}
	for _, percent := range []float64{1, 37.5, 99.9} {
		c := Config{Edge: rule.Torus, Width: side, Height: side, Seed: 7}
		for n := range c.Rule.Birth {
			c.Rule.Birth[n], c.Rule.Survival[n] = percent, percent
		}
		engine := sim.NewEngine(t.Context(), sim.Options{Bands: 1})
		b, err := New(engine, c)
		hits := map[string]int64{}
		for i := 0; i <= generations && err == nil; i++ {
			if err = b.Step(engine); i == 0 {
				continue
			}
			for tile := 1; tile < len(b.now); tile++ {
				var pairs [8]grid.Block
				for y := range grid.Side {
					word, lower := b.now[tile][grid.WordOf(y)], b.now[tile][grid.WordOf((y+1)%grid.Side)]
					for k, other := range [...]uint64{word, word<<1 | word>>63, word<<15 | word>>49, word<<16 | word>>48, lower, lower<<1 | lower>>63, b.next[tile][grid.WordOf(y)], b.now[b.near[tile][centre+3]][grid.WordOf(y)]} {
						pairs[k][y] = word & other
					}
				}
				for k, name := range []string{"alone", "beside", "15 apart", "16 apart", "below", "diagonal", "a generation before", "a tile away"} {
					hits[name] += pairs[k].Count()
				}
			}
		}
		engine.Close()
		if err != nil {
			t.Fatal(err)
		}
		n := float64(side * side * generations)
		p := percent / 100
		for name, count := range hits {
			// Pairs overlap, so each shares a cell with two others.
			want, variance := p*p, p*p*(1-p*p)+2*p*p*p*(1-p)
			if name == "alone" {
				want, variance = p, p*(1-p)
			}
			z := (float64(count)/n - want) / math.Sqrt(variance/n)
			if t.Logf("%v %%, %s: %.5f %%, z = %.2f", percent, name, 100*float64(count)/n, z); math.Abs(z) > sigmas {
				t.Fail()
			}
		}
	}
}

func TestEscapedGlidersLeaveTheBoard(t *testing.T) {
	cells := grid.Map{}
	for _, cell := range slices.Concat(gliderPhases[0][:], []image.Point{{-9, -9}, {-8, -9}, {-7, -9}}) {
		cells.Add(cell)
	}
	engine := sim.NewEngine(t.Context(), sim.Options{Bands: 1})
	defer engine.Close()
	b, err := New(engine, Config{Rule: rule.Conway(), Edge: rule.Open, MaxCells: sim.DefaultMaxCells}.WithPattern(cells))
	if err != nil {
		t.Fatal(err)
	}
	run := NewRun(engine, b, 1<<30)
	ending, err := run.Advance(3000)
	if err != nil || ending.Board == nil {
		t.Fatalf("a glider and a blinker have not skipped to the end: %+v, %v", run.Progress(), err)
	}
	if got, want := b.LiveBounds().Max, image.Pt(1<<28+3, 1<<28+3); got != want || b.Population() != 8 {
		t.Errorf("%d cells reach to %v, want 8 to %v", b.Population(), got, want)
	}
}
