package life

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/puzzlebatch/batch/sim"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// onEachPath runs test with the kernels in use, and with the portable ones if those are others.
func onEachPath(test func(path string)) {
	if sim.AVX2() {
		test("avx2")
	}
	defer func(k kernelSet) { kernels = k }(kernels)
	kernels = portable
	test("purego")
}

type cells map[image.Point]bool

func (b *Board) alive() cells {
	alive := cells{}
	for tile := range b.now {
		for y := range tileSide {
			for x, word := 0, b.now[tile][wordOf(y)]; word != 0; x, word = x+1, word>>1 {
				if word&1 != 0 {
					alive[b.place[tile].Mul(tileSide).Add(image.Pt(x, y))] = true
				}
			}
		}
	}
	return alive
}

// drawn is one cell's whole number, as a fraction, with none of the shortcuts.
func drawn(seed, generation int64, cell image.Point) float64 {
	key := drawKey(generationKey(seed, generation), tileOf(cell.X, cell.Y))
	state := uint32(key) ^ salt[2*wordOf(cell.Y)+cell.X&63/32]
	var number uint32
	for range drawBits {
		var bits uint32
		state, bits = advance(state, uint32(key>>32))
		number = number<<1 | bits>>(cell.X&31)&1
	}
	return (float64(number) + 0.5) / (1 << drawBits)
}

// naiveStep follows the rules to the letter, on a set of cells.
func naiveStep(c Config, alive cells, generation int64) cells {
	board := image.Rect(0, 0, c.Width, c.Height)
	neighbours := map[image.Point]int{}
	for i := 0; c.Rule.Birth[0] > 0 && i < c.Width*c.Height; i++ {
		neighbours[image.Pt(i%c.Width, i/c.Width)] = 0
	}
	for cell := range alive {
		for k := range len(around{}) {
			p := cell.Add(aroundOffset(k))
			if c.Edge == Torus {
				p = p.Mod(board)
			}
			if neighbours[p]++; k == centre {
				neighbours[p]--
			}
		}
	}
	next := cells{}
	for cell, n := range neighbours {
		percent := c.Rule.Birth[n]
		if alive[cell] {
			percent = c.Rule.Survival[n]
		}
		if (c.Edge == Open || cell.In(board)) && percent > 0 && (percent == 100 || 100*drawn(c.Seed, generation, cell) < percent) {
			next[cell] = true
		}
	}
	for _, cell := range c.Immortal {
		next[cell] = true
	}
	return next
}

func mustRun(tb testing.TB, c Config, generations int64, bands int) Result {
	tb.Helper()
	r, err := Run(tb.Context(), c, generations, sim.Options{Bands: bands})
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// reference keeps every generation, so it sees every cycle as soon as it closes.
func reference(tb testing.TB, c Config, generations int64) (Result, cells) {
	tb.Helper()
	history := []cells{mustRun(tb, c, 0, 1).Board.alive()}
	for generation := range generations {
		history = append(history, naiveStep(c, history[generation], generation))
	}
	last, before := history[generations], history[max(0, generations-2)]
	r := Result{Population: int64(len(last)), Outcome: Running}
	for cell := range last {
		if !before[cell] {
			r.Activity += 2
		}
	}
	r.Activity += int64(len(before) - len(last))

	var period int64
	for p := int64(1); p <= generations && period == 0 && !compile(c.Rule).chancy; p++ {
		if maps.Equal(last, history[generations-p]) {
			period = p
		}
	}
	switch {
	case len(last) == 0 && c.Rule.Birth[0] == 0:
		r.Outcome, r.SettledAt = Extinct, int64(slices.IndexFunc(history, func(c cells) bool { return len(c) == 0 }))
	case period > 0:
		for !maps.Equal(history[r.SettledAt], history[r.SettledAt+period]) {
			r.SettledAt++
		}
		if r.Outcome = Still; period > 1 {
			r.Outcome, r.Period = Oscillates, period
		}
	}
	return r, last
}

func randomConfig(random *rand.Rand) (c Config, generations int64) {
	side := func() int {
		return []int{1 + random.IntN(9), 4 + random.IntN(6), 63 + random.IntN(3), 1 + random.IntN(140), 128}[random.IntN(5)]
	}
	c = Config{Rule: Conway(), Edge: []Edge{Open, Torus, Torus, Dead}[random.IntN(4)], Width: side(), Height: side(), Seed: random.Int64()}
	c.Density = []float64{0.35, 0.35, 0.1, 1, random.Float64()}[random.IntN(5)]
	generations = random.Int64N(min(400, 3+60_000/int64(c.Width*c.Height)))
	for range random.IntN(3) * random.IntN(4) {
		table := []*[9]float64{&c.Rule.Birth, &c.Rule.Survival}[random.IntN(2)]
		table[random.IntN(9)] = []float64{0, 100, 100, 100, 1, 0.01, 100 * random.Float64()}[random.IntN(7)]
	}
	if c.Edge == Open {
		if c.Rule.Birth[0] = 0; c.Rule != Conway() {
			generations = min(generations, 30)
		}
	}
	for range random.IntN(2) * random.IntN(4) {
		c.Immortal = append(c.Immortal, image.Pt(random.IntN(c.Width), random.IntN(c.Height)))
	}
	return c, generations
}

// fewerIfShort scales a number of cases for the runs under the race detector and in an emulator.
func fewerIfShort(all int) int {
	if testing.Short() {
		return all / 16
	}
	return all
}

func TestEqualsNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 23))
	longCycles := 0
	for i := range fewerIfShort(900) {
		c, generations := randomConfig(random)
		want, alive := reference(t, c, generations)
		if want.Period > 2 {
			longCycles++
		}
		results := map[Result]bool{}
		onEachPath(func(path string) {
			got := mustRun(t, c, generations, 1+random.IntN(9))
			if !maps.Equal(got.Board.alive(), alive) {
				t.Fatalf("case %d, %s: %+v differs at generation %d", i, path, c, generations)
			}
			got.Board = nil
			results[got] = true
			if young := want.Period > 2 && want.SettledAt+8*want.Period > generations; young && got.Outcome == Running {
				got.Outcome, got.Period, got.SettledAt = want.Outcome, want.Period, want.SettledAt
			}
			if got.State = want.State; got != want || len(results) > 1 {
				t.Fatalf("case %d, %s: %+v at generation %d: got %+v, want %+v", i, path, c, generations, results, want)
			}
		})
	}
	if longCycles == 0 && !testing.Short() {
		t.Error("no case had a period above 2")
	}
}

func rle(tb testing.TB, body string) Config {
	tb.Helper()
	p, err := Parse(tb.Context(), "x.rle", []byte(body), 0)
	if err != nil {
		tb.Fatal(err)
	}
	return p.Config()
}

const (
	rPentomino = "b2o$2ob$bo!"
	acorn      = "bo5b$3bo3b$2o2b3o!"
	diehard    = "6bob$2o6b$bo3b3o!"
)

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		body                   string
		generation, population int64
	}{{rPentomino, 1000, 156}, {rPentomino, 1103, 116}, {acorn, 5206, 633}, {acorn, 1_000_000, 633}, {diehard, 129, 2}, {diehard, 130, 0}} {
		if testing.Short() && c.generation > 10_000 {
			continue
		}
		r := mustRun(t, rle(t, c.body), c.generation, 0)
		if r.Population != c.population || len(r.Board.now) > 400 {
			t.Errorf("%s at %d: population %d in %d tiles, want %d", c.body, c.generation, r.Population, len(r.Board.now), c.population)
		}
	}
}

func TestCyclesAreSkipped(t *testing.T) {
	glider := rle(t, "x=3,y=3,rule=B3/S23:T8,8\nbo$2bo$3o!")
	got, want := mustRun(t, glider, 32e15+7, 0), mustRun(t, glider, 7, 0)
	if got.Outcome != Oscillates || got.Period != 32 || got.SettledAt != 0 || got.State != want.State || got.Activity != want.Activity {
		t.Errorf("got %+v, want period 32 and the state of %+v", got, want)
	}
	if r := mustRun(t, rle(t, diehard), math.MaxInt64, 0); r.Outcome != Extinct || r.SettledAt != 130 {
		t.Errorf("diehard: %+v", r)
	}
}

func TestLimits(t *testing.T) {
	growing := rle(t, "x=1,y=1,rule=B1/S012345678\no!")
	growing.MaxCells = 100 * tileCells
	for _, c := range []Config{growing, {Edge: Torus, Width: 1e9, Height: 1e9}, {Edge: Dead, Width: math.MaxInt, Height: math.MaxInt}} {
		if _, err := Run(t.Context(), c, 1e9, sim.Options{}); !errors.Is(err, sim.ErrTooLarge) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

// TestChanceIsFairAndIndependent lets every cell be born or survive by chance alone.
func TestChanceIsFairAndIndependent(t *testing.T) {
	const side, generations, sigmas = 1024, 200, 4.5
	for _, percent := range []float64{1, 37.5, 99.9} {
		c := Config{Edge: Torus, Width: side, Height: side, Seed: 7}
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
				var pairs [8]block
				for y := range tileSide {
					word, lower := b.now[tile][wordOf(y)], b.now[tile][wordOf((y+1)%tileSide)]
					for k, other := range [...]uint64{word, word<<1 | word>>63, word<<15 | word>>49, word<<16 | word>>48, lower, lower<<1 | lower>>63, b.next[tile][wordOf(y)], b.now[b.near[tile][centre+3]][wordOf(y)]} {
						pairs[k][y] = word & other
					}
				}
				for k, name := range []string{"alone", "beside", "15 apart", "16 apart", "below", "diagonal", "a generation before", "a tile away"} {
					hits[name] += pairs[k].count()
				}
			}
		}
		engine.Close()
		if err != nil {
			t.Fatal(err)
		}
		const n = side * side * generations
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

func TestBirthOnTwoKeepsABoardAlive(t *testing.T) {
	for percent, want := range map[float64]func(active int) bool{0: func(n int) bool { return n <= 2 }, 1: func(n int) bool { return n == 10 }} {
		active := 0
		for seed := range int64(10) {
			c := Config{Rule: Conway(), Edge: Torus, Width: 64, Height: 64, Density: 0.35, Seed: seed}
			if c.Rule.Birth[2] = percent; mustRun(t, c, 5000, 0).Activity > 0 {
				active++
			}
		}
		if !want(active) {
			t.Errorf("at %v %%, %d of 10 boards are active", percent, active)
		}
	}
}

func BenchmarkSoup(b *testing.B) {
	for _, edge := range []Edge{Torus, Open} {
		for _, percent := range []float64{0, 1} {
			b.Run(fmt.Sprintf("%s/birth2=%v", edge, percent), func(b *testing.B) {
				c := Config{Rule: Conway(), Edge: edge, Width: 2048, Height: 2048, Density: 0.35}
				c.Rule.Birth[2] = percent
				for b.Loop() {
					mustRun(b, c, 1000, 1)
				}
			})
		}
	}
}

func BenchmarkAcorn(b *testing.B) {
	for b.Loop() {
		mustRun(b, rle(b, acorn), 100_000, 1)
	}
}
