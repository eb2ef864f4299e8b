// Package torus lays out rows of numbers for vector kernels on a board whose edges wrap.
package torus

import (
	"slices"

	"github.com/puzzlebatch/batch/sim/internal/hugepages"
)

// A Plane is rows that each start with a copy of their last cell and end with a
// copy of their first, followed by enough slack for a kernel to work in whole vectors.
type Plane[T uint8 | int16 | int32] struct {
	Width, Stride int
	Vectors       int // in a row
	lead          int // puts each row's own cells at the start of a vector
	values        []T
}

// New allocates a plane for vectors of the given number of lanes.
func New[T uint8 | int16 | int32](width, rows, lanes int) Plane[T] {
	vectors := (width + lanes - 1) / lanes
	stride := (vectors + 1) * lanes
	values := make([]T, stride*rows+lanes)
	hugepages.Advise(values)
	return Plane[T]{Width: width, Stride: stride, Vectors: vectors, lead: lanes - 1, values: values}
}

// Clone copies a plane.
func (p *Plane[T]) Clone() Plane[T] {
	clone := *p
	clone.values = slices.Clone(p.values)
	return clone
}

// From returns the plane from the start of a row on: cell x of that row is at index x+1.
func (p *Plane[T]) From(row int) []T { return p.values[p.lead+row*p.Stride:] }

// Cells returns a row's own cells.
func (p *Plane[T]) Cells(row int) []T { return p.From(row)[1:][:p.Width] }

// Wrap refreshes a row's copies of its end cells.
func (p *Plane[T]) Wrap(row int) {
	values := p.From(row)
	values[0], values[p.Width+1] = values[p.Width], values[1]
}

// Around returns the rows above and below y on a board of the given height.
func Around(y, height int) (above, below int) {
	above, below = y-1, y+1
	if above < 0 {
		above = height - 1
	}
	if below == height {
		below = 0
	}
	return above, below
}
