package census

import (
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

// reach is the greatest distance at which two cells share a neighbour.
const reach = 2

// A piece is some cells of the ash that are run together.
type piece struct {
	cells  []image.Point // in row order
	shape  *shape
	origin image.Point     // of the shape
	bounds image.Rectangle // over one period
}

func (p *piece) moves() bool { return p.shape.shift != image.Point{} }

func (p *piece) changes() bool { return p.shape.period > 1 || p.moves() }

// cut makes a piece of each cluster of cells.
func (n *Namer) cut(cells []image.Point) {
	n.sort(cells)
	var count int
	n.labels, count = grid.Cluster(n.cells, n.labels)
	n.pieces = slices.Grow(n.pieces[:0], count)[:count]
	for i := range n.pieces {
		n.pieces[i].cells = n.pieces[i].cells[:0]
	}
	for i, cell := range n.cells {
		p := &n.pieces[n.labels[i]]
		p.cells = append(p.cells, cell)
	}
	for i := range n.pieces {
		n.identify(&n.pieces[i])
	}
}

// sort copies the cells into n.cells, in row order. A counting sort by rows leaves little to compare.
func (n *Namer) sort(cells []image.Point) {
	n.cells = append(n.cells[:0], cells...)
	bounds := grid.BoundsOf(cells)
	rows := bounds.Dy()
	if rows > 32*len(cells) {
		slices.SortFunc(n.cells, grid.CompareRowMajor)
		return
	}
	n.starts = slices.Grow(n.starts[:0], rows+1)[:rows+1]
	starts := n.starts
	clear(starts)
	for _, cell := range cells {
		starts[cell.Y-bounds.Min.Y+1]++
	}
	var total int32
	for row, count := range starts {
		total += count
		starts[row] = total
	}
	for _, cell := range cells {
		row := cell.Y - bounds.Min.Y
		n.cells[starts[row]] = cell
		starts[row]++
	}
	for first := 0; first < len(cells); {
		end := int(starts[n.cells[first].Y-bounds.Min.Y]) // each start has moved to the end of its row
		slices.SortFunc(n.cells[first:end], func(a, b image.Point) int { return a.X - b.X })
		first = end
	}
}

func (n *Namer) identify(p *piece) {
	p.shape = n.shapeOf(p.cells)
	p.origin = p.cells[0]
	p.bounds = p.shape.bounds.Add(p.origin)
}

// absorb moves the pieces that match into the one at an index, and returns its new index. The others keep their order.
func (n *Namer) absorb(index int, matches func(*piece) bool) int {
	kept := 0
	for i := range n.pieces {
		if i != index && matches(&n.pieces[i]) {
			n.pieces[index].cells = append(n.pieces[index].cells, n.pieces[i].cells...)
			continue
		}
		if i == index {
			index = kept
		}
		n.pieces[kept], n.pieces[i] = n.pieces[i], n.pieces[kept] // a swap, so that no two share a buffer
		kept++
	}
	n.pieces = n.pieces[:kept]
	whole := &n.pieces[index]
	slices.SortFunc(whole.cells, grid.CompareRowMajor)
	n.identify(whole)
	return index
}

// completePieces gives each piece that does not come back ever more of its surroundings, until it does.
// In some phases an object lies in pieces far apart, as the pentadecathlon does.
func (n *Namer) completePieces() bool {
	const farthest = 32
	for i := 0; i < len(n.pieces); i++ {
		for distance := 2 * reach; n.pieces[i].shape.period == 0; distance *= 2 {
			if distance > farthest {
				return false
			}
			around := n.pieces[i].bounds.Inset(-distance)
			i = n.absorb(i, func(p *piece) bool { return !p.moves() && p.bounds.Overlaps(around) })
		}
	}
	return true
}

// joinNeighbours runs pieces together that touch in other phases, and reports whether they still come back.
func (n *Namer) joinNeighbours() bool {
	for i := 0; i < len(n.pieces); i++ {
		for n.pieces[i].changes() && n.hasNeighbour(i) {
			before := n.pieces[i]
			i = n.absorb(i, before.touches)
			if n.pieces[i].shape.period == 0 {
				return false
			}
		}
	}
	return true
}

func (n *Namer) hasNeighbour(i int) bool {
	p := &n.pieces[i]
	around := p.bounds.Inset(-reach)
	for k := range n.pieces {
		if other := &n.pieces[k]; k != i && around.Overlaps(other.bounds) && p.touches(other) {
			return true
		}
	}
	return false
}

// touches reports whether two pieces keep their distance, and may share a neighbour in some phase.
func (p *piece) touches(other *piece) bool {
	if !p.keepsPaceWith(other) {
		return false
	}
	if p.moves() {
		a, b := tracks(p, other)
		return a.Bounds.Inset(-reach).Overlaps(b.Bounds)
	}
	if !p.bounds.Inset(-reach).Overlaps(other.bounds) {
		return false
	}
	offset := p.origin.Sub(other.origin)
	for _, cell := range p.shape.envelope {
		around := grid.CellBounds(cell.Add(offset)).Inset(-reach)
		if slices.ContainsFunc(other.shape.envelope, func(c image.Point) bool { return c.In(around) }) {
			return true
		}
	}
	return false
}

func (p *piece) keepsPaceWith(other *piece) bool {
	return p.shape.shift.Mul(other.shape.period) == other.shape.shift.Mul(p.shape.period)
}

// mayCollide reports whether a spaceship will come near a piece that moves otherwise.
func (n *Namer) mayCollide() bool {
	for i := range n.pieces {
		ship := &n.pieces[i]
		if !ship.moves() {
			continue
		}
		ahead := ship.ahead()
		for k := range n.pieces {
			other := &n.pieces[k]
			if (other.moves() || ahead.Overlaps(other.bounds)) && !ship.keepsPaceWith(other) && grid.MayMeet(tracks(ship, other)) {
				return true
			}
		}
	}
	return false
}

// ahead bounds all that a spaceship will ever be near.
func (p *piece) ahead() image.Rectangle {
	const forever = 1 << 40 // periods
	return p.bounds.Union(p.bounds.Add(p.shape.shift.Mul(forever))).Inset(-reach)
}

// tracks follows a spaceship and another piece through a period that they share.
func tracks(ship, other *piece) (a, b grid.Track) {
	if !other.moves() || ship.shape.period == other.shape.period {
		return ship.track(1), other.track(1)
	}
	return ship.track(other.shape.period), other.track(ship.shape.period)
}

// track starts so many periods ago, since [grid.MayMeet] looks only at what follows.
func (p *piece) track(periods int) grid.Track {
	shift := p.shape.shift.Mul(periods)
	return grid.Track{Bounds: p.bounds.Sub(shift).Union(p.bounds.Sub(p.shape.shift)), Shift: shift}
}
