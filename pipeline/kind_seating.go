package pipeline

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/seating"
)

var seatingKind = kind{
	name:      "seating",
	mayBe:     func(_ string, head []byte) bool { return seating.MayBe(head) },
	open:      openSeating,
	resembles: func(_ string, data []byte) bool { return seating.Resembles(data) },
	generate: func(ctx context.Context, random *rand.Rand, r Recipe) ([]byte, error) {
		if r.Aunts != 0 {
			return nil, errors.New("a grid has no aunts")
		}
		return seating.Generate(ctx, random, seating.Recipe{Width: r.Width, Height: r.Height, Any: r.Any})
	},
}

const (
	errNoEmptySeat unrecognised = "a grid without 'L' may be another day's input; if it is seating, say --kind seating"
	errScrap       unrecognised = "a few seats amid other text may be anything; if they are seating, say --kind seating"
)

func openSeating(ctx context.Context, w *worker, data []byte) (*job, error) {
	g := &w.grid
	if err := g.Parse(ctx, data); err != nil {
		return nil, err
	}
	const scrap = 16 // cells
	switch {
	case w.Kind != "":
	case g.Seats == g.Occupied:
		return nil, errNoEmptySeat
	case g.IgnoredLines > 0 && min(g.Width, g.Height) == 1 && max(g.Width, g.Height) < scrap:
		return nil, errScrap
	}
	if err := sim.CheckSize(g.Width, g.Height, w.MaxCells); err != nil {
		return nil, err
	}
	return &job{
		digest:       record.HashOf(g.Text),
		smaller:      seating.Smaller,
		clean:        g.Text,
		ignoredLines: g.IgnoredLines,
		memory:       int64(len(data)) + g.Memory(),
		solve: func(ctx context.Context, env environment, r *Result) (sim.Model, error) {
			solution, err := seating.Solve(ctx, g, env.Options)
			r.Width, r.Height, r.Seats = g.Width, g.Height, new(g.Seats)
			r.Part1, r.Part2 = seatingPart(solution.Part1), seatingPart(solution.Part2)
			for i, p := range r.Parts() {
				if p.Answer == nil {
					r.Warnings = append(r.Warnings, fmt.Sprintf("Part %d never settles, so it has no answer.", i+1))
				}
			}
			return nil, err
		},
		animate: func(engine *sim.Engine, part int) (sim.Model, int64, error) {
			board, err := seating.NewBoard(engine, g, seating.Part(part))
			return board, untilFinished, err
		},
	}, nil
}

func seatingPart(r seating.Result) *record.Part {
	p := &record.Part{Outcome: string(r.Outcome), Iterations: r.Iterations}
	if r.Outcome == seating.Settled {
		p.Answer = new(int64(r.Occupied[0]))
	} else {
		p.Occupied = []int{r.Occupied[0], r.Occupied[1]}
	}
	return p
}
