package life

import (
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/puzzlebatch/batch/sim"
)

// TestAveragesEqualThoseOfEveryGeneration covers boards that fall quiet, cycle, send gliders, have chance and get edited.
func TestAveragesEqualThoseOfEveryGeneration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	longCycles := 0
	cases := int64(400)
	if testing.Short() {
		cases = 200
	}
	for seed := range cases {
		side := []int{6, 8, 20, 70, 130}[random.IntN(5)]
		c := Config{Rule: Conway(), Edge: []Edge{Torus, Dead, Open}[random.IntN(3)], Width: side, Height: side + 1, Density: 0.3, Seed: seed}
		last := random.Int64N(400)
		switch random.IntN(6) {
		case 0:
			c.Rule.Birth[3] = 90
		case 1:
			c.Density = 0.05
			far := image.Pt(side-1, 3)
			if c.Edge == Open {
				far.X = 900
			}
			c.Clicks = []Click{{far, last / 2, Immortal}, {image.Pt(2, 2), last / 3, Alive}, {far, last/2 + 9, Erased}}
		case 2:
			c.Changes = []Change{{last / 2, Rule{Birth: [9]float64{3: 100, 6: 100}, Survival: Conway().Survival}}}
		}
		from := random.Int64N(last+1) * random.Int64N(2)
		got, err := Solve(t.Context(), c, Plan{Generations: last, Average: true, AverageFrom: from}, sim.Options{Bands: 1 + int(seed%8/7)})
		if err != nil {
			t.Fatal(err)
		}
		if want := averageSlowly(t, c, from, last); *got.Averages != want {
			t.Errorf("%+v from %d to %d: got %v, want %v", c, from, last, *got.Averages, want)
		}
		plain, err := Run(t.Context(), c, last, sim.Options{})
		if plain.Averages = got.Averages; err != nil || !reflect.DeepEqual(figures(plain), figures(got)) {
			t.Errorf("%+v: with averages %+v, without %+v, %v", c, got, plain, err)
		}
		if got.Period > 2 {
			longCycles++
		}
	}
	if longCycles == 0 {
		t.Error("no board had a period above 2")
	}
}

func averageSlowly(t *testing.T, c Config, from, last int64) Averages {
	t.Helper()
	engine := sim.NewEngine(t.Context(), sim.Options{})
	defer engine.Close()
	var population, activity int64
	b, err := New(engine, c)
	for generation := int64(0); err == nil && generation <= last; generation++ {
		if r := b.Result(); generation >= from {
			population += r.Population
			activity += r.Activity
		}
		err = b.Step(engine)
	}
	if err != nil {
		t.Fatal(err)
	}
	generations := float64(last - from + 1)
	return Averages{float64(population) / generations, float64(activity) / generations}
}

func TestAveragesSkipACycle(t *testing.T) {
	glider, err := Parser{}.Parse(t.Context(), "glider.rle", []byte("bo$2bo$3o!"))
	if err != nil {
		t.Fatal(err)
	}
	c := Config{Rule: Conway(), Edge: Torus, Width: 8, Height: 8, Pattern: glider}
	got, err := Solve(t.Context(), c, Plan{Generations: math.MaxInt64, Average: true, AverageFrom: 1 << 40}, sim.Options{})
	if want := averageSlowly(t, c, 32, 63); err != nil || *got.Averages != want {
		t.Errorf("got %v, %v, want %v", got.Averages, err, want)
	}
}
