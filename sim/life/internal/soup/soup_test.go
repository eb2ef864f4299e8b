package soup

import (
	"context"
	"flag"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/internal/simdtest"
	"github.com/puzzlebatch/batch/sim/life/internal/census"
	"github.com/puzzlebatch/batch/sim/life/internal/format"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

var slowSoups = flag.Int64("soups", 60, "how many plain soups of Conway's rule to compare with the slow census")

func ruleOf(t *testing.T, notation string) rule.Rule {
	t.Helper()
	u, err := format.ParseUniverse(notation)
	if err != nil {
		t.Fatal(err)
	}
	return u.Rule
}

func workerFor(r rule.Rule, symmetry string) *worker {
	recipe := Recipe{Symmetry: symmetry, Width: 16, Height: 16, Density: 0.5, Seed: 7}
	return newWorker(&Search{Recipe: recipe, Rule: r}, context.Background().Err)
}

// slowStep counts each cell's neighbours in a map.
func slowStep(cells []image.Point, r *rule.Rule) (next []image.Point) {
	const alive = 16
	counts := make(map[[2]int32]uint8, 5*len(cells))
	for _, cell := range cells {
		for k := range 9 {
			counts[[2]int32{int32(cell.X + k%3 - 1), int32(cell.Y + k/3 - 1)}]++
		}
		counts[[2]int32{int32(cell.X), int32(cell.Y)}] += alive - 1
	}
	for at, n := range counts {
		if n < alive && r.Birth[n] > 0 || n >= alive && r.Survival[n-alive] > 0 {
			next = append(next, image.Pt(int(at[0]), int(at[1])))
		}
	}
	return next
}

// compareWithSlow runs on past the generation at which the search stopped, so a stop that is too early shows.
func compareWithSlow(t *testing.T, w *worker, soups int64) {
	t.Helper()
	namer := census.NewNamer(w.search.Rule)
	for soup := range soups {
		settledBy, err := w.count(soup)
		if err != nil {
			t.Fatalf("soup %d: %v", soup, err)
		}
		cells := w.search.Recipe.Append(nil, soup)
		for range settledBy + 61 {
			cells = slowStep(cells, &w.search.Rule)
		}
		got, want := map[string]int{}, map[string]int{}
		for _, code := range w.codes {
			got[code]++
		}
		if !namer.Count(cells, func(code string) { want[code]++ }) || !maps.Equal(got, want) {
			t.Errorf("soup %d left %v, want %v", soup, got, want)
		}
	}
}

func TestCensusEqualsSlowOne(t *testing.T) {
	for _, notation := range []string{"B3/S23", "B36/S23", "B36/S125"} {
		for _, symmetry := range append(slices.Collect(maps.Keys(motions)), "C1") {
			t.Run(notation+" "+symmetry, func(t *testing.T) {
				t.Parallel()
				soups := int64(10)
				if notation == "B3/S23" && symmetry == "C1" {
					soups = *slowSoups
				}
				if testing.Short() {
					soups /= 10
				}
				compareWithSlow(t, workerFor(ruleOf(t, notation), symmetry), soups)
			})
		}
	}
}

// The general engine and the board must agree on every cell, whatever gliders were lifted and landed on the way.
func TestBoardEqualsGeneralEngine(t *testing.T) {
	engine := sim.NewEngine(t.Context(), sim.Options{Bands: 1})
	defer engine.Close()
	soups := int64(300)
	if testing.Short() {
		soups = 30
	}
	for _, notation := range []string{"B3/S23", "B38/S238"} {
		w := workerFor(ruleOf(t, notation), "C1")
		lifted := 0
		for soup := range soups {
			start := w.search.Recipe.Append(nil, soup)
			w.board.start(start)
			for fits := true; fits && w.board.generation < 3000; {
				fits = w.board.step()
			}
			lifted += len(w.board.gliders)
			got := w.board.appendCells(nil)
			slices.SortFunc(got, grid.CompareRowMajor)

			plane, err := newPlane(engine, w.search.Rule, start)
			for err == nil && plane.Generation < w.board.generation {
				err = plane.Step(engine)
			}
			if err != nil {
				t.Fatal(err)
			}
			if !slices.EqualFunc(got, plane.Cells(), func(a, b image.Point) bool { return a == b.Add(origin) }) {
				t.Errorf("%s, soup %d: the cells differ in generation %d", notation, soup, w.board.generation)
			}
		}
		if lifted == 0 {
			t.Errorf("%s: no glider was lifted", notation)
		}
	}
}

func TestSoupThatOutgrowsTheBoardGoesOn(t *testing.T) {
	w := workerFor(rule.Conway(), "C1")
	ship, err := census.Decode("xq4_6frc")
	if err != nil {
		t.Fatal(err)
	}
	acorn := []image.Point{{1, 100}, {3, 101}, {0, 102}, {1, 102}, {4, 102}, {5, 102}, {6, 102}}
	w.cells = slices.Concat(ship, acorn)
	settledBy, err := w.settle()
	if err != nil || settledBy < 5206 || w.board.generation >= 5206 || !slices.Contains(w.codes, "xq4_6frc") {
		t.Errorf("left the board in generation %d, and settled by %d as %v, with error %v", w.board.generation, settledBy, w.codes, err)
	}
}

func TestKernelEqualsItsTwin(t *testing.T) {
	simdtest.Run(t, func() {
		random := rand.New(rand.NewPCG(1, 2))
		now, got, want := simdtest.Value(t, plane{}), simdtest.Value(t, plane{}), new(plane)
		var tiles []uint16
		for tile := range boardSide * 8 {
			for i := range now {
				for band := range tileBands {
					if random.IntN(1+tile%7) == 0 {
						now[i].of(tile)[band] = random.Uint32() & tileMask >> (tile % 5 * stride) & tileMask
					}
				}
			}
			if y := tile % boardSide; tile > boardSide && 0 < y && y < boardSide-1 {
				tiles = append(tiles, uint16(tile))
			}
		}
		for _, notation := range []string{"B3/S23", "B36/S23", "B1357/S02468", "B45678/S1", "B/S"} {
			p := compile(ruleOf(t, notation))
			wantOutcomes := make([]outcome, len(tiles))
			gotOutcomes := simdtest.Slice(t, wantOutcomes)
			stepTiles(now, got, tiles, gotOutcomes, p)
			stepTilesInGo(now, want, tiles, wantOutcomes, p)
			if *got != *want || !slices.Equal(gotOutcomes, wantOutcomes) {
				t.Errorf("%s: the kernel differs from its twin", notation)
			}
		}
	})
}

func TestOnlyWhatGrowsForEverNeverSettles(t *testing.T) {
	w := workerFor(ruleOf(t, "B36/S23"), "C1")
	for rows, want := range map[string]bool{
		"..### .#..# #...# #..#. ###..": true,  // the replicator
		".#. ..# ###":                   false, // a glider
		".## ##. .#.":                   false, // the R-pentomino, which has yet to settle
	} {
		cells := grid.Map{}
		for y, row := range strings.Fields(rows) {
			for x, cell := range row {
				if cell == '#' {
					cells.Add(image.Pt(x, y))
				}
			}
		}
		if got := w.neverSettles(cells.InOrder, 0); got != want {
			t.Errorf("%s: got %t", rows, got)
		}
	}
}
