package life

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKnownObjects(t *testing.T) {
	for body, want := range map[string]Object{
		"2o$2o!":                                 {Class: StillLife, Period: 1},
		"3o!":                                    {Class: Oscillator, Period: 2},
		"2bo4bo$2ob4ob2o$2bo4bo!":                {Class: Oscillator, Period: 15},
		oneGlider:                                {Class: Spaceship, Period: 4, Shift: image.Pt(1, 1)},
		"bo2bo$o$o3bo$4o!":                       {Class: Spaceship, Period: 4, Shift: image.Pt(-2, 0)},
		rPentomino:                               {Class: Stabilises, Lifespan: 1103, Spaceships: 6},
		acorn:                                    {Class: Stabilises, Lifespan: 5206, Spaceships: 13},
		diehard:                                  {Class: Stabilises, Lifespan: 130},
		"ob2o$3o$bo!":                            {Class: Stabilises, Lifespan: 148, Spaceships: 2},
		"3o2$bo$bo$bo!":                          {Class: Stabilises, Lifespan: 243},
		gosperGun:                                {Class: Grows, Period: 30, Growth: 5},
		"x=3,y=3,rule=B3/S23:T8,8\n" + oneGlider: {Class: Oscillator, Period: 32},
	} {
		if got := *mustSolve(t, rle(t, body), Plan{Generations: 6000, Classify: true}).Object; got != want {
			t.Errorf("%s: got %+v, want %+v", body, got, want)
		}
	}
	for generations, want := range map[int64]Class{1102: Unknown, 1103: Stabilises} {
		if got := mustSolve(t, rle(t, rPentomino), Plan{Generations: generations, Classify: true}).Object; got.Class != want {
			t.Errorf("within %d generations: %+v", generations, got)
		}
	}
}

// A glider that will hit a block in 4,000 generations has not escaped.
func TestNothingIsClaimedBeforeACollision(t *testing.T) {
	c := rle(t, "bo$2bo$3o998$1000b2o$1000b2o!")
	if got := mustSolve(t, c, Plan{Generations: 3000, Classify: true}).Object; got.Class != Unknown {
		t.Errorf("before: %+v", got)
	}
	if got := mustSolve(t, c, Plan{Generations: 9000, Classify: true}).Object; got.Class != Stabilises || got.Lifespan < 3980 {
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
	cases, seen := 300, map[Class]int{}
	if testing.Short() {
		cases = 100
	}
	for i := range cases {
		c := Config{Rule: Conway(), Edge: Open, Width: 2 + random.IntN(6), Height: 2 + random.IntN(5), Density: 0.5, Seed: random.Int64()}
		r := mustSolve(t, c, Plan{Generations: 600, Classify: true})
		if plain := mustRun(t, c, 600, 1); figures(r).Result != figures(Report{Result: plain}).Result {
			t.Fatalf("case %d: classifying changed %+v to %+v", i, plain, r.Result)
		}
		history := []cells{mustRun(t, c, 0, 1).Board.alive()}
		at := func(generation int64) cells {
			for int64(len(history)) <= generation {
				history = append(history, naiveStep(c, history[len(history)-1], 0))
			}
			return history[generation]
		}
		o, holds := r.Object, true
		seen[o.Class]++
		switch o.Class {
		case StillLife, Oscillator, Spaceship:
			holds = maps.Equal(at(o.Period), moved(at(0), o.Shift))
			for earlier := int64(1); earlier < o.Period; earlier++ {
				holds = holds && !maps.Equal(at(earlier), at(0))
			}
		case Stabilises:
			const window = 60 // for periods 2, 3, 4 and 15
			holds = stable(at, o.Lifespan, window) && (o.Lifespan == 0 || !stable(at, o.Lifespan-1, window))
		case Grows:
			holds = int64(len(at(600))-len(at(600-o.Period))) == o.Growth
		case Unknown:
		}
		if !holds {
			t.Errorf("case %d: %+v is not %+v", i, c, o)
		}
	}
	if seen[Stabilises] == 0 || seen[StillLife] == 0 {
		t.Errorf("the cases were %v", seen)
	}
}

func TestQuietAtAndHistoryEqualNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 13))
	cases, quietByChance := 400, 0
	if testing.Short() {
		cases = 120
	}
	for i := range cases {
		c, generations := randomConfig(random)
		every := 1 + random.Int64N(9)
		boards := []cells{mustRun(t, c, 0, 1).Board.alive()}
		var quietAt int64
		var samples []Sample
		for g := range generations + 1 {
			now, before := boards[g], boards[max(g-2, 0)]
			if quietAt == 0 && g >= 2 && maps.Equal(now, before) {
				quietAt = g
			}
			either := maps.Clone(now)
			maps.Copy(either, before)
			if g%every == 0 {
				samples = append(samples, Sample{g, int64(len(now)), int64(2*len(either) - len(now) - len(before))})
			}
			boards = append(boards, naiveStep(c, now, g))
		}
		var bounds image.Rectangle
		for cell := range boards[generations] {
			bounds = bounds.Union(image.Rect(cell.X, cell.Y, cell.X+1, cell.Y+1))
		}
		if quietAt > 0 && compile(c.Rule).chancy {
			quietByChance++
		}
		r := mustSolve(t, c, Plan{Generations: generations, Every: every})
		if r.QuietAt != quietAt || r.Bounds != bounds || !slices.Equal(r.History, samples) {
			t.Fatalf("case %d: %+v:\ngot  %d, %v, %v\nwant %d, %v, %v", i, c, r.QuietAt, r.Bounds, r.History, quietAt, bounds, samples)
		}
	}
	if quietByChance == 0 {
		t.Error("no board with chance fell quiet")
	}
}

func TestGrowthMustLast(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a million generations")
	}
	const eater = "2o$obo$2bo$2b2o!"
	stopped := 0
	for dx := range 16 {
		alive := mustRun(t, rle(t, gosperGun), 0, 1).Board.cells()
		for _, cell := range mustRun(t, rle(t, eater), 0, 1).Board.cells() {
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
