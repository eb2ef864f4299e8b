// Package soup runs random starts until they settle, and counts what they leave.
package soup

import (
	"image"

	"github.com/puzzlebatch/batch/sim/internal/mix"
)

// A Recipe makes a numbered series of soups. Result logs name soups by their numbers, so their cells must never change.
type Recipe struct {
	Symmetry      string
	Width, Height int // of the random part
	Density       float64
	Seed          int64
}

// A motion turns or mirrors the plane about the top left corner of cell (0, 0).
type motion func(image.Point) image.Point

func halfTurn(p image.Point) image.Point    { return image.Pt(-1-p.X, -1-p.Y) }
func quarterTurn(p image.Point) image.Point { return image.Pt(-1-p.Y, p.X) }
func upsideDown(p image.Point) image.Point  { return image.Pt(p.X, -1-p.Y) }

// Each motion of a symmetry doubles the cells.
var motions = map[string][]motion{
	"C2_4":  {halfTurn},
	"C4_4":  {halfTurn, quarterTurn},
	"D2_+2": {upsideDown},
	"D4_+4": {halfTurn, upsideDown},
	"D8_4":  {halfTurn, upsideDown}, // of a part that is its own mirror image in the diagonal
}

// Area is the most cells that a soup can have.
func (r Recipe) Area() int64 { return int64(r.Width) * int64(r.Height) << len(motions[r.Symmetry]) }

// Append adds the live cells of a soup to an empty list.
func (r Recipe) Append(cells []image.Point, number int64) []image.Point {
	const drawBits = 53
	key := mix.Of(mix.Of(0, r.Seed), number)
	threshold := uint64(r.Density * (1 << drawBits))
	diagonal := r.Symmetry == "D8_4"
	for y := range r.Height {
		for x := range r.Width {
			draw := y*r.Width + x
			if diagonal && x > y {
				draw = x*r.Width + y
			}
			// Each cell is added, and a dead one taken back: a branch here could not be predicted.
			isAlive := (mix.Of(key, int64(draw))>>(64-drawBits) - threshold) >> 63
			cells = append(cells, image.Pt(x, y))[:len(cells)+int(isAlive)]
		}
	}
	for _, move := range motions[r.Symmetry] {
		for _, cell := range cells {
			cells = append(cells, move(cell))
		}
	}
	return cells
}
