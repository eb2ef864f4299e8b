package life

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/format"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	rPentomino = "b2o$2ob$bo!"
	acorn      = "bo5b$3bo3b$2o2b3o!"
	diehard    = "6bob$2o6b$bo3b3o!"
	oneGlider  = "bo$2bo$3o!"
	gosperGun  = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
)

func rle(tb testing.TB, body string) Config {
	tb.Helper()
	p, err := Parser{}.Parse(tb.Context(), "x.rle", []byte(body))
	if err != nil {
		tb.Fatal(err)
	}
	return p.Config()
}

func mustRun(tb testing.TB, c Config, generations int64, bands int) Result {
	tb.Helper()
	r, err := Run(tb.Context(), c, generations, sim.Options{Bands: bands})
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func mustSolve(tb testing.TB, c Config, plan Plan) Result {
	tb.Helper()
	r, err := Solve(tb.Context(), c, plan, sim.Options{Bands: 1})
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

// figures are what every method must agree on.
func figures(r Result) Result {
	r.board, r.Last = nil, nil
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

func patternOfCells(cells []image.Point) *Pattern {
	p := &Pattern{file: format.Pattern{Tiles: grid.Map{}}}
	for _, cell := range cells {
		p.file.Tiles.Add(cell)
	}
	return p
}

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		body                   string
		generation, population int64
	}{{rPentomino, 1000, 156}, {rPentomino, 1103, 116}, {acorn, 5206, 633}, {acorn, 1_000_000, 633}, {diehard, 129, 2}, {diehard, 130, 0}} {
		if testing.Short() && c.generation > 10_000 {
			continue
		}
		r := mustRun(t, rle(t, c.body), c.generation, 0)
		if r.Population != c.population || r.board.tiles.Tiles() > 400 {
			t.Errorf("%s at %d: population %d in %d tiles, want %d", c.body, c.generation, r.Population, r.board.tiles.Tiles(), c.population)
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
	growing.MaxCells = 100 * grid.Area
	for _, c := range []Config{growing, {Edge: Torus, Width: 1e9, Height: 1e9}, {Edge: Dead, Width: math.MaxInt, Height: math.MaxInt}} {
		if _, err := Run(t.Context(), c, 1e9, sim.Options{}); !errors.Is(err, sim.ErrTooLarge) {
			t.Errorf("%+v: got %v", c, err)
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

// The populations are Golly's.
func TestLongRuns(t *testing.T) {
	for body, population := range map[string]int64{gosperGun: 178_957_021, acorn: 633} {
		r := mustSolve(t, rle(t, body), Plan{Generations: 1 << 30})
		if r.Population != population || (r.State == [16]byte{}) != (body == gosperGun) {
			t.Errorf("%s: %+v", body, r)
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
		p, err := Parser{}.Parse(t.Context(), name, file.Bytes())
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
	if got.Population != want.Population || got.Activity != want.Activity || got.State != want.State || got.Outcome != want.Outcome || got.Bounds != want.Bounds {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if _, err := Run(t.Context(), p.Config(), 1, sim.Options{}); !errors.Is(err, sim.ErrTooLarge) {
		t.Errorf("as tiles: %v", err)
	}
}

// Only tiles take gliders off the board, so HashLife is their reference.
func TestGlidersFlyAsOnTheBoard(t *testing.T) {
	const shipGoingEast = "o2bo$4bo$o3bo$b4o!"
	random := rand.New(rand.NewPCG(8, 13))
	for i := range fewerIfShort(150) {
		var alive []image.Point
		for range 1 + random.IntN(5) {
			body := []string{oneGlider, oneGlider, oneGlider, shipGoingEast, rPentomino, "10o!"}[random.IntN(6)]
			at, mirror := image.Pt(random.IntN(400), random.IntN(1+i%2*400)), image.Pt(random.IntN(2)*2-1, random.IntN(2)*2-1)
			for _, cell := range mustRun(t, rle(t, body), random.Int64N(4), 1).board.tiles.Cells() {
				alive = append(alive, at.Add(image.Pt(cell.X*mirror.X, cell.Y*mirror.Y)))
			}
		}
		c := Config{Rule: Conway(), Edge: Open, Pattern: patternOfCells(alive)}
		generations := random.Int64N(6000)
		want := figures(mustSolve(t, c, Plan{Generations: generations, Method: HashLife}))
		if got := figures(mustSolve(t, c, Plan{Generations: generations, Method: Tiles})); !reflect.DeepEqual(got, want) {
			t.Fatalf("case %d, generation %d:\ngot  %+v\nwant %+v", i, generations, got, want)
		}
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

func TestGrowthMustLast(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a million generations")
	}
	const eater = "2o$obo$2bo$2b2o!"
	stopped := 0
	for dx := range 16 {
		alive := mustRun(t, rle(t, gosperGun), 0, 1).board.tiles.Cells()
		for _, cell := range mustRun(t, rle(t, eater), 0, 1).board.tiles.Cells() {
			alive = append(alive, cell.Add(image.Pt(5006+dx, 5000)))
		}
		r := mustSolve(t, Config{Rule: Conway(), Edge: Open, Pattern: patternOfCells(alive)}, Plan{Generations: 1 << 20})
		if r.Outcome == Running || stopped > 0 {
			continue
		}
		stopped++
		if o := mustSolve(t, Config{Rule: Conway(), Edge: Open, Pattern: patternOfCells(alive)}, Plan{Generations: 1 << 20, Classify: true}).Object; o.Class != Stabilises {
			t.Errorf("a gun with an eater far away is %+v", o)
		}
	}
	if stopped == 0 {
		t.Error("no eater was in its place")
	}
}

func FuzzParse(f *testing.F) {
	for i, seed := range []string{"#CXRLE Pos=-1,2 Gen=3\nx=3,y=3,rule=B3/S23:T9,9\nb2o$2o!", "!Name\n.O\n\n**", "#Life 1.05\n#R 23/3:P9\n#P -1 2\n.*", "#Life 1.06\n-1 2", "[M2]\n#R B3/S23\n.*$**$\n4 1 0 0 1\n5 2 0 2 2\n"} {
		f.Add(uint8(i), []byte(seed))
	}
	f.Fuzz(func(t *testing.T, extension uint8, data []byte) {
		p, err := Parse(t.Context(), []string{"a.rle", "a.cells", "a.lif", "a"}[extension%4], data, 64*grid.Area)
		if err != nil {
			return
		}
		var population int64
		for _, cells := range p.file.Tiles {
			population += cells.Count()
		}
		if r, err := Run(t.Context(), p.Config(), 0, sim.Options{}); err == nil && p.file.Tree == nil && r.Population != population {
			t.Fatalf("the pattern has %d cells, its board %d", population, r.Population)
		}
	})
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
