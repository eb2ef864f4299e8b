package sim

import (
	"errors"
	"fmt"
	"image"
	"image/color"
)

// A Model is a simulation that can be watched generation by generation.
type Model interface {
	// Step computes the next generation.
	Step(*Engine) error
	// Bounds is the rectangle of cells worth showing now.
	Bounds() image.Rectangle
	// Paint draws the present generation over all of the canvas.
	Paint(Canvas)
}

// A Leaper is quicker if it may compute several generations at once.
type Leaper interface {
	Model
	// Leap computes at least one generation, and says how many.
	Leap(engine *Engine, most int64) (int64, error)
}

// Leap is that of a [Leaper], and one step of any other model.
func Leap(engine *Engine, m Model, most int64) (int64, error) {
	if leaper, can := m.(Leaper); can {
		return leaper.Leap(engine, most)
	}
	return 1, m.Step(engine)
}

// A Canvas is a picture of part of a board.
type Canvas struct {
	*image.RGBA             // its top left pixel is (0, 0)
	Origin      image.Point // the cell at that pixel
	Shrink      int         // cells to a pixel, each way: above 1 where a board is too large to show whole
}

// Fill gives each pixel the colour of the first cell that it stands for.
func (c Canvas) Fill(colorOf func(x, y int) color.RGBA) {
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			c.SetRGBA(x, y, colorOf(c.Origin.X+x*c.Shrink, c.Origin.Y+y*c.Shrink))
		}
	}
}

// ErrTooLarge is wrapped by the error for a board with more cells than allowed.
var ErrTooLarge = errors.New("past the limit")

// DefaultMaxCells is the limit on a board's cells where none is given.
const DefaultMaxCells = 1 << 30

// CheckSize refuses a board that is empty or has more than maxCells cells.
func CheckSize(width, height int, maxCells int64) error {
	switch {
	case width < 1 || height < 1:
		return fmt.Errorf("a board of %d×%d has no cells", width, height)
	case int64(width) > maxCells/int64(height):
		return fmt.Errorf("a board of %d×%d is %w of %d cells", width, height, ErrTooLarge, maxCells)
	}
	return nil
}

// Advance steps a model that never ends early, reporting its progress.
func Advance(engine *Engine, m Model, generations int64) error {
	for generation := int64(0); generation < generations; {
		engine.Report(generation, generations)
		done, err := Leap(engine, m, generations-generation)
		if err != nil {
			return err
		}
		generation += done
	}
	return nil
}
