package seating

import (
	"bytes"
	"context"
	"math/rand/v2"

	"github.com/puzzlebatch/batch/sim"
)

// A Recipe says what kind of grid to generate.
type Recipe struct {
	Width, Height int  // 0 picks one from 90 to 99, as real inputs have
	Any           bool // keep the first draw, even if it oscillates
}

// Generate makes a grid with aisles like those of real inputs, which settles in
// both parts. At the real size, its floor and iterations are in the real range too.
func Generate(ctx context.Context, random *rand.Rand, r Recipe) ([]byte, error) {
	realSize := r.Width == 0 && r.Height == 0
	for _, side := range []*int{&r.Width, &r.Height} {
		if *side == 0 {
			*side = 90 + random.IntN(10)
		}
	}
	if err := sim.CheckSize(r.Width, r.Height, sim.DefaultMaxCells); err != nil {
		return nil, err
	}
	var g Grid
	for ctx.Err() == nil {
		data := draw(random, r.Width, r.Height)
		if _, err := g.load(data[:len(data)-1]); err != nil {
			return nil, err
		}
		switch {
		case g.Seats == 0: // would not be recognised as seating
		case r.Any, realSize && realistic(&g):
			return data, nil
		case !realSize:
			return data, calm(ctx, random, &g)
		}
	}
	return nil, ctx.Err()
}

func draw(random *rand.Rand, width, height int) []byte {
	aisles := func(n int) []bool {
		is := make([]bool, n)
		for i := 4 + random.IntN(6); i < n; i += 5 + random.IntN(6) {
			is[i] = true
		}
		return is
	}
	columns := aisles(width)
	data := make([]byte, 0, (width+1)*height)
	for _, aisleRow := range aisles(height) {
		for _, aisleColumn := range columns {
			floorPercent := 3
			if aisleRow || aisleColumn {
				floorPercent = 67
			}
			cell := byte(empty)
			if random.IntN(100) < floorPercent {
				cell = floor
			}
			data = append(data, cell)
		}
		data = append(data, '\n')
	}
	return data
}

// realistic holds g to the ranges seen in 46 real inputs.
func realistic(g *Grid) bool {
	within := func(n, lo, hi int) bool { return lo <= n && n <= hi }
	cells := g.Width * g.Height
	if !within(1000*bytes.Count(g.Text, []byte{floor}), 155*cells, 196*cells) {
		return false
	}
	s := peel(g)
	return s.Part1.Outcome == Settled && within(s.Part1.Iterations, 70, 142) &&
		s.Part2.Outcome == Settled && within(s.Part2.Iterations, 82, 91)
}

// calm turns blinking seats of g.Text into floor until both parts settle.
// Drawing again would not do: a large grid nearly always blinks somewhere.
func calm(ctx context.Context, random *rand.Rand, g *Grid) error {
	engine := sim.NewEngine(ctx, sim.Options{})
	defer engine.Close()
	for part, settled := Part1, 0; settled < 2; {
		b, err := NewBoard(engine, g, part)
		for err == nil && !b.Finished() {
			err = b.Step(engine)
		}
		if err != nil {
			return err
		}
		if b.Result().Outcome == Settled {
			part, settled = Part1+Part2-part, settled+1
			continue
		}
		for y := range g.Height {
			for x := range g.Width {
				if b.has(b.now, x, y) != b.has(b.next, x, y) && random.IntN(16) == 0 {
					g.Text[y*(g.Width+1)+x] = floor
				}
			}
		}
		if _, err := g.load(g.Text); err != nil {
			return err
		}
		settled = 0
	}
	return nil
}
