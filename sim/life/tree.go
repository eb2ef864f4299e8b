package life

import (
	"image"
	"io"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/format"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
	"github.com/puzzlebatch/batch/sim/life/internal/object"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
	"github.com/puzzlebatch/batch/sim/life/internal/tile"
)

// A treeBoard is a board that HashLife runs. It is a [Final].
type treeBoard struct {
	config     Config
	stepper    *hashlife.Stepper
	tree       *hashlife.Tree
	generation int64
}

// loadTree gives a stepper the cells of a board, or without a board, generation 0.
func loadTree(stepper *hashlife.Stepper, c *Config, from *tile.Board) (_ *hashlife.Tree, err error) {
	if from == nil && c.tree() != nil && c.Offset == (image.Point{}) {
		return stepper.Load(c.tree().CopyTo)
	}
	if from == nil {
		if from, err = newTiles(stepper.Engine, c); err != nil {
			return nil, err
		}
	}
	return stepper.Load(func(s *hashlife.Store) hashlife.Tree { return s.TreeOf(from.Blocks()) })
}

// A trial is a run of tiles that HashLife takes over if it seems faster. The zero trial starts at generation 0 and never gives up.
type trial struct {
	board         *tile.Board
	tileWork      int64 // that tiles would need for the rest
	strideLimit   int64 // see [hashlife.Race]
	warmUp        int64 // likewise
	tilesAreCheap bool
}

// runHashLife computes the last generation, and reports as tiles would.
func runHashLife(stepper *hashlife.Stepper, c *Config, last int64, from trial) (Result, error) {
	const resultCost = 3 // of one of HashLife's results, in steps of one tile
	race := hashlife.Race{Last: last, Allowance: from.tileWork / resultCost, StrideLimit: from.strideLimit, WarmUp: from.warmUp}
	if from.board != nil {
		race.From = from.board.Generation
	}
	t, err := loadTree(stepper, c, from.board)
	if err != nil {
		return Result{}, err
	}
	lateBounds, err := stepper.Race(t, race)
	if err != nil {
		return Result{}, err
	}
	outline, activity, err := stepper.Measure(t, min(last, 2))
	if err != nil {
		return Result{}, err
	}
	b := &treeBoard{*c, stepper, t, last}
	r := Result{Outcome: Running, Population: outline.Population, Activity: activity, Bounds: outline.Bounds, Last: b}
	if b.fitsTiles() {
		if r.State, err = t.State(stepper.Engine); err != nil {
			return Result{}, err
		}
	}

	// A board that has spread far in the last stretch is hardly in a cycle.
	const far = 256
	if r.Population > 0 && !r.Bounds.In(lateBounds.Inset(-far)) {
		return r, nil
	}
	period, err := stepper.FindPeriod(t, last)
	switch {
	case err != nil:
		return Result{}, err
	case period == 0 && from.tilesAreCheap:
		return Result{}, hashlife.ErrGaveUp // tiles find longer periods
	case period == 0:
		return r, nil
	}
	start, err := loadTree(stepper, c, nil)
	if err != nil {
		return Result{}, err
	}
	settledAt, err := stepper.CycleStart(start, period, last)
	if r.Population == 0 || tile.FindsCycle(settledAt, period, last) {
		r.setCycle(settledAt, period)
	}
	return r, err
}

func (b *treeBoard) fitsTiles() bool {
	return b.tree.TileCount() <= max(1, b.config.maxCells()/grid.Area)
}

func (b *treeBoard) outline() hashlife.Outline {
	o, _ := b.tree.Outline() // only the population can be too large
	return o
}

func (b *treeBoard) Step(engine *sim.Engine) error {
	b.stepper.Engine = engine
	b.generation++
	return b.stepper.Advance(b.tree, 1)
}

func (b *treeBoard) Bounds() image.Rectangle { return withMargin(b.outline().Bounds) }

func (b *treeBoard) Core() image.Rectangle {
	const maxTiles = 1 << 14 // whose cells are listed one by one
	r := rule.Rule(b.config.Rule)
	if b.tree.TileCount() <= maxTiles && b.outline().Population <= object.MaxCells {
		return withMargin(object.Core(grid.CellsOf(b.tree.Blocks()), r))
	}
	if core := object.CoreOfTree(*b.tree, r); !core.Empty() {
		return withMargin(core)
	}
	return b.Bounds()
}

func (b *treeBoard) FitsRLE() bool { return b.fitsTiles() && b.outline().Bounds.In(format.RLERange) }

func (b *treeBoard) WriteRLE(w io.Writer) error {
	if !b.fitsTiles() {
		return format.ErrNotRLE
	}
	return format.WriteRLE(w, b.config.header(b.generation), b.outline().Bounds, b.tree.Blocks())
}

func (b *treeBoard) WriteMacrocell(w io.Writer) error {
	return format.WriteMacrocell(w, b.config.header(b.generation), *b.tree)
}

func (b *treeBoard) Paint(canvas sim.Canvas) {
	clearCanvas(canvas)
	b.tree.Sample(shownOn(canvas), canvas.Shrink, func(cell image.Point) { paintCell(canvas, cell, liveColor) })
}
