// Package unicolor simulates a torus of cells that each fade from dark blue to
// white and back, and that fall into step with their neighbours in one of three
// ways, or not at all. docs/automata.md has the rules.
package unicolor

import (
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/internal/mix"
	"github.com/puzzlebatch/batch/sim/internal/torus"
)

// A Variation is how a cell is coupled to its neighbours.
type Variation int

// The variations.
const (
	Uncoupled Variation = iota // flicker
	Mean                       // spirals
	Push                       // domains
	Majority                   // broad waves
)

// A Config describes a board. The seed alone decides its random start.
type Config struct {
	Width, Height int
	Variation     Variation
	Seed          int64
}

// A Change sets the variation of the step that leaves its generation, and of those after.
type Change struct {
	Generation int64
	Variation  Variation
}

const lanes = 32

// Memory estimates the bytes that the board needs.
func (c Config) Memory() int64 { return 2 * int64(c.Width+2*lanes) * int64(c.Height) }

// A Board is a running simulation. It is a [sim.Model].
type Board struct {
	Config
	Changes []Change // those still to come, by generation

	generation int64
	now, next  torus.Plane[cell]
	stepBand   func(sim.Band)
}

// New returns generation 0.
func New(engine *sim.Engine, c Config) (*Board, error) {
	if c.Width < 1 || c.Height < 1 || c.Variation < Uncoupled || c.Variation > Majority {
		return nil, fmt.Errorf("no board has %+v", c)
	}
	b := &Board{Config: c, now: torus.New[cell](c.Width, c.Height, lanes), next: torus.New[cell](c.Width, c.Height, lanes)}
	b.stepBand = b.stepRows
	return b, engine.Each(c.Height, time.Duration(c.Width)*2, func(band sim.Band) {
		for y := band.Lo; y < band.Hi; y++ {
			key, cells := mix.Of(mix.Of(0, c.Seed), int64(y)), b.now.Cells(y)
			for x := range cells {
				cells[x] = cell(mix.Of(key, int64(x)) % (atTop + 1))
			}
			b.now.Wrap(y)
		}
	})
}

// Step computes the next generation.
func (b *Board) Step(engine *sim.Engine) error {
	for ; len(b.Changes) > 0 && b.Changes[0].Generation <= b.generation; b.Changes = b.Changes[1:] {
		b.Variation = min(max(b.Changes[0].Variation, Uncoupled), Majority)
	}
	b.generation++
	err := engine.Each(b.Height, time.Duration(b.now.Vectors*4+8), b.stepBand)
	b.now, b.next = b.next, b.now
	return err
}

// Fork returns a copy of the present generation that goes on as a board of c, with those changes, would from there.
func (b *Board) Fork(c Config, changes []Change) *Board {
	f := &Board{Config: c, Changes: changes, generation: b.generation, now: b.now.Clone(), next: b.next.Clone()}
	f.stepBand = f.stepRows
	return f
}

func (b *Board) stepRows(band sim.Band) {
	for y := band.Lo; y < band.Hi; y++ {
		above, below := torus.Around(y, b.Height)
		stepRow(b.next.From(y), b.now.From(above), b.now.From(y), b.now.From(below), b.Width, b.Variation)
		b.next.Wrap(y)
	}
}

// A Result describes a board.
type Result struct {
	// Roughness is the mean difference in level between a cell and its right and lower neighbours.
	Roughness float64
	State     [16]byte // a digest of every cell
}

// Result measures the present generation.
func (b *Board) Result(engine *sim.Engine) (Result, error) {
	roughness, err := b.Roughness(engine)
	state := xxh3.New()
	for y := range b.Height {
		_, _ = state.Write(b.now.Cells(y)) // never fails
	}
	return Result{roughness, state.Sum128().Bytes()}, err
}

// Bounds is the whole board.
func (b *Board) Bounds() image.Rectangle { return image.Rect(0, 0, b.Width, b.Height) }

// Paint draws level 0 dark blue and the top level white.
func (b *Board) Paint(canvas sim.Canvas) {
	const darkBlue = 139
	canvas.Fill(func(x, y int) color.RGBA {
		l := level(b.now.Cells(y)[x])
		grey := uint8(255 * l / maxLevel)
		return color.RGBA{R: grey, G: grey, B: uint8(darkBlue + (255-darkBlue)*l/maxLevel), A: 255}
	})
}
