package hashlife_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	acorn     = "bo5b$3bo3b$2o2b3o!"
	oneGlider = "bo$2bo$3o!"
	gosperGun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o"
)

func rle(tb testing.TB, body string) life.Config {
	tb.Helper()
	p, err := life.Parse(tb.Context(), "x.rle", []byte(body), 0)
	if err != nil {
		tb.Fatal(err)
	}
	return p.Config()
}

// fewerIfShort scales a number of cases for the runs under the race detector and in an emulator.
func fewerIfShort(all int) int {
	if testing.Short() {
		return all / 16
	}
	return all
}

func mustSolve(tb testing.TB, c life.Config, plan life.Plan) life.Result {
	tb.Helper()
	return mustSolveUnder(tb, c, plan, sim.Options{Bands: 1})
}

// within lets HashLife have so many bytes.
func within(room int64) sim.Options {
	reserve := func(bytes int64) error {
		room -= bytes
		return nil
	}
	return sim.Options{Bands: 1, Reserve: reserve, Room: func() int64 { return room }}
}

func mustSolveUnder(tb testing.TB, c life.Config, plan life.Plan, opts sim.Options) life.Result {
	tb.Helper()
	r, err := life.Solve(tb.Context(), c, plan, opts)
	if err != nil {
		tb.Fatalf("%+v, %+v: %v", c, plan, err)
	}
	return r
}

// figures are what every method must agree on.
func figures(r life.Result) life.Result {
	return life.Result{
		Population: r.Population, Activity: r.Activity, Outcome: r.Outcome, Period: r.Period, SettledAt: r.SettledAt, State: r.State,
		Bounds: r.Bounds, QuietAt: r.QuietAt, History: r.History,
	}
}

// randomSoup is on the open plane, and now and then under another rule.
func randomSoup(random *rand.Rand) (c life.Config, generations int64) {
	c = life.Config{Rule: life.Conway(), Edge: life.Open, Width: 2 + random.IntN(20), Height: 2 + random.IntN(20), Density: 0.4, Seed: random.Int64()}
	generations = random.Int64N(1 << random.IntN(12))
	if random.IntN(3) == 0 {
		for range 2 {
			c.Rule.Birth[1+random.IntN(8)] = 100 * float64(random.IntN(2))
			c.Rule.Survival[random.IntN(9)] = 100 * float64(random.IntN(2))
		}
		generations %= 100
	}
	return c, generations
}

func TestHashLifeEqualsTiles(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 13))
	outcomes := map[life.Outcome]bool{}
	for i := range max(fewerIfShort(160), 25) { // fewer would miss an outcome
		c, generations := randomSoup(random)
		plan := life.Plan{Generations: generations, Method: life.Tiles, Every: 1 + generations/int64(1+random.IntN(5))}
		want := figures(mustSolve(t, c, plan))
		outcomes[want.Outcome] = true
		plan.Method = life.HashLife
		room := []int64{900 << 10, 1 << 30}[i%2] // the first makes it throw squares away
		hashlife.OnEachPath(func(path string) {
			if got := figures(mustSolveUnder(t, c, plan, within(room))); !reflect.DeepEqual(got, want) {
				t.Fatalf("case %d, %s: %+v at generation %d:\ngot  %+v\nwant %+v", i, path, c, generations, got, want)
			}
		})
	}
	if len(outcomes) != 4 {
		t.Errorf("only the outcomes %v came up", outcomes)
	}
}

func TestLongPeriodsAreReportedAlike(t *testing.T) {
	const pentadecathlonsParent = "10o!"
	for generations := range int64(150) {
		c := rle(t, pentadecathlonsParent)
		want := figures(mustSolve(t, c, life.Plan{Generations: generations, Method: life.Tiles}))
		if got := figures(mustSolve(t, c, life.Plan{Generations: generations, Method: life.HashLife})); !reflect.DeepEqual(got, want) {
			t.Errorf("at generation %d: got %+v, want %+v", generations, got, want)
		}
	}
}

func TestAutoLeapsAtOnceThroughRegularPatterns(t *testing.T) {
	guns := rle(t, strings.Repeat(gosperGun+"93$", 5)+"!")
	for _, generations := range []int64{1 << 30, 1<<30 + 2, 1_000_000_007} {
		const early = 2048
		reports := 0 // tiles make one in 64 generations, and HashLife one in each leap
		count := func(generation, _ int64) {
			if generation < early {
				reports++
			}
		}
		got := mustSolveUnder(t, guns, life.Plan{Generations: generations}, sim.Options{Bands: 1, Progress: count})
		if reports > early/64/4 {
			t.Errorf("%d generations: %d reports in the first %d", generations, reports, early)
		}
		want := mustSolve(t, guns, life.Plan{Generations: generations, Method: life.HashLife})
		if !reflect.DeepEqual(figures(got), figures(want)) {
			t.Errorf("%d generations: got %+v, want %+v", generations, figures(got), figures(want))
		}
	}
}

func TestHashLifeHeedsItsLimits(t *testing.T) {
	soup := life.Config{Rule: life.Conway(), Edge: life.Open, Width: 1024, Height: 1024, Density: 0.35}
	flood := rle(t, "x=1,y=1,rule=B12345678/S012345678\no!")
	refused := errors.New("refused")
	stopped, stop := context.WithCancel(t.Context())
	defer stop()
	for name, c := range map[string]struct {
		config life.Config
		plan   life.Plan
		opts   sim.Options
		want   error
	}{
		"memory":     {soup, life.Plan{Generations: 100}, within(1 << 17), life.ErrNoMemory},
		"a budget":   {rle(t, acorn), life.Plan{Generations: 5000}, sim.Options{Reserve: func(int64) error { return refused }}, refused},
		"reach":      {rle(t, oneGlider), life.Plan{Generations: math.MaxInt64}, sim.Options{}, hashlife.ErrTooMany},
		"population": {flood, life.Plan{Generations: 1 << 40}, sim.Options{}, hashlife.ErrTooMany},
		"a signal":   {soup, life.Plan{Generations: 1 << 40}, sim.Options{Progress: func(int64, int64) { stop() }}, context.Canceled},
	} {
		ctx := t.Context()
		if c.opts.Progress != nil {
			ctx = stopped
			c.config.Width = 64
		}
		c.plan.Method = life.HashLife
		if _, err := life.Solve(ctx, c.config, c.plan, c.opts); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
