package life

import (
	"image"
	"iter"

	"github.com/puzzlebatch/batch/sim/life/internal/format"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

// PatternOf is a pattern of Conway's rule on the open plane. Its cells must lie within 2³⁶ of the origin.
func PatternOf(cells []image.Point) *Pattern { return newPattern(format.PatternOf(cells)) }

// Cells yields the live cells in row order.
func (p *Pattern) Cells() iter.Seq[image.Point] {
	if p.file.Tree != nil {
		return grid.Cells(p.file.Tree.Blocks())
	}
	return grid.Cells(p.file.Tiles.InOrder)
}

// Cells yields the live cells in row order. The board must not be stepped meanwhile.
func (b *Board) Cells() iter.Seq[image.Point] { return grid.Cells(b.tiles.Blocks()) }

// Alive reports whether a cell is alive. One that is off the board is not.
func (b *Board) Alive(cell image.Point) bool { return b.tiles.Alive(cell) }

// Generation counts the steps since generation 0.
func (b *Board) Generation() int64 { return b.tiles.Generation }
