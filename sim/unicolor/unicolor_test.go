package unicolor

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/internal/naive"
)

func (b *Board) faders() [][]naive.Fader {
	rows := make([][]naive.Fader, b.Height)
	for y := range rows {
		for _, c := range b.now.Cells(y) {
			rows[y] = append(rows[y], naive.Fader{Level: level(c), Direction: int(c&1)*2 - 1})
		}
	}
	return rows
}

func run(t *testing.T, c Config, generations int64, bands int) (*Board, Result) {
	t.Helper()
	engine := sim.NewEngine(t.Context(), sim.Options{Bands: bands})
	defer engine.Close()
	b, err := New(engine, c)
	if err == nil {
		err = sim.Advance(engine, b, generations)
	}
	if err != nil {
		t.Fatal(err)
	}
	r, err := b.Result(engine)
	if err != nil {
		t.Fatal(err)
	}
	return b, r
}

func TestEqualsNaive(t *testing.T) {
	fastest := stepRow
	defer func() { stepRow = fastest }()
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 80 {
		c := Config{Width: 1 + random.IntN(1<<random.IntN(8)), Height: 1 + random.IntN(20), Variation: Variation(i % 4), Seed: random.Int64()}
		generations := random.Int64N(130)
		start, _ := run(t, c, 0, 1)
		want := start.faders()
		for range generations {
			want = naive.Unicolor(want, int(c.Variation))
		}
		results := map[Result]bool{}
		for _, stepRow = range append([]func(_, _, _, _ []cell, _ int, _ Variation){fastest}, stepRowPortable) {
			b, r := run(t, c, generations, 1+random.IntN(9))
			if results[r] = true; !reflect.DeepEqual(b.faders(), want) || len(results) > 1 {
				t.Fatalf("%+v differs after %d generations", c, generations)
			}
		}
	}
}

func TestKnownRoughness(t *testing.T) {
	for variation, want := range []float64{17.2, 8.5, 3.6, 2.2} {
		_, r := run(t, Config{Width: 96, Height: 96, Variation: Variation(variation), Seed: 1}, 1000, 0)
		if math.Abs(r.Roughness/want-1) > 0.15 {
			t.Errorf("variation %d: roughness %.2f, want about %.1f", variation, r.Roughness, want)
		}
	}
}
