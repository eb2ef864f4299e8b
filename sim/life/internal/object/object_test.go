package object_test

import (
	"bytes"
	"image"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
	"github.com/puzzlebatch/batch/sim/life/internal/format"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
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

const (
	rPentomino = "b2o$2ob$bo!"
	acorn      = "bo5b$3bo3b$2o2b3o!"
	diehard    = "6bob$2o6b$bo3b3o!"
	oneGlider  = "bo$2bo$3o!"
	gosperGun  = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
)

func rle(tb testing.TB, body string) life.Config {
	tb.Helper()
	p, err := life.Parse(tb.Context(), "x.rle", []byte(body), 0)
	if err != nil {
		tb.Fatal(err)
	}
	return p.Config()
}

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

// figures are what every method must agree on.
func figures(r life.Result) life.Result {
	return life.Result{
		Population: r.Population, Activity: r.Activity, Outcome: r.Outcome, Period: r.Period, SettledAt: r.SettledAt, State: r.State,
	}
}

// naiveStep is B3/S23 on a set of cells.
func naiveStep(alive cells) cells {
	inSquare := map[image.Point]int{}
	for cell := range alive {
		for k := range 9 {
			inSquare[cell.Add(image.Pt(k/3-1, k%3-1))]++
		}
	}
	next := cells{}
	for cell, n := range inSquare {
		if n == 3 || n == 4 && alive[cell] {
			next[cell] = true
		}
	}
	return next
}

func TestKnownObjects(t *testing.T) {
	for body, want := range map[string]life.Object{
		"2o$2o!":                                 {Class: life.StillLife, Period: 1},
		"3o!":                                    {Class: life.Oscillator, Period: 2},
		"2bo4bo$2ob4ob2o$2bo4bo!":                {Class: life.Oscillator, Period: 15},
		oneGlider:                                {Class: life.Spaceship, Period: 4, Shift: image.Pt(1, 1)},
		"bo2bo$o$o3bo$4o!":                       {Class: life.Spaceship, Period: 4, Shift: image.Pt(-2, 0)},
		rPentomino:                               {Class: life.Stabilises, Lifespan: 1103, Spaceships: 6},
		acorn:                                    {Class: life.Stabilises, Lifespan: 5206, Spaceships: 13},
		diehard:                                  {Class: life.Stabilises, Lifespan: 130},
		"ob2o$3o$bo!":                            {Class: life.Stabilises, Lifespan: 148, Spaceships: 2},
		"3o2$bo$bo$bo!":                          {Class: life.Stabilises, Lifespan: 243},
		gosperGun:                                {Class: life.Grows, Period: 30, Growth: 5},
		"x=3,y=3,rule=B3/S23:T8,8\n" + oneGlider: {Class: life.Oscillator, Period: 32},
	} {
		if got := *mustSolve(t, rle(t, body), life.Plan{Generations: 6000, Classify: true}).Object; got != want {
			t.Errorf("%s: got %+v, want %+v", body, got, want)
		}
	}
	for generations, want := range map[int64]life.Class{1102: life.Unknown, 1103: life.Stabilises} {
		if got := mustSolve(t, rle(t, rPentomino), life.Plan{Generations: generations, Classify: true}).Object; got.Class != want {
			t.Errorf("within %d generations: %+v", generations, got)
		}
	}
}

// A glider that will hit a block in 4,000 generations has not escaped.
func TestNothingIsClaimedBeforeACollision(t *testing.T) {
	c := rle(t, "bo$2bo$3o998$1000b2o$1000b2o!")
	if got := mustSolve(t, c, life.Plan{Generations: 3000, Classify: true}).Object; got.Class != life.Unknown {
		t.Errorf("before: %+v", got)
	}
	if got := mustSolve(t, c, life.Plan{Generations: 9000, Classify: true}).Object; got.Class != life.Stabilises || got.Lifespan < 3980 {
		t.Errorf("after: %+v", got)
	}
}

func moved(alive cells, by image.Point) cells {
	result := cells{}
	for cell := range alive {
		result[cell.Add(by)] = true
	}
	return result
}

// stable says whether every cell of a generation is there again, in its place or
// moved as a glider or an orthogonal ship does, each time that window has passed.
func stable(at func(int64) cells, generation, window int64) bool {
	now, later, latest := at(generation), at(generation+window), at(generation+2*window)
	if len(now) != len(later) || len(now) != len(latest) {
		return false
	}
	q := int(window / 4)
	shifts := []image.Point{{}, {q, q}, {q, -q}, {-q, q}, {-q, -q}, {2 * q, 0}, {-2 * q, 0}, {0, 2 * q}, {0, -2 * q}}
	for cell := range now {
		if !slices.ContainsFunc(shifts, func(s image.Point) bool { return later[cell.Add(s)] && latest[cell.Add(s.Mul(2))] }) {
			return false
		}
	}
	return true
}

func TestClaimsHoldAgainstNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 13))
	cases, seen := 300, map[life.Class]int{}
	if testing.Short() {
		cases = 100
	}
	for i := range cases {
		c := life.Config{Rule: life.Conway(), Edge: life.Open, Width: 2 + random.IntN(6), Height: 2 + random.IntN(5), Density: 0.5, Seed: random.Int64()}
		r := mustSolve(t, c, life.Plan{Generations: 600, Classify: true})
		if plain := mustRun(t, c, 600, 1); !reflect.DeepEqual(figures(r), figures(plain)) {
			t.Fatalf("case %d: classifying changed %+v to %+v", i, plain, r)
		}
		history := []cells{liveCells(t, mustRun(t, c, 0, 1).Last.(*life.Board))}
		at := func(generation int64) cells {
			for int64(len(history)) <= generation {
				history = append(history, naiveStep(history[len(history)-1]))
			}
			return history[generation]
		}
		o, holds := r.Object, true
		seen[o.Class]++
		switch o.Class {
		case life.StillLife, life.Oscillator, life.Spaceship:
			holds = maps.Equal(at(o.Period), moved(at(0), o.Shift))
			for earlier := int64(1); earlier < o.Period; earlier++ {
				holds = holds && !maps.Equal(at(earlier), at(0))
			}
		case life.Stabilises:
			const window = 60 // for periods 2, 3, 4 and 15
			holds = stable(at, o.Lifespan, window) && (o.Lifespan == 0 || !stable(at, o.Lifespan-1, window))
		case life.Grows:
			holds = int64(len(at(600))-len(at(600-o.Period))) == o.Growth
		case life.Unknown:
		}
		if !holds {
			t.Errorf("case %d: %+v is not %+v", i, c, o)
		}
	}
	if seen[life.Stabilises] == 0 || seen[life.StillLife] == 0 {
		t.Errorf("the cases were %v", seen)
	}
}

func TestCoreLeavesGlidersOut(t *testing.T) {
	for _, method := range []life.Method{life.Tiles, life.HashLife} {
		last := mustSolve(t, rle(t, rPentomino), life.Plan{Generations: 5000, Method: method}).Last
		if core, all := last.Core(), last.Bounds(); core.Size() != image.Pt(109+4, 51+4) || all.Dx() < 2000 {
			t.Errorf("%s: the core is %v of %v", method, core, all)
		}
	}
}
