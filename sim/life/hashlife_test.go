package life

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/sim"
)

const (
	oneGlider = "bo$2bo$3o!"
	gosperGun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
)

func mustSolve(tb testing.TB, c Config, plan Plan) Report {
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

func mustSolveUnder(tb testing.TB, c Config, plan Plan, opts sim.Options) Report {
	tb.Helper()
	r, err := Solve(tb.Context(), c, plan, opts)
	if err != nil {
		tb.Fatalf("%+v, %+v: %v", c, plan, err)
	}
	return r
}

// figures are what every method must agree on.
func figures(r Report) Report {
	r.Board, r.Last = nil, nil
	return r
}

// randomSoup is on the open plane, and now and then under another rule.
func randomSoup(random *rand.Rand) (c Config, generations int64) {
	c = Config{Rule: Conway(), Edge: Open, Width: 2 + random.IntN(20), Height: 2 + random.IntN(20), Density: 0.4, Seed: random.Int64()}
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
	outcomes := map[Outcome]bool{}
	for i := range fewerIfShort(400) {
		c, generations := randomSoup(random)
		plan := Plan{Generations: generations, Method: Tiles, Every: 1 + generations/int64(1+random.IntN(5))}
		want := figures(mustSolve(t, c, plan))
		outcomes[want.Outcome] = true
		plan.Method = HashLife
		room := []int64{900 << 10, 1 << 30}[i%2] // the first makes it throw squares away
		onEachPath(func(path string) {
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
		want := figures(mustSolve(t, c, Plan{Generations: generations, Method: Tiles}))
		if got := figures(mustSolve(t, c, Plan{Generations: generations, Method: HashLife})); !reflect.DeepEqual(got, want) {
			t.Errorf("at generation %d: got %+v, want %+v", generations, got, want)
		}
	}
}

// The populations are Golly's.
func TestLongRunsLeap(t *testing.T) {
	for body, population := range map[string]int64{gosperGun: 178_957_021, acorn: 633} {
		r := mustSolve(t, rle(t, body), Plan{Generations: 1 << 30})
		if r.Population != population || (r.State == [16]byte{}) != (body == gosperGun) {
			t.Errorf("%s: %+v", body, r)
		}
	}
}

func TestHashLifeHeedsItsLimits(t *testing.T) {
	soup := Config{Rule: Conway(), Edge: Open, Width: 1024, Height: 1024, Density: 0.35}
	flood := rle(t, "x=1,y=1,rule=B12345678/S012345678\no!")
	refused := errors.New("refused")
	stopped, stop := context.WithCancel(t.Context())
	defer stop()
	for name, c := range map[string]struct {
		config Config
		plan   Plan
		opts   sim.Options
		want   error
	}{
		"memory":     {soup, Plan{Generations: 100}, within(1 << 17), ErrNoMemory},
		"a budget":   {rle(t, acorn), Plan{Generations: 5000}, sim.Options{Reserve: func(int64) error { return refused }}, refused},
		"reach":      {rle(t, oneGlider), Plan{Generations: math.MaxInt64}, sim.Options{}, errTooMany},
		"population": {flood, Plan{Generations: 1 << 40}, sim.Options{}, errTooMany},
		"a signal":   {soup, Plan{Generations: 1 << 40}, sim.Options{Progress: func(int64, int64) { stop() }}, context.Canceled},
	} {
		ctx := t.Context()
		if c.opts.Progress != nil {
			ctx = stopped
			c.config.Width = 64
		}
		c.plan.Method = HashLife
		if _, err := Solve(ctx, c.config, c.plan, c.opts); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestSavedBoardsGoOn(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 13))
	for i := range fewerIfShort(200) {
		c, generations := randomSoup(random)
		method := []Method{Tiles, HashLife}[i%2]
		name := []string{"a.rle", "a.mc"}[i/2%2]
		if i%4 == 0 {
			c.Edge = []Edge{Open, Torus, Dead}[random.IntN(3)]
		}
		last := mustSolve(t, c, Plan{Generations: generations, Method: method}).Last
		write := last.WriteRLE
		if name == "a.mc" {
			write = last.WriteMacrocell
		}
		var file bytes.Buffer
		if err := write(&file); err != nil {
			t.Fatal(err)
		}
		p, err := Parse(t.Context(), name, file.Bytes(), 0)
		if err != nil || len(p.Warnings) > 0 || p.Generation != generations {
			t.Fatalf("case %d: %+v, %v from\n%s", i, p, err, &file)
		}
		if mustRun(t, p.Config(), 9, 1).State != mustRun(t, c, generations+9, 1).State {
			t.Fatalf("case %d: %+v does not go on from\n%s", i, c, &file)
		}
	}
}

func TestHugeBoardsGoOnFromMacrocell(t *testing.T) {
	half := mustSolve(t, rle(t, gosperGun), Plan{Generations: 1 << 29}).Last
	var file strings.Builder
	if err := half.WriteMacrocell(&file); err != nil || half.FitsRLE() || half.WriteRLE(&file) == nil {
		t.Fatal(err)
	}
	p, err := Parse(t.Context(), "a.mc", []byte(file.String()), 0)
	if err != nil {
		t.Fatal(err)
	}
	got, want := mustSolve(t, p.Config(), Plan{Generations: 1 << 29}), mustSolve(t, rle(t, gosperGun), Plan{Generations: 1 << 30})
	if figures(got).Result != figures(want).Result || got.Bounds != want.Bounds {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if _, err := Run(t.Context(), p.Config(), 1, sim.Options{}); !errors.Is(err, sim.ErrTooLarge) {
		t.Errorf("as tiles: %v", err)
	}
}

func TestCoreLeavesGlidersOut(t *testing.T) {
	for _, method := range []Method{Tiles, HashLife} {
		last := mustSolve(t, rle(t, rPentomino), Plan{Generations: 5000, Method: method}).Last
		if core, all := last.Core(), last.Bounds(); core.Size() != image.Pt(109+4, 51+4) || all.Dx() < 2000 {
			t.Errorf("%s: the core is %v of %v", method, core, all)
		}
	}
}

// HashLife has no flock, so it is the reference for tiles that take gliders off the board.
func TestGlidersFlyAsOnTheBoard(t *testing.T) {
	const shipGoingEast = "o2bo$4bo$o3bo$b4o!"
	random := rand.New(rand.NewPCG(8, 13))
	lifted := 0
	for i := range fewerIfShort(150) {
		var alive []image.Point
		for range 1 + random.IntN(5) {
			body := []string{oneGlider, oneGlider, oneGlider, shipGoingEast, rPentomino, "10o!"}[random.IntN(6)]
			at, mirror := image.Pt(random.IntN(400), random.IntN(1+i%2*400)), image.Pt(random.IntN(2)*2-1, random.IntN(2)*2-1)
			for _, cell := range mustRun(t, rle(t, body), random.Int64N(4), 1).Board.cells() {
				alive = append(alive, at.Add(image.Pt(cell.X*mirror.X, cell.Y*mirror.Y)))
			}
		}
		c := Config{Rule: Conway(), Edge: Open, Pattern: patternOfCells(alive)}
		generations := random.Int64N(6000)
		want := figures(mustSolve(t, c, Plan{Generations: generations, Method: HashLife}))
		if got := figures(mustSolve(t, c, Plan{Generations: generations, Method: Tiles})); !reflect.DeepEqual(got, want) {
			t.Fatalf("case %d, generation %d:\ngot  %+v\nwant %+v", i, generations, got, want)
		}
		if leaving, _ := mustRun(t, c, generations, 1).Board.leavers(nil); leaving != nil {
			lifted++
		}
	}
	if lifted < fewerIfShort(50) {
		t.Errorf("only %d cases had a flock", lifted)
	}
}

func TestAShipCatchesUpWithAGlider(t *testing.T) {
	for row := range 12 {
		// The ship and the glider come to the same place at about generation 800.
		c := rle(t, fmt.Sprintf("201bo$202bo$200b3o%d$o2bo$4bo$o3bo$b4o!", 192+row))
		want := figures(mustSolve(t, c, Plan{Generations: 3000, Method: HashLife}))
		if got := figures(mustSolve(t, c, Plan{Generations: 3000, Method: Tiles})); !reflect.DeepEqual(got, want) || row == 4 && got.Population == 5+9 {
			t.Errorf("row %d: got %+v, want %+v", row, got, want)
		}
	}
}

func TestMacrocellFiles(t *testing.T) {
	// Golly writes this for one cell at the origin.
	p, err := Parse(t.Context(), "", []byte("[M2]\n$$$$$$$*$\n4 0 1 0 0\n"), 0)
	if err != nil || p.bounds != image.Rect(0, 0, 1, 1) {
		t.Errorf("got %+v, %v", p, err)
	}
	row := []byte("[M2]\n#R B3/S23:T100,100\n**$**$\n")
	for level := 4; level <= 45; level++ {
		row = fmt.Appendf(row, "%d %d %[2]d 0 0\n", level, level-3)
	}
	if _, err := Parse(t.Context(), "", row, 0); !errors.Is(err, sim.ErrTooLarge) {
		t.Errorf("an endless row on a small torus: %v", err)
	}
}
