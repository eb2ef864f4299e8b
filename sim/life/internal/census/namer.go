// Package census cuts the ash of a Life pattern into objects, and names each by its apgcode.
//
// Cells within two of each other make a piece. Each piece is run alone until it
// comes back, and is then split into the parts that would go on alone. Ash has
// few kinds of pieces, so nearly all of that is looked up.
package census

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// maxRemembered is about how many bytes a Namer keeps.
const maxRemembered = 4 << 20

// A Namer names objects under one rule. It is for one goroutine.
type Namer struct {
	stepper    stepper
	known      map[string]*shape // by the cells, from the first
	remembered int               // bytes

	// Buffers, which each call of Count reuses.
	cells  []image.Point
	starts []int32
	labels []int
	pieces []piece
	key    []byte
}

// A shape is what some cells do when left alone. Its places count from the first cell.
type shape struct {
	period   int // 0 if the cells do not come back
	shift    image.Point
	envelope []image.Point
	bounds   image.Rectangle // of the envelope
	apgcodes []string
}

// NewNamer returns a Namer for a rule without chance.
func NewNamer(r rule.Rule) *Namer {
	return &Namer{stepper: stepper{alive: lookupOf(r)}, known: map[string]*shape{}}
}

// Count cuts settled ash into objects and calls add with each one's apgcode. The cells may be in any order.
// It calls nothing and returns false if some piece is no still life, oscillator or spaceship within
// its bounds, or pieces still interact. A spaceship that has yet to pass close by another piece counts as interacting.
func (n *Namer) Count(cells []image.Point, add func(apgcode string)) bool {
	if n.stepper.alive[0] {
		return false // empty space comes to life
	}
	n.cut(cells)
	if !n.completePieces() || !n.joinNeighbours() || n.mayCollide() {
		return false
	}
	for _, p := range n.pieces {
		for _, apgcode := range p.shape.apgcodes {
			add(apgcode)
		}
	}
	return true
}

// CountRepeating is like [Namer.Count] for cells, in row order, that are known to come back as a whole.
// So it also names an object whose pieces lie far apart or collide, such as a loop of gliders.
func (n *Namer) CountRepeating(cells []image.Point, add func(apgcode string)) bool {
	if len(cells) == 0 || len(cells) > maxCells {
		return len(cells) == 0
	}
	whole := n.shapeOf(cells)
	if whole.period == 0 {
		return n.Count(cells, add) // piece by piece, it may be within bounds
	}
	for _, apgcode := range whole.apgcodes {
		add(apgcode)
	}
	return true
}

// shapeOf takes cells in row order.
func (n *Namer) shapeOf(cells []image.Point) *shape {
	key := n.key[:0]
	for _, cell := range cells {
		key = binary.AppendVarint(key, int64(cell.X-cells[0].X))
		key = binary.AppendVarint(key, int64(cell.Y-cells[0].Y))
	}
	n.key = key
	if s, ok := n.known[string(key)]; ok {
		return s
	}
	name := string(key) // study reuses the buffer
	s := n.study(cells)
	const overhead, pointBytes = 200, 16
	size := overhead + len(name) + pointBytes*(len(s.envelope)+len(s.apgcodes))
	if n.remembered+size > maxRemembered {
		clear(n.known) // the common shapes are soon back
		n.remembered = 0
	}
	n.known[name] = s
	n.remembered += size
	return s
}

func (n *Namer) study(cells []image.Point) *shape {
	start := slices.Clone(cells)
	for i := range start {
		start[i] = start[i].Sub(cells[0])
	}
	c := n.stepper.cycleOf(start)
	if c.phases == nil {
		return &shape{bounds: grid.BoundsOf(start)}
	}
	s := &shape{period: len(c.phases), shift: c.shift, envelope: c.envelope()}
	s.bounds = grid.BoundsOf(s.envelope)
	parts := c.split(&n.stepper.alive)
	if len(parts) == 1 {
		s.apgcodes = []string{c.apgcode()}
		return s
	}
	for _, part := range parts {
		alone := n.shapeOf(part)
		if alone.period == 0 {
			return &shape{bounds: s.bounds}
		}
		s.apgcodes = append(s.apgcodes, alone.apgcodes...)
	}
	return s
}
