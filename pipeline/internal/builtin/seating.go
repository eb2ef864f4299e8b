package builtin

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"sync"

	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/seating"
)

func seatingKind() *kind.Kind {
	return &kind.Kind{
		Name: "seating",
		Forms: []kind.Form{{
			What:      "a seating grid",
			MayBe:     func(_ string, head []byte) bool { return seating.MayBe(head) },
			Open:      openSeating,
			Resembles: func(_ string, text []byte) bool { return seating.Resembles(text) },
		}},
		Puzzle: &kind.Puzzle{Year: 2020, Day: 11, Smaller: seating.Smaller, Generate: generateSeating},
		Drawn:  true,
	}
}

const (
	errNoEmptySeat kind.Other = "a grid without 'L' may be another day's input; if it is seating, say --kind seating"
	errScrap       kind.Other = "a few seats amid other text may be anything; if they are seating, say --kind seating"
)

// A seatingGrid is scratch space, and holds its job so that a small file allocates next to nothing.
type seatingGrid struct {
	seating.Grid
	job kind.Job
}

var grids sync.Pool

func takeGrid() *seatingGrid {
	if g, ok := grids.Get().(*seatingGrid); ok {
		return g
	}
	g := new(seatingGrid)
	g.job = kind.Job{Solve: g.solve, Film: kind.Film{Start: g.start, Generations: kind.UntilFinished}, Release: g.release}
	return g
}

// release keeps only a small grid: scratch space must not pin the memory of a large one.
func (g *seatingGrid) release() {
	const keptCells = 64 << 10
	g.Reserve, g.job.Text = nil, nil
	if g.Width*g.Height <= keptCells {
		grids.Put(g)
	}
}

func openSeating(ctx context.Context, in kind.Input) (kind.Work, error) {
	g := takeGrid()
	g.Reserve = in.Budget.Sim().Reserve
	if err := g.Parse(ctx, in.Text); err != nil {
		return nil, err
	}
	const scrap = 16 // cells
	switch {
	case in.Forced:
	case g.Seats == g.Occupied:
		return nil, errNoEmptySeat
	case g.IgnoredLines > 0 && min(g.Width, g.Height) == 1 && max(g.Width, g.Height) < scrap:
		return nil, errScrap
	}
	if err := sim.CheckSize(g.Width, g.Height, in.MaxCells); err != nil {
		return nil, err
	}
	g.job.Digest = record.HashOf(g.Text)
	g.job.IgnoredLines = g.IgnoredLines
	g.job.Film.Size = image.Pt(g.Width, g.Height)
	g.job.Memory = g.Memory()
	g.job.Text, g.Text = g.Text, nil // solving needs only the bits
	return &g.job, nil
}

func (g *seatingGrid) solve(ctx context.Context, budget kind.Budget, r *record.Result) (sim.Model, error) {
	solution, err := seating.Solve(ctx, &g.Grid, budget.Sim())
	if err != nil {
		return nil, err
	}
	r.Width, r.Height, r.Seats = g.Width, g.Height, new(g.Seats)
	r.Part1, r.Part2 = seatingPart(solution.Part1), seatingPart(solution.Part2)
	for i, p := range r.Parts() {
		if p.Answer == nil {
			r.Warnings = append(r.Warnings, fmt.Sprintf("Part %d never settles, so it has no answer.", i+1))
		}
	}
	return nil, nil
}

func (g *seatingGrid) start(engine *sim.Engine, part int) (sim.Model, error) {
	return seating.NewBoard(engine, &g.Grid, seating.Part(part))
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

func generateSeating(ctx context.Context, random *rand.Rand, r kind.Recipe) ([]byte, error) {
	if r.Length != 0 {
		return nil, errors.New("a grid has no aunts")
	}
	return seating.Generate(ctx, random, seating.Recipe{Width: r.Width, Height: r.Height, Any: r.Any})
}
