package census

import (
	"flag"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/format"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
	"github.com/puzzlebatch/batch/sim/life/internal/tile"
)

var soups = flag.Int("soups", 20, "how many soups of each rule to count in both ways")

// owners maps each live cell to the number of its part.
type owners map[image.Point]int

// around includes the cell itself.
func around(cell image.Point) (places [9]image.Point) {
	for k := range places {
		places[k] = cell.Add(image.Pt(k%3-1, k/3-1))
	}
	return places
}

func naiveStep(cells []image.Point, r rule.Rule) (next []image.Point) {
	alive, counts := map[image.Point]bool{}, map[image.Point]int{}
	for _, cell := range cells {
		alive[cell] = true
		for _, place := range around(cell) {
			counts[place]++
		}
	}
	for place, n := range counts {
		if alive[place] && r.Survival[n-1] > 0 || !alive[place] && r.Birth[n] > 0 {
			next = append(next, place)
		}
	}
	slices.SortFunc(next, grid.CompareRowMajor)
	return next
}

// naiveCensus starts with each cell as a part of its own, and joins parts until running
// them apart for a window of generations is the same as running them together.
func naiveCensus(ash []image.Point, r rule.Rule, window int) []string {
	parts := map[int][]image.Point{}
	for i, cell := range ash {
		parts[i] = []image.Point{cell}
	}
	for generation := 0; generation < window; generation++ {
		if next, ok := stepApart(parts, r); ok {
			parts = next
		} else {
			generation = -1
		}
	}
	codes := []string{}
	for _, cells := range parts {
		if len(cells) > 0 { // a spark that was left on its own has gone
			codes = append(codes, naiveName(cells, r))
		}
	}
	slices.Sort(codes)
	return codes
}

// stepApart steps each part alone. If some touch or disturb each other, it joins those instead.
func stepApart(parts map[int][]image.Point, r rule.Rule) (map[int][]image.Point, bool) {
	owner, next := owners{}, map[int][]image.Point{}
	apart := map[image.Point]int{} // how many parts give life to a place
	for part, cells := range parts {
		for _, cell := range cells {
			owner[cell] = part
		}
		next[part] = naiveStep(cells, r)
		for _, cell := range next[part] {
			apart[cell]++
		}
	}
	together := map[image.Point]bool{}
	for _, cell := range naiveStep(slices.Collect(maps.Keys(owner)), r) {
		together[cell] = true
	}
	joined := false
	joinAround := func(place image.Point) {
		first := -1
		for _, cell := range around(place) {
			switch part, alive := owner[cell]; {
			case !alive || part == first:
			case first < 0:
				first = part
			default:
				for _, moved := range parts[part] {
					owner[moved] = first
				}
				parts[first] = append(parts[first], parts[part]...)
				delete(parts, part)
				joined = true
			}
		}
	}
	for place := range together {
		joinAround(place)
	}
	if !joined {
		for place := range apart {
			if !together[place] {
				joinAround(place)
			}
		}
	}
	return next, !joined
}

func naiveName(start []image.Point, r rule.Rule) string {
	best, cells := Encode(start), start
	for period := 1; period <= 1000 && len(cells) > 0; period++ {
		cells = naiveStep(cells, r)
		if text := Encode(cells); len(text) < len(best) || len(text) == len(best) && text < best {
			best = text
		}
		switch {
		case !sameShape(cells, start):
		case cells[0] != start[0]:
			return fmt.Sprintf("xq%d_%s", period, best)
		case period > 1:
			return fmt.Sprintf("xp%d_%s", period, best)
		default:
			return fmt.Sprintf("xs%d_%s", len(cells), best)
		}
	}
	return "unsettled"
}

// ashOf runs a seeded soup until a census succeeds. It gives up on one that lasts.
func ashOf(tb testing.TB, n *Namer, r rule.Rule, seed int) (ash []image.Point, settled bool) {
	tb.Helper()
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	soup := grid.Map{}
	for i := range 256 {
		if random.IntN(2) == 0 {
			soup.Add(image.Pt(i%16, i/16))
		}
	}
	engine := sim.NewEngine(tb.Context(), sim.Options{Bands: 1})
	defer engine.Close()
	b, err := tile.New(engine, tile.Config{Rule: r, Edge: rule.Open, MaxCells: sim.DefaultMaxCells}.WithPattern(soup))
	for err == nil && b.Generation < 20_000 && b.Population() < 5000 {
		err = b.Step(engine)
		if b.Generation%301 == 0 && count(n, b.Cells()) != nil {
			return b.Cells(), true
		}
	}
	if err != nil {
		tb.Fatal(err)
	}
	return nil, false
}

func TestSoupsAgainstANaiveCensus(t *testing.T) {
	for _, notation := range []string{"B3/S23", "B36/S23", "B3678/S34678", "B36/S125", "B368/S245", "B3/S12"} {
		t.Run(notation, func(t *testing.T) {
			u, err := format.ParseUniverse(notation)
			if err != nil {
				t.Fatal(err)
			}
			n := NewNamer(u.Rule)
			unsettled := 0
			for seed := range *soups {
				ash, settled := ashOf(t, n, u.Rule, seed)
				if !settled {
					unsettled++
					continue
				}
				if got, want := count(n, ash), naiveCensus(ash, u.Rule, 32); !slices.Equal(got, want) {
					t.Errorf("soup %d:\n got %v\nwant %v", seed, got, want)
				}
			}
			t.Logf("%d of %d soups did not settle", unsettled, *soups)
			if unsettled > *soups/10 {
				t.Error("too many")
			}
		})
	}
}

// BenchmarkCount meets each ash only once, as a search does, with -soups 10000 -benchtime 10000x.
func BenchmarkCount(b *testing.B) {
	n := NewNamer(rule.Conway())
	ashes := make([][]image.Point, *soups)
	for seed := range ashes {
		ashes[seed], _ = ashOf(b, n, rule.Conway(), seed)
	}
	n = NewNamer(rule.Conway())
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		n.Count(ashes[i%len(ashes)], func(string) {})
	}
}
