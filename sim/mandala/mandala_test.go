package mandala

import (
	"cmp"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/internal/naive"
)

func run(t *testing.T, c Config, generations int64, bands int) (Board, Result) {
	t.Helper()
	engine := sim.NewEngine(t.Context(), sim.Options{Bands: bands})
	defer engine.Close()
	b, err := New(engine, c)
	if err == nil {
		err = sim.Advance(engine, b, generations)
	}
	if err != nil {
		t.Fatal(err)
	}
	r, err := b.Result(engine)
	if err != nil {
		t.Fatal(err)
	}
	return b, r
}

func reference(c Config, generations int64) [][]naive.Tint {
	board := make([][]naive.Tint, c.Height)
	for y := range board {
		for range c.Width {
			board[y] = append(board[y], naive.Tint{Value: [3]int{128 * c.Scale, 128 * c.Scale, 128 * c.Scale}})
		}
	}
	for generation := range generations {
		for _, click := range c.Clicks {
			for k, value := range click.Color {
				if click.Generation == generation {
					board[click.At.Y][click.At.X].Value[k] = int(value) * c.Scale
				}
			}
		}
		board = naive.Mandala(board, byte(c.Method), int(c.Threshold), c.Scale)
	}
	return board
}

// Some boards are crowded with extreme colours, which make the greatest differences.
func TestEqualsNaive(t *testing.T) {
	fastNarrow, fastWide := narrow, wide
	defer func() { narrow, wide = fastNarrow, fastWide }()
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 150 {
		c := Config{
			Width: 1 + random.IntN(70), Height: 1 + random.IntN(8), Method: A + Method(i%3),
			Threshold: uint8(random.IntN(8)), Scale: []int{1, 10, maxNarrowScale, maxNarrowScale + 1, MaxScale}[i%5],
		}
		clicks, generations := 4, random.Int64N(100)
		if i%2 == 0 {
			clicks, generations, c.Threshold = 30*c.Width*c.Height, 6, uint8(255-random.IntN(16)*random.IntN(16))
		}
		for range clicks {
			click := Click{At: image.Pt(random.IntN(c.Width), random.IntN(c.Height)), Generation: random.Int64N(6)}
			for k := range click.Color {
				if click.Color[k] = uint8(random.Uint32()); clicks > 4 {
					click.Color[k] = [...]uint8{0, 0, 0, 0, 255}[random.IntN(5)] ^ [...]uint8{0, 0, 255}[(k+i/2)%3]
				}
			}
			c.Clicks = append(c.Clicks, click)
		}
		want := reference(c, generations)
		results := map[Result]bool{}
		for _, isFast := range []bool{true, false} {
			if narrow, wide = fastNarrow, fastWide; !isFast {
				narrow, wide = portable[int16](), portable[int32]()
			}
			b, r := run(t, c, generations, 1+random.IntN(9))
			if results[r] = true; len(results) > 1 || !equals[int16](b, want) && !equals[int32](b, want) {
				t.Fatalf("board %d differs after %d generations; assembly: %t", i, generations, isFast)
			}
		}
	}
}

func equals[T value](got Board, want [][]naive.Tint) bool {
	b, same := got.(*board[T])
	for row := 0; same && row < components*b.Height; row++ {
		for x, value := range b.now().Cells(row) {
			cell, k := want[row/components][x], row%components
			same = same && int(value) == cell.Value[k] && int(b.deltas.Cells(row)[x]) == cell.Delta[k]
		}
	}
	return same
}

func TestOneClickStaysSymmetricAndTwoDoNot(t *testing.T) {
	orange := [3]uint8{255, 64, 0}
	for _, c := range []Config{{Method: A, Threshold: 2, Scale: 1}, {Method: B, Threshold: 4, Scale: 10}, {Method: C, Threshold: 10, Scale: 1}} {
		c.Width, c.Height, c.Clicks = 95, 95, []Click{{At: image.Pt(47, 47), Color: orange}}
		if _, r := run(t, c, 600, 0); !r.Symmetric || r.Mean == [3]float64{128, 128, 128} {
			t.Errorf("method %c, one click: %+v", c.Method, r)
		}
		c.Clicks = append(c.Clicks, Click{At: image.Pt(20, 31), Generation: 5, Color: orange})
		if _, r := run(t, c, 600, 0); r.Symmetric {
			t.Errorf("method %c: symmetric after two clicks", c.Method)
		}
	}
}

func TestOneClickAnywhereIsSymmetric(t *testing.T) {
	engine := sim.NewEngine(t.Context(), sim.Options{})
	defer engine.Close()
	for _, clicks := range [][]Click{{{At: image.Pt(10, 10)}}, {{At: image.Pt(1, 17)}}, {{At: image.Pt(1, 17)}, {At: image.Pt(4, 2)}}} {
		b, err := New(engine, Config{Width: 20, Height: 20, Method: B, Threshold: 1, Scale: 10, Clicks: clicks})
		if err == nil {
			err = sim.Advance(engine, b, 50)
		}
		if r, _ := b.Result(engine); err != nil || r.Symmetric != (len(clicks) == 1) {
			t.Errorf("%v: got %v, %v", clicks, r.Symmetric, err)
		}
	}
}

func TestABoardThatIsNotSquareNeedsOnlyItsMirrorImages(t *testing.T) {
	middle := Click{At: image.Pt(15, 9)}
	for _, c := range []struct {
		clicks []Click
		want   bool
	}{
		{[]Click{middle}, true},
		{[]Click{{At: image.Pt(28, 2)}}, true},
		{[]Click{middle, {At: image.Pt(15, 4), Color: [3]uint8{255}}}, false},
		{[]Click{middle, {At: image.Pt(4, 9), Color: [3]uint8{255}}}, false},
	} {
		if _, r := run(t, Config{Width: 31, Height: 19, Method: B, Threshold: 1, Scale: 10, Clicks: c.clicks}, 50, 0); r.Symmetric != c.want {
			t.Errorf("%v: got %v", c.clicks, r.Symmetric)
		}
	}
}

func TestLeapsEqualSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 12 {
		c := Config{Width: 1000 + random.IntN(5000), Height: 1 + random.IntN(40), Method: A + Method(i%3), Scale: []int{1, MaxScale}[i%2]}
		c.Changes = []Change{{Generation: random.Int64N(30), Method: B, Threshold: 1}}
		for k := range 9 {
			c.Clicks = append(c.Clicks, Click{image.Pt(random.IntN(20), random.IntN(c.Height)), int64(k / 8 * i), [3]uint8{255, 9}})
		}
		_, got := run(t, c, 30, 1+random.IntN(4))
		engine := sim.NewEngine(t.Context(), sim.Options{Bands: 1})
		b, err := New(engine, c)
		for range 30 {
			err = cmp.Or(err, b.Step(engine))
		}
		if want, _ := b.Result(engine); err != nil || got != want {
			t.Errorf("%+v: got %v, want %v, %v", c, got, want, err)
		}
		engine.Close()
	}
}
