package seating

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/internal/simdtest"
)

// These tests hold the kernels in use to their twins, in buffers with canary bytes around them.

func randomRoom(t *testing.T, random *rand.Rand, width, height int, takenShare float64) *Grid {
	t.Helper()
	floorShare := []float64{0.02, 0.15, 0.6, 0.9, 0.98}[random.IntN(5)]
	g, err := Parse(randomGrid(random, width, height, floorShare, takenShare))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestScanEqualsItsTwin(t *testing.T) {
	simdtest.Run(t, func() {
		random := rand.New(rand.NewPCG(1, 1))
		for width := 1; width <= 200; width++ {
			for damage := range 3 {
				height := 1 + random.IntN(9)
				text := simdtest.Slice(t, randomGrid(random, width, height, 0.3, 0.3)[:(width+1)*height-1])
				for range damage {
					text[random.IntN(len(text))] = "\nL\x00\xcc"[random.IntN(4)]
				}
				want := make([]uint64, wordsFor(width)*height)
				got := simdtest.Slice(t, slices.Repeat([]uint64{random.Uint64()}, len(want)))
				gotOK, wantOK := kernels.scan(got, text, width, height, empty, occupied), scan(want, text, width, height, empty, occupied)
				if gotOK != wantOK || wantOK && !slices.Equal(got, want) {
					t.Fatalf("%q: got %v, %x; want %v, %x", text, gotOK, got, wantOK, want)
				}
			}
		}
	})
}

// The kernels may order a row's words as they like, so each row is compared by its counts.
func TestPeelingEqualsItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	scratch := new(foldScratch)
	for width := 1; width <= maxFoldWidth; width++ {
		g := randomRoom(t, random, width, 1+random.IntN(40), 0)
		for _, part := range []Part{Part1, Part2} {
			var results []Result
			var counts [][][2]int
			onEachPath(func(string) {
				loaded := scratch.rows[:(g.Height+1)/2]
				beyond := scratch.rows[len(loaded)]
				scratch.load(g)
				if scratch.rows[len(loaded)] != beyond {
					t.Fatalf("%d×%d: loading wrote beyond the last row", g.Width, g.Height)
				}
				withGuard := simdtest.Slice(t, loaded[:len(loaded)+1])
				rows := withGuard[:len(loaded)]
				results = append(results, peelPart(rows, part))
				var byRow [][2]int
				for y := range rows {
					byRow = append(byRow, [2]int{rows[y].occupied.count(), rows[y].active.count()})
				}
				counts = append(counts, byRow)
			})
			if len(slices.Compact(slices.Clone(results))) > 1 || len(slices.CompactFunc(slices.Clone(counts), slices.Equal)) > 1 {
				t.Fatalf("part %d: %v, with rows %v, for\n%s", part, results, counts, g.Text)
			}
		}
	}
}

func TestTilesEqualTheirTwins(t *testing.T) {
	simdtest.Run(t, func() {
		random := rand.New(rand.NewPCG(3, 3))
		engine := sim.NewEngine(t.Context(), sim.Options{Bands: 1})
		defer engine.Close()
		for i := range 60 {
			part := Part(1 + i%2)
			b, err := NewBoard(engine, randomRoom(t, random, 1+random.IntN(70), 1+random.IntN(70), random.Float64()), part)
			if err != nil {
				t.Fatal(err)
			}
			twin := &Board{seats: b.seats, now: b.now, next: b.next, stride: b.stride, fourCrowds: b.fourCrowds}
			b.seats, b.now, b.next = simdtest.Slice(t, b.seats), simdtest.Slice(t, b.now), simdtest.Slice(t, b.next)
			for y := 0; y < b.grid.Height; y += tileSide {
				for x := 0; x < b.grid.Width; x += tileSide {
					at := b.word(x, y)
					var wantOpen rayMasks
					open := simdtest.Value(t, wantOpen)
					depth, wantDepth := kernels.surveyTile(b, at, open), surveyTile(twin, at, &wantOpen)
					if depth != wantDepth || *open != wantOpen {
						t.Fatalf("case %d at %d, %d: surveyed %d, %x; want %d, %x", i, x, y, depth, *open, wantDepth, wantOpen)
					}
					if part == Part1 {
						depth, open = 1, &noRays
					}
					got, want := kernels.stepTile(b, at, depth, open), stepTile(twin, at, depth, open)
					if got != want || !slices.Equal(b.next, twin.next) {
						t.Fatalf("case %d at %d, %d: the tile differs, or its change: got %x, want %x", i, x, y, got, want)
					}
				}
			}
		}
	})
}
