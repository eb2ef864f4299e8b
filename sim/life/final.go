package life

import (
	"image"
	"image/color"
	imagedraw "image/draw"
	"io"
	"math/bits"

	"github.com/puzzlebatch/batch/sim"
)

// A Final is a board that a run has ended with. It can be drawn, stepped on and saved.
type Final interface {
	sim.Model
	// Core is like Bounds, but leaves out the gliders and other small spaceships that have escaped.
	Core() image.Rectangle
	// FitsRLE reports whether that format suits it. If not, only a macrocell file can hold it.
	FitsRLE() bool
	WriteRLE(io.Writer) error
	WriteMacrocell(io.Writer) error
}

const (
	boundsMargin = 2
	// mostFramed is how many tiles are searched for escaped spaceships.
	mostFramed = 1 << 14
)

// Core is like Bounds, but leaves out the gliders and other small spaceships that have escaped.
func (b *Board) Core() image.Rectangle {
	if b.Edge != Open || b.population() > mostCells {
		return b.Bounds()
	}
	return withMargin(coreOf(b.cells(), b.Rule))
}

func withMargin(r image.Rectangle) image.Rectangle {
	if r.Empty() {
		return r
	}
	return r.Inset(-boundsMargin)
}

// FitsRLE reports whether Golly could read the board in that format.
func (b *Board) FitsRLE() bool { return b.liveBounds().In(rleReach) }

// WriteRLE saves the live cells and the rule, but no chance and no immortality.
func (b *Board) WriteRLE(w io.Writer) error {
	return writeRLE(w, b.heading(), b.liveBounds(), b.tiles())
}

// WriteCells is RLE in the board's own coordinates, which says nothing of its rule and its edge.
func (b *Board) WriteCells(w io.Writer) error {
	return writeRLE(w, heading{rule: Conway().String()}, b.liveBounds(), b.tiles())
}

// WriteMacrocell is like [Board.WriteRLE], for the open plane.
func (b *Board) WriteMacrocell(w io.Writer) error {
	s := newStore(func(int64) bool { return true }) // it is smaller than the board
	return writeMacrocell(w, b.heading(), s.treeOf(b.tiles()))
}

func (b *Board) heading() heading { return headingOf(&b.Config, b.generation) }

// A treeBoard is what HashLife has ended with.
type treeBoard struct {
	leaper     *leaper
	tree       *tree
	generation int64
}

func (b *treeBoard) Step(engine *sim.Engine) error {
	b.leaper.engine = engine
	b.generation++
	return b.leaper.moveOn(b.tree, 1)
}

func (b *treeBoard) liveBounds() image.Rectangle {
	o, _ := b.tree.outline() // only the population can be too large
	return o.bounds
}

func (b *treeBoard) Bounds() image.Rectangle { return withMargin(b.liveBounds()) }

func (b *treeBoard) Core() image.Rectangle {
	if o, _ := b.tree.outline(); b.tree.tileCount() > mostFramed || o.population > mostCells {
		return b.Bounds()
	}
	return withMargin(coreOf(cellsOf(b.tree.tiles()), b.leaper.config.Rule))
}

func (b *treeBoard) FitsRLE() bool {
	return b.tree.tileCount() <= max(1, b.leaper.config.maxCells()/tileCells) && b.liveBounds().In(rleReach)
}

func (b *treeBoard) WriteRLE(w io.Writer) error {
	if !b.FitsRLE() {
		return errNotRLE
	}
	return writeRLE(w, headingOf(&b.leaper.config, b.generation), b.liveBounds(), b.tree.tiles())
}

func (b *treeBoard) WriteMacrocell(w io.Writer) error {
	return writeMacrocell(w, headingOf(&b.leaper.config, b.generation), *b.tree)
}

var (
	deadColor = color.RGBA{R: 16, G: 18, B: 24, A: 255}
	liveColor = color.RGBA{R: 255, G: 255, B: 255, A: 255}
)

func clearCanvas(canvas sim.Canvas) {
	imagedraw.Draw(canvas.RGBA, canvas.Rect, image.NewUniform(deadColor), image.Point{}, imagedraw.Src)
}

// paintCell shows a cell if it is on the canvas.
func paintCell(canvas sim.Canvas, cell image.Point, c color.RGBA) {
	if at := cell.Sub(canvas.Origin); at.X >= 0 && at.Y >= 0 {
		canvas.SetRGBA(at.X/canvas.Shrink, at.Y/canvas.Shrink, c)
	}
}

// Paint goes no deeper than a pixel.
func (b *treeBoard) Paint(canvas sim.Canvas) {
	clearCanvas(canvas)
	shown := image.Rectangle{Max: canvas.Rect.Size().Mul(canvas.Shrink)}.Add(canvas.Origin)
	var paint func(i id, level int, corner image.Point)
	paint = func(i id, level int, corner image.Point) {
		area := image.Rect(0, 0, 1<<level, 1<<level).Add(corner)
		switch {
		case i == 0 || !area.Overlaps(shown):
		case 1<<level <= canvas.Shrink:
			paintCell(canvas, area.Intersect(shown).Min, liveColor)
		case level == leafLevel:
			for y := range leafSide {
				for row := b.tree.leaf(i).row(y); row != 0; row &= row - 1 {
					paintCell(canvas, corner.Add(image.Pt(bits.TrailingZeros64(row), y)), liveColor)
				}
			}
		default:
			for k, q := range b.tree.nodes[i].quarters {
				paint(q, level-1, quarterAt(corner, level, k))
			}
		}
	}
	paint(b.tree.root, b.tree.level, b.tree.corner())
}
