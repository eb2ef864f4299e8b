package tile_test

import (
	"bytes"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
	"github.com/puzzlebatch/batch/sim/life/internal/format"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/tile"
)

type cells map[image.Point]bool

// liveCells reads a board through the file that it writes.
func liveCells(tb testing.TB, b *life.Board) cells {
	tb.Helper()
	var file bytes.Buffer
	if err := b.WriteCells(&file); err != nil {
		tb.Fatal(err)
	}
	p, err := format.Parse(tb.Context(), "a.rle", file.Bytes(), sim.DefaultMaxCells, nil)
	if err != nil {
		tb.Fatal(err)
	}
	alive := cells{}
	for _, cell := range grid.CellsOf(p.Tiles.InOrder) {
		alive[cell] = true
	}
	return alive
}

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func mustRun(tb testing.TB, c life.Config, generations int64, bands int) life.Result {
	tb.Helper()
	r, err := life.Run(tb.Context(), c, generations, sim.Options{Bands: bands})
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func mustSolve(tb testing.TB, c life.Config, plan life.Plan) life.Result {
	tb.Helper()
	r, err := life.Solve(tb.Context(), c, plan, sim.Options{Bands: 1})
	if err != nil {
		tb.Fatalf("%+v, %+v: %v", c, plan, err)
	}
	return r
}

// fewerIfShort scales a number of cases for the runs under the race detector and in an emulator.
func fewerIfShort(all int) int {
	if testing.Short() {
		return all / 16
	}
	return all
}

// naiveStep follows the rules to the letter, on a set of cells.
func naiveStep(c life.Config, alive cells, generation int64) cells {
	board := image.Rect(0, 0, c.Width, c.Height)
	neighbours := map[image.Point]int{}
	for i := 0; c.Rule.Birth[0] > 0 && i < c.Width*c.Height; i++ {
		neighbours[image.Pt(i%c.Width, i/c.Width)] = 0
	}
	for cell := range alive {
		for k := range 9 {
			p := cell.Add(image.Pt(k/3-1, k%3-1))
			if c.Edge == life.Torus {
				p = p.Mod(board)
			}
			if neighbours[p]++; k == 4 {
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
		if (c.Edge == life.Open || cell.In(board)) && percent > 0 && (percent == 100 || 100*tile.Drawn(c.Seed, generation, cell) < percent) {
			next[cell] = true
		}
	}
	for _, cell := range c.Immortal {
		next[cell] = true
	}
	return next
}

// reference keeps every generation, so it sees every cycle as soon as it closes.
func reference(tb testing.TB, c life.Config, generations int64) (life.Result, cells) {
	tb.Helper()
	history := []cells{liveCells(tb, mustRun(tb, c, 0, 1).Last.(*life.Board))}
	for generation := range generations {
		history = append(history, naiveStep(c, history[generation], generation))
	}
	last, before := history[generations], history[max(0, generations-2)]
	r := life.Result{Population: int64(len(last)), Outcome: life.Running}
	for cell := range last {
		if !before[cell] {
			r.Activity += 2
		}
	}
	r.Activity += int64(len(before) - len(last))

	var period int64
	for p := int64(1); p <= generations && period == 0 && !c.Rule.HasChance(); p++ {
		if maps.Equal(last, history[generations-p]) {
			period = p
		}
	}
	switch {
	case len(last) == 0 && c.Rule.Birth[0] == 0:
		r.Outcome, r.SettledAt = life.Extinct, int64(slices.IndexFunc(history, func(c cells) bool { return len(c) == 0 }))
	case period > 0:
		for !maps.Equal(history[r.SettledAt], history[r.SettledAt+period]) {
			r.SettledAt++
		}
		if r.Outcome = life.Still; period > 1 {
			r.Outcome, r.Period = life.Oscillates, period
		}
	}
	return r, last
}

func randomConfig(random *rand.Rand) (c life.Config, generations int64) {
	side := func() int {
		return []int{1 + random.IntN(9), 4 + random.IntN(6), 63 + random.IntN(3), 1 + random.IntN(140), 128}[random.IntN(5)]
	}
	c = life.Config{Rule: life.Conway(), Edge: []life.Edge{life.Open, life.Torus, life.Torus, life.Dead}[random.IntN(4)], Width: side(), Height: side(), Seed: random.Int64()}
	c.Density = []float64{0.35, 0.35, 0.1, 1, random.Float64()}[random.IntN(5)]
	generations = random.Int64N(min(400, 3+60_000/int64(c.Width*c.Height)))
	for range random.IntN(3) * random.IntN(4) {
		table := []*[9]float64{&c.Rule.Birth, &c.Rule.Survival}[random.IntN(2)]
		table[random.IntN(9)] = []float64{0, 100, 100, 100, 1, 0.01, 100 * random.Float64()}[random.IntN(7)]
	}
	if c.Edge == life.Open {
		if c.Rule.Birth[0] = 0; c.Rule != life.Conway() {
			generations = min(generations, 30)
		}
	}
	for range random.IntN(2) * random.IntN(4) {
		c.Immortal = append(c.Immortal, image.Pt(random.IntN(c.Width), random.IntN(c.Height)))
	}
	return c, generations
}

type figures struct {
	Population, Activity, Period, SettledAt int64
	Outcome                                 life.Outcome
	State                                   [16]byte
}

func figuresOf(r life.Result) figures {
	return figures{r.Population, r.Activity, r.Period, r.SettledAt, r.Outcome, r.State}
}

func TestEqualsNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 23))
	longCycles := 0
	for i := range fewerIfShort(400) {
		c, generations := randomConfig(random)
		want, alive := reference(t, c, generations)
		if want.Period > 2 {
			longCycles++
		}
		results := map[figures]bool{}
		tile.OnEachPath(func(path string) {
			result := mustRun(t, c, generations, 1+random.IntN(9))
			if !maps.Equal(liveCells(t, result.Last.(*life.Board)), alive) {
				t.Fatalf("case %d, %s: %+v differs at generation %d", i, path, c, generations)
			}
			got := figuresOf(result)
			results[got] = true
			if young := want.Period > 2 && want.SettledAt+8*want.Period > generations; young && got.Outcome == life.Running {
				got.Outcome, got.Period, got.SettledAt = want.Outcome, want.Period, want.SettledAt
			}
			if got.State = want.State; got != figuresOf(want) || len(results) > 1 {
				t.Fatalf("case %d, %s: %+v at generation %d: got %+v, want %+v", i, path, c, generations, results, want)
			}
		})
	}
	if longCycles == 0 && !testing.Short() {
		t.Error("no case had a period above 2")
	}
}

func TestQuietAtAndHistoryEqualNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 13))
	cases, quietByChance := 200, 0
	if testing.Short() {
		cases = 120
	}
	for i := range cases {
		c, generations := randomConfig(random)
		every := 1 + random.Int64N(9)
		boards := []cells{liveCells(t, mustRun(t, c, 0, 1).Last.(*life.Board))}
		var quietAt int64
		var samples []life.Sample
		for g := range generations + 1 {
			now, before := boards[g], boards[max(g-2, 0)]
			if quietAt == 0 && g >= 2 && maps.Equal(now, before) {
				quietAt = g
			}
			either := maps.Clone(now)
			maps.Copy(either, before)
			if g%every == 0 {
				samples = append(samples, life.Sample{Generation: g, Population: int64(len(now)), Activity: int64(2*len(either) - len(now) - len(before))})
			}
			boards = append(boards, naiveStep(c, now, g))
		}
		var bounds image.Rectangle
		for cell := range boards[generations] {
			bounds = bounds.Union(image.Rect(cell.X, cell.Y, cell.X+1, cell.Y+1))
		}
		if quietAt > 0 && c.Rule.HasChance() {
			quietByChance++
		}
		r := mustSolve(t, c, life.Plan{Generations: generations, Every: every})
		if r.QuietAt != quietAt || r.Bounds != bounds || !slices.Equal(r.History, samples) {
			t.Fatalf("case %d: %+v:\ngot  %d, %v, %v\nwant %d, %v, %v", i, c, r.QuietAt, r.Bounds, r.History, quietAt, bounds, samples)
		}
	}
	if quietByChance == 0 {
		t.Error("no board with chance fell quiet")
	}
}

// naiveScript follows the clicks and the changes to the letter, and gives every generation.
func naiveScript(t *testing.T, c life.Config, generations int64) (boards []cells) {
	t.Helper()
	plain := c
	plain.Clicks, plain.Changes, plain.Immortal = nil, nil, slices.Clone(c.Immortal)
	alive := liveCells(t, mustRun(t, plain, 0, 1).Last.(*life.Board))
	for generation := range generations + 1 {
		for _, change := range c.Changes {
			if change.Generation == generation {
				plain.Rule = change.Rule
			}
		}
		for _, click := range c.Clicks {
			if click.Generation != generation {
				continue
			}
			plain.Immortal = slices.DeleteFunc(plain.Immortal, func(cell image.Point) bool { return cell == click.At })
			if click.Cell == life.Immortal {
				plain.Immortal = append(plain.Immortal, click.At)
			}
			alive[click.At] = true
			if click.Cell == life.Erased {
				delete(alive, click.At)
			}
		}
		boards = append(boards, alive)
		alive = naiveStep(plain, alive, generation)
	}
	return boards
}

func TestScriptsEqualNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 14))
	cases := 200
	if testing.Short() {
		cases = 50
	}
	engine := sim.NewEngine(t.Context(), sim.Options{Bands: 1})
	defer engine.Close()
	for i := range cases {
		c, generations := randomConfig(random)
		for range random.IntN(3) {
			other, _ := randomConfig(random)
			if c.Edge == life.Open {
				other.Rule.Birth[0], generations = 0, min(generations, 30)
			}
			c.Changes = append(c.Changes, life.Change{Generation: random.Int64N(generations + 2), Rule: other.Rule})
		}
		for range random.IntN(6) {
			at := image.Pt(random.IntN(c.Width), random.IntN(c.Height))
			c.Clicks = append(c.Clicks, life.Click{At: at, Generation: random.Int64N(generations + 2), Cell: []life.Cell{life.Alive, life.Erased, life.Immortal}[random.IntN(3)]})
		}
		boards := naiveScript(t, c, generations)
		r := mustRun(t, c, generations, 1+random.IntN(3))
		if !maps.Equal(liveCells(t, r.Last.(*life.Board)), boards[generations]) {
			t.Fatalf("case %d: %+v differs at generation %d", i, c, generations)
		}
		if end := r.SettledAt + max(r.Period, 1); r.Outcome != life.Running && end <= generations && !maps.Equal(boards[r.SettledAt], boards[end]) {
			t.Fatalf("case %d: %+v has not settled as in %+v", i, c, r)
		}

		// A fork, taken anywhere, is watched to the same figures.
		start, err := life.New(engine, c)
		b := start.Fork(c)
		fork := random.Int64N(generations + 1)
		for generation := int64(0); err == nil && generation < generations; generation++ {
			if generation == fork {
				b = b.Fork(c)
			}
			err = b.Step(engine)
		}
		if got := b.Result(); err != nil || got.State != r.State || got.Activity != r.Activity {
			t.Fatalf("case %d: %+v: watched to %+v, not %+v: %v", i, c, got, r, err)
		}
	}
}
