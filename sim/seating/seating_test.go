package seating

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"go.uber.org/goleak"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/internal/naive"
	"github.com/puzzlebatch/batch/sim/internal/simdtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// onEachPath runs test on each assembly path that this processor runs, and with the portable kernels.
func onEachPath(test func(path string)) { simdtest.WithTwin(&kernels, portable, test) }

func solve(tb testing.TB, grid []byte, bands int) Solution {
	tb.Helper()
	g, err := Parse(grid)
	if err != nil {
		tb.Fatal(err)
	}
	s, err := Solve(tb.Context(), g, sim.Options{Bands: bands})
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func reference(grid []byte, part Part) Result {
	settled, iterations, occupied := naive.Seating(grid, int(part))
	if settled {
		return Result{Settled, iterations, occupied}
	}
	return Result{Oscillates, iterations, occupied}
}

func randomGrid(random *rand.Rand, width, height int, floorShare, takenShare float64) (grid []byte) {
	for range height {
		for range width {
			switch {
			case random.Float64() < floorShare:
				grid = append(grid, floor)
			case random.Float64() < takenShare:
				grid = append(grid, occupied)
			default:
				grid = append(grid, empty)
			}
		}
		grid = append(grid, '\n')
	}
	return grid
}

func TestOctagonOscillates(t *testing.T) {
	want := Solution{Result{Oscillates, 2, [2]int{0, 12}}, Result{Settled, 3, [2]int{8, 8}}}
	for bands := range 3 {
		if got := solve(t, []byte(".LL.\nLLLL\nLLLL\n.LL.\n"), bands); got != want {
			t.Errorf("%d bands: got %v, want %v", bands, got, want)
		}
	}
}

func TestEqualsNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 2020))
	side := func() int {
		switch random.IntN(8) {
		case 0:
			return 1 + random.IntN(300)
		case 1, 2:
			return 64*(1+random.IntN(4)) + random.IntN(3) - 1
		case 3, 4:
			return 1 + random.IntN(5)
		}
		return 1 + random.IntN(64)
	}
	cases := 150
	if testing.Short() {
		cases = 30
	}
	for i := range cases {
		width, height := side(), side()
		if i == 0 && !testing.Short() {
			width, height = 300, 300
		}
		floorShare := []float64{0, 0.03, 0.15, 0.15, 0.8, 0.93, 0.99, 1, random.Float64()}[random.IntN(9)]
		takenShare := []float64{0, 0, 0, 0.002, 1, random.Float64()}[random.IntN(6)]
		grid := randomGrid(random, width, height, floorShare, takenShare)
		want := Solution{reference(grid, Part1), reference(grid, Part2)}
		onEachPath(func(path string) {
			for _, bands := range []int{1, 2 + i%8} {
				if got := solve(t, grid, bands); got != want {
					t.Fatalf("case %d, %s, %d×%d, %d bands: got %v, want %v", i, path, width, height, bands, got, want)
				}
			}
		})
	}
}

// A full room peels from its corners. Aisles carry a change from there to rows that no round has touched.
func TestAislesEqualNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(2020, 11))
	cases := 400
	if testing.Short() {
		cases = 40
	}
	for i := range cases {
		width, height := 8+random.IntN(24), 8+random.IntN(40)
		grid := randomGrid(random, width, height, 0.01, 0)
		for range random.IntN(6) {
			x, y, slant := random.IntN(width), random.IntN(height), random.IntN(3)-1
			for length := random.IntN(height); length > 0 && y < height && x >= 0 && x < width; length-- {
				grid[y*(width+1)+x] = floor
				x, y = x+slant, y+1
			}
		}
		want := reference(grid, Part2)
		onEachPath(func(path string) {
			if got := solve(t, grid, 1).Part2; got != want {
				t.Fatalf("case %d, %s: got %v, want %v, for\n%s", i, path, got, want, grid)
			}
		})
	}
}

// A move sideways must not join the ends of a row that fills its words, and sight must reach from one end to the other.
func TestWidestRowsEqualNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for i := range 48 {
		width, height, wall := maxFoldWidth-i%3, 5+random.IntN(8), 1+random.IntN(3)
		grid := randomGrid(random, width, height, 0.05, 0)
		for row := range bytes.Lines(grid) {
			if random.IntN(2) == 0 {
				copy(row[wall:], bytes.Repeat([]byte{floor}, width-2*wall))
			}
		}
		want := Solution{reference(grid, Part1), reference(grid, Part2)}
		onEachPath(func(path string) {
			if got := solve(t, grid, 1); got != want {
				t.Fatalf("%s: got %v, want %v, for\n%s", path, got, want, grid)
			}
		})
	}
}

func TestSmallGridsAllocateNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("under the race detector a sync.Pool drops what it holds")
	}
	grid := generated(t, 1)[0]
	var g Grid
	onEachPath(func(path string) {
		allocations := testing.AllocsPerRun(50, func() {
			if err := g.Parse(t.Context(), grid); err != nil {
				t.Fatal(err)
			}
			if _, err := Solve(t.Context(), &g, sim.Options{}); err != nil {
				t.Fatal(err)
			}
		})
		if allocations != 0 {
			t.Errorf("%s: %v allocations", path, allocations)
		}
	})
}

func TestCancel(t *testing.T) {
	g, err := Parse(randomGrid(rand.New(rand.NewPCG(1, 1)), 500, 500, 0.15, 0))
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = Solve(ctx, g, sim.Options{Bands: 3, Progress: func(int64, int64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}

func generated(tb testing.TB, n int) (grids [][]byte) {
	tb.Helper()
	for i := range n {
		grid, err := Generate(tb.Context(), rand.New(rand.NewPCG(1, uint64(i))), Recipe{})
		if err != nil {
			tb.Fatal(err)
		}
		grids = append(grids, grid)
	}
	return grids
}

func TestGeneratedGridsSettle(t *testing.T) {
	if testing.Short() {
		t.Skip("the reference is slow at this size")
	}
	grids := generated(t, 5)
	for _, r := range []Recipe{{Width: 1, Height: 1}, {Width: 7}, {Width: 150, Height: 140}} {
		grid, err := Generate(t.Context(), rand.New(rand.NewPCG(2, 2)), r)
		if err != nil || bytes.IndexByte(grid, '\n') != r.Width {
			t.Fatalf("%+v: wrong width, or %v", r, err)
		}
		grids = append(grids, grid)
	}
	for _, grid := range grids {
		if reference(grid, Part1).Outcome != Settled || reference(grid, Part2).Outcome != Settled {
			t.Errorf("does not settle:\n%s", grid)
		}
	}
}

func BenchmarkRealSize(b *testing.B) {
	grids := generated(b, 64)
	onEachPath(func(path string) {
		b.Run(path, func(b *testing.B) {
			var g Grid
			for i := 0; b.Loop(); i++ {
				if err := g.Parse(b.Context(), grids[i%len(grids)]); err != nil {
					b.Fatal(err)
				}
				peel(&g)
			}
		})
	})
}

func BenchmarkLarge(b *testing.B) {
	for _, side := range []int{1000, 4000} {
		grid := randomGrid(rand.New(rand.NewPCG(1, 1)), side, side, 0.15, 0)
		onEachPath(func(path string) {
			for bands := 1; bands <= 2; bands++ {
				b.Run(fmt.Sprintf("side=%d/path=%s/bands=%d", side, path, bands), func(b *testing.B) {
					for b.Loop() {
						solve(b, grid, bands)
					}
				})
			}
		})
	}
}
