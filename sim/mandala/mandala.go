// Package mandala simulates a torus of colours that each accelerate towards
// their neighbours, so that one click grows into an ornament. docs/automata.md
// has the rules.
package mandala

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/internal/torus"
)

// A Method says when a cell differs enough from its neighbours to move.
type Method byte

// The methods.
const (
	A Method = 'A' // each component by its own difference
	B Method = 'B' // all by the sum of the differences
	C Method = 'C' // all by the sum of the differences' sizes
)

// MaxScale keeps every sum inside an int32.
const MaxScale = 100

// A Config describes a board.
type Config struct {
	Width, Height int
	Method        Method
	Threshold     uint8
	Scale         int // steps of a value to one of a colour; from 1 to MaxScale
	Clicks        []Click
	Changes       []Change // by generation
}

// A Change sets the rule of the step that leaves its generation, and of those after.
type Change struct {
	Generation int64
	Method     Method
	Threshold  uint8
}

// A Click sets one cell, before the step that leaves its generation.
type Click struct {
	At         image.Point
	Generation int64
	Color      [components]uint8
}

const (
	components  = 3
	vectorBytes = 64
	// maxNarrowScale keeps a cell's difference from its neighbours inside an int16, which halves the work.
	maxNarrowScale = 16
)

// A value is a component of a colour, times the scale.
type value interface{ int16 | int32 }

func (c Config) valueBytes() int {
	if c.Scale <= maxNarrowScale {
		return 2
	}
	return 4
}

// Memory estimates the bytes that the board needs.
func (c Config) Memory() int64 {
	return 3 * components * int64(c.valueBytes()*c.Width+2*vectorBytes) * int64(c.Height)
}

// A Board is a running simulation.
type Board interface {
	sim.Leaper
	// Fork returns a copy of the present generation that goes on as a board of c would from there. The size and scale must be the same.
	Fork(c Config) Board
	// Result measures the present generation.
	Result(*sim.Engine) (Result, error)
	// Settings have the present rule, and the changes that are still to come.
	Settings() Config
	// Mean is that of Result, without the cost of the rest.
	Mean(*sim.Engine) ([components]float64, error)
}

type board[T value] struct {
	Config
	kernels[T]
	planes       [2]torus.Plane[T] // by the generation's parity
	deltas       torus.Plane[T]    // in all, row y's components are rows 3y, 3y+1 and 3y+2
	generation   int64
	pending      []Click // by generation
	leap         int     // generations under way
	shrink, grow func(sim.Band)
}

// New returns generation 0, which is all grey.
func New(engine *sim.Engine, c Config) (Board, error) {
	bounds := image.Rect(0, 0, c.Width, c.Height)
	if c.Width < 1 || c.Height < 1 || c.Method < A || c.Method > C || c.Scale < 1 || c.Scale > MaxScale ||
		slices.ContainsFunc(c.Changes, func(change Change) bool { return change.Method < A || change.Method > C }) ||
		slices.ContainsFunc(c.Clicks, func(click Click) bool { return !click.At.In(bounds) || click.Generation < 0 }) {
		return nil, fmt.Errorf("no board has %+v", c)
	}
	if c.Scale <= maxNarrowScale {
		return newBoard(engine, c, narrow)
	}
	return newBoard(engine, c, wide)
}

func newBoard[T value](engine *sim.Engine, c Config, k kernels[T]) (*board[T], error) {
	b := &board[T]{Config: c, kernels: k, pending: slices.Clone(c.Clicks)}
	slices.SortStableFunc(b.pending, byGeneration)
	for _, plane := range []*torus.Plane[T]{&b.planes[0], &b.planes[1], &b.deltas} {
		*plane = torus.New[T](c.Width, components*c.Height, vectorBytes/c.valueBytes())
	}
	b.shrink, b.grow = b.stepBlocks, b.stepSeams
	return b, engine.Each(components*c.Height, time.Duration(c.Width), func(band sim.Band) {
		for row := band.Lo; row < band.Hi; row++ {
			values := b.now().From(row)[:c.Width+2]
			for x := range values {
				values[x] = T(128 * c.Scale)
			}
		}
	})
}

func (b *board[T]) Settings() Config { return b.Config }

func (b *board[T]) now() *torus.Plane[T] { return &b.planes[b.generation%2] }

func byGeneration(x, y Click) int { return cmp.Compare(x.Generation, y.Generation) }

func (b *board[T]) Fork(c Config) Board {
	f := &board[T]{Config: c, kernels: b.kernels, generation: b.generation, deltas: b.deltas.Clone()}
	f.planes = [2]torus.Plane[T]{b.planes[0].Clone(), b.planes[1].Clone()}
	f.pending = slices.DeleteFunc(slices.Clone(c.Clicks), func(click Click) bool { return click.Generation < b.generation })
	slices.SortStableFunc(f.pending, byGeneration)
	f.shrink, f.grow = f.stepBlocks, f.stepSeams
	return f
}

// A Result describes a board.
type Result struct {
	Mean      [components]float64 // red, green and blue, from 0 to 255
	Symmetric bool                // about its middle or its first click, the board equals its mirror images, and if square its transpose
	State     [16]byte            // a digest of every value and delta
}

func (b *board[T]) Result(engine *sim.Engine) (Result, error) {
	var r Result
	digests := make([]byte, 8*components*b.Height)
	err := engine.Each(components*b.Height, time.Duration(b.Width)*8, func(band sim.Band) {
		saved := make([]byte, 4*b.Width)
		for row := band.Lo; row < band.Hi; row++ {
			deltas := b.deltas.Cells(row)
			for x, value := range b.now().Cells(row) {
				binary.LittleEndian.PutUint32(saved[4*x:], uint32(value)|uint32(deltas[x])<<16)
			}
			binary.LittleEndian.PutUint64(digests[8*row:], xxh3.Hash(saved))
		}
	})
	if err == nil {
		r.Mean, err = b.Mean(engine)
	}
	r.State = xxh3.Hash128(digests).Bytes()
	r.Symmetric = b.symmetric(engine)
	return r, cmp.Or(err, engine.Err())
}

func (b *board[T]) symmetric(engine *sim.Engine) bool {
	if b.symmetricAbout(engine, image.Pt(b.Width-1, b.Height-1)) {
		return true
	}
	if len(b.Clicks) == 0 {
		return false
	}
	first := slices.MinFunc(b.Clicks, byGeneration)
	return b.symmetricAbout(engine, first.At.Mul(2))
}

// symmetricAbout takes twice the centre, which may lie between cells.
func (b *board[T]) symmetricAbout(engine *sim.Engine, twice image.Point) bool {
	square, skew := b.Width == b.Height, (twice.X-twice.Y)/2
	wrap := func(i, size int) int { return (i%size + size) % size }
	mirror, transposed := make([]int, b.Width), make([]int, b.Width)
	for x := range b.Width {
		mirror[x], transposed[x] = wrap(twice.X-x, b.Width), components*wrap(x-skew, b.Height)*b.now().Stride
	}
	rowIsSymmetric := func(y, k int) bool {
		values, column := b.now().Cells(components*y+k), b.now().From(k)[1+wrap(y+skew, b.Width):]
		for x, value := range values {
			if value != values[mirror[x]] || square && value != column[transposed[x]] {
				return false
			}
		}
		return slices.Equal(values, b.now().Cells(components*wrap(twice.Y-y, b.Height)+k))
	}
	var differs atomic.Bool
	_ = engine.Each(components*b.Height, time.Duration(b.Width)*8, func(band sim.Band) { // the caller looks at the context
		for row := band.Lo; row < band.Hi && !differs.Load(); row++ {
			if !rowIsSymmetric(row/components, row%components) {
				differs.Store(true)
			}
		}
	})
	return !differs.Load()
}

func (b *board[T]) Bounds() image.Rectangle { return image.Rect(0, 0, b.Width, b.Height) }

// Paint draws each cell's values divided by the scale.
func (b *board[T]) Paint(canvas sim.Canvas) {
	shades := make([]uint8, 255*b.Scale+1) // a table is faster than dividing
	for value := range shades {
		shades[value] = uint8(value / b.Scale)
	}
	for y := range canvas.Rect.Dy() {
		row := components * (canvas.Origin.Y + y*canvas.Shrink)
		red, green, blue := b.now().Cells(row), b.now().Cells(row+1), b.now().Cells(row+2)
		for x := range canvas.Rect.Dx() {
			at := canvas.Origin.X + x*canvas.Shrink
			pixel := canvas.Pix[y*canvas.Stride+4*x:][:4]
			pixel[0], pixel[1], pixel[2], pixel[3] = shades[red[at]], shades[green[at]], shades[blue[at]], 255
		}
	}
}
