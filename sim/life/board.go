package life

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"math/bits"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/format"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
	"github.com/puzzlebatch/batch/sim/life/internal/object"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
	"github.com/puzzlebatch/batch/sim/life/internal/tile"
)

// A Final is a board that a run has ended with. It can be drawn, stepped on and saved.
type Final interface {
	sim.Model
	// Core is like Bounds, but leaves out the gliders and other small spaceships that have escaped.
	Core() image.Rectangle
	// FitsRLE reports whether that format suits the board. If not, only a macrocell file can hold it.
	FitsRLE() bool
	WriteRLE(io.Writer) error
	WriteMacrocell(io.Writer) error
}

// A Board is a running simulation. It is a [sim.Model].
type Board struct {
	Config // its Rule is that of the next step, and the only field that may be set
	tiles  *tile.Board
	ending *tile.Ending // of the run that has left the board in its present generation
}

// New returns generation 0.
func New(engine *sim.Engine, c Config) (*Board, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	tiles, err := newTiles(engine, &c)
	if err != nil {
		return nil, err
	}
	return newBoard(&c, tiles), nil
}

// newTiles refuses a tree that tiles cannot hold.
func newTiles(engine *sim.Engine, c *Config) (*tile.Board, error) {
	if t := c.tree(); t != nil && (t.TileCount() > c.maxCells()/grid.Area || !grid.InRange(c.Pattern.file.Bounds)) {
		return nil, fmt.Errorf("as tiles, the pattern is %w of %d cells", sim.ErrTooLarge, c.maxCells())
	}
	return tile.New(engine, c.forTiles())
}

func newBoard(c *Config, tiles *tile.Board) *Board {
	b := &Board{Config: *c, tiles: tiles}
	b.Rule = Rule(tiles.Rule())
	return b
}

// Step computes the next generation. On the open plane it fails if the pattern outgrows MaxCells.
func (b *Board) Step(engine *sim.Engine) error { return b.Advance(engine, 1) }

// Advance is like so many calls of [Board.Step], but faster.
func (b *Board) Advance(engine *sim.Engine, generations int64) error {
	err := b.takeChanges(engine)
	for ; generations > 0 && err == nil; generations-- {
		if generations == 1 {
			b.tiles.SavePrevious()
		}
		err = b.tiles.Step(engine)
		b.ending = nil
	}
	b.Rule = Rule(b.tiles.Rule())
	return err
}

// takeChanges heeds what the caller has set since the last step.
func (b *Board) takeChanges(engine *sim.Engine) error {
	switch was := b.tiles.Config(); {
	case rule.Edge(b.Edge) != was.Edge || b.Width != was.Width || b.Height != was.Height || b.Seed != was.Seed:
		return errors.New("a running board cannot change its edge, size or seed")
	case rule.Rule(b.Rule) == b.tiles.Rule():
		return nil
	}
	if err := b.validateRule(b.Rule); err != nil {
		return err
	}
	return b.tiles.SetRule(engine, rule.Rule(b.Rule))
}

// Result measures the present generation. It looks for no outcome.
func (b *Board) Result() Result {
	r := Result{Outcome: Running, Activity: b.tiles.Activity(), board: b}
	if b.ending != nil {
		r.Activity = b.ending.Activity // a run may have skipped the generation before last
	}
	r.Population, r.State = b.tiles.Census()
	return r
}

// Fork returns a copy of the present generation that goes on with the later clicks and changes of c.
func (b *Board) Fork(c Config) *Board {
	f := &Board{b.Config, b.tiles.Fork(c.forTiles()), b.ending}
	f.Clicks, f.Changes = c.Clicks, c.Changes
	return f
}

// Footprint estimates the bytes that the board takes now.
func (b *Board) Footprint() int64 { return b.tiles.Footprint() }

// Bounds is a bounded board, or on the open plane the live cells with a margin.
func (b *Board) Bounds() image.Rectangle {
	if b.Edge != Open {
		return image.Rect(0, 0, b.Width, b.Height)
	}
	return withMargin(b.tiles.LiveBounds())
}

// Core is like Bounds, but leaves out the gliders and other small spaceships that have escaped.
func (b *Board) Core() image.Rectangle {
	if b.Edge != Open || b.tiles.Population() > object.MaxCells {
		return b.Bounds()
	}
	return withMargin(object.Core(b.tiles.Cells(), b.tiles.Rule()))
}

func withMargin(r image.Rectangle) image.Rectangle {
	if r.Empty() {
		return r
	}
	return r.Inset(-2)
}

// FitsRLE reports whether Golly could read the board in that format.
func (b *Board) FitsRLE() bool { return b.tiles.LiveBounds().In(format.RLERange) }

// WriteRLE saves the live cells and the rule, but no chance and no immortality.
func (b *Board) WriteRLE(w io.Writer) error {
	return format.WriteRLE(w, b.header(b.tiles.Generation), b.tiles.LiveBounds(), b.tiles.Blocks())
}

// WriteCells is RLE in the board's own coordinates, which says nothing of its rule and its edge.
func (b *Board) WriteCells(w io.Writer) error {
	return format.WriteRLE(w, format.Header{Universe: format.DefaultUniverse}, b.tiles.LiveBounds(), b.tiles.Blocks())
}

// WriteMacrocell is like [Board.WriteRLE], for the open plane.
func (b *Board) WriteMacrocell(w io.Writer) error {
	s := hashlife.NewStore(func(int64) bool { return true }) // the store is smaller than the board
	return format.WriteMacrocell(w, b.header(b.tiles.Generation), s.TreeOf(b.tiles.Blocks()))
}

// header counts generations on from the one at which the pattern was saved.
func (c *Config) header(generation int64) format.Header {
	h := format.Header{Universe: rule.Universe{Rule: rule.Rule(c.Rule), Edge: rule.Edge(c.Edge)}, Generation: generation}
	if c.Edge != Open {
		h.Universe.Size = image.Pt(c.Width, c.Height)
	}
	if c.Pattern != nil {
		h.Generation += min(c.Pattern.Generation, math.MaxInt64-generation)
	}
	return h
}

// Paint draws live cells white and immortal ones red. A pixel that stands for many cells shows if any is alive.
func (b *Board) Paint(canvas sim.Canvas) {
	clearCanvas(canvas)
	paint := func(tiles grid.Blocks, c color.RGBA) {
		for at, word := range grid.LiveRows(tiles) {
			for ; word != 0; word &= word - 1 {
				paintCell(canvas, image.Pt(at.X+bits.TrailingZeros64(word), at.Y), c)
			}
		}
	}
	paint(b.tiles.BlocksIn(shownOn(canvas)), liveColor)
	paint(b.tiles.Immortal.InOrder, color.RGBA{R: 255, A: 255})
}

var (
	deadColor = color.RGBA{R: 16, G: 18, B: 24, A: 255}
	liveColor = color.RGBA{R: 255, G: 255, B: 255, A: 255}
)

func shownOn(canvas sim.Canvas) image.Rectangle {
	return image.Rectangle{Max: canvas.Rect.Size().Mul(canvas.Shrink)}.Add(canvas.Origin)
}

func clearCanvas(canvas sim.Canvas) {
	draw.Draw(canvas.RGBA, canvas.Rect, image.NewUniform(deadColor), image.Point{}, draw.Src)
}

// paintCell shows a cell if it is on the canvas.
func paintCell(canvas sim.Canvas, cell image.Point, c color.RGBA) {
	if at := cell.Sub(canvas.Origin); at.X >= 0 && at.Y >= 0 {
		canvas.SetRGBA(at.X/canvas.Shrink, at.Y/canvas.Shrink, c)
	}
}
