package life

import (
	"image"
	"iter"
	"math/bits"
	"slices"
)

// tiles yields those that are not empty, in row order.
func (b *Board) tiles() iter.Seq2[image.Point, *block] {
	return func(yield func(image.Point, *block) bool) {
		var live []int32
		for tile := range b.now {
			if b.now[tile] != emptyBlock {
				live = append(live, int32(tile))
			}
		}
		slices.SortFunc(live, func(x, y int32) int { return compareRowMajor(b.place[x], b.place[y]) })
		for _, tile := range live {
			if !yield(b.place[tile], &b.now[tile]) {
				return
			}
		}
	}
}

// liveRows yields, in row order, each word of the tiles that has live cells, with the place of its first bit.
func liveRows(tiles iter.Seq2[image.Point, *block]) iter.Seq2[image.Point, uint64] {
	return func(yield func(image.Point, uint64) bool) {
		var places []image.Point
		var strip []block
		flush := func() bool {
			for row := range tileSide {
				for i := range strip {
					if word := strip[i][wordOf(row)]; word != 0 && !yield(places[i].Mul(tileSide).Add(image.Pt(0, row)), word) {
						return false
					}
				}
			}
			places, strip = places[:0], strip[:0]
			return true
		}
		for place, cells := range tiles {
			if len(places) > 0 && places[0].Y != place.Y && !flush() {
				return
			}
			places, strip = append(places, place), append(strip, *cells)
		}
		flush()
	}
}

func cellsOf(tiles iter.Seq2[image.Point, *block]) (cells []image.Point) {
	for at, word := range liveRows(tiles) {
		for ; word != 0; word &= word - 1 {
			cells = append(cells, image.Pt(at.X+bits.TrailingZeros64(word), at.Y))
		}
	}
	return cells
}

// cells lists the live ones in row order.
func (b *Board) cells() []image.Point { return cellsOf(b.tiles()) }

func (b *Board) liveBounds() (r image.Rectangle) {
	for tile := range b.now {
		if whole := image.Rect(0, 0, tileSide, tileSide).Add(b.place[tile].Mul(tileSide)); !whole.In(r) {
			r = r.Union(extent(b.place[tile], &b.now[tile]))
		}
	}
	return r
}

// patternOf is only good for starting a board on the open plane.
func patternOf(tiles iter.Seq2[image.Point, *block]) *Pattern {
	p := &Pattern{tiles: map[image.Point]*block{}}
	for place, cells := range tiles {
		p.tiles[place] = new(*cells)
	}
	return p
}

func patternOfCells(cells []image.Point) *Pattern {
	p := &Pattern{tiles: map[image.Point]*block{}}
	for _, cell := range cells {
		place := tileOf(cell.X, cell.Y)
		if p.tiles[place] == nil {
			p.tiles[place] = new(block)
		}
		p.tiles[place][wordOf(cell.Y)] |= 1 << (cell.X & (tileSide - 1))
	}
	return p
}

// coreOf bounds the cells but for the small spaceships that have left the rest behind.
func coreOf(cells []image.Point, rule Rule) image.Rectangle {
	labels, count := cluster(cells)
	groups := make([][]image.Point, count)
	for i, cell := range cells {
		groups[labels[i]] = append(groups[labels[i]], cell)
	}
	var core, all image.Rectangle
	p := compile(rule)
	for _, g := range groups {
		var bounds image.Rectangle
		for _, cell := range g {
			bounds = bounds.Union(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))})
		}
		all = all.Union(bounds)
		if !flies(g, bounds, &p) {
			core = core.Union(bounds)
		}
	}
	if core.Empty() {
		return all
	}
	return core
}

// flies reports whether a small group is a glider or another spaceship of period 4.
func flies(cells []image.Point, bounds image.Rectangle, p *program) bool {
	const room = 4
	if bounds.Dx() > leafSide-2*room || bounds.Dy() > leafSide-2*room {
		return false
	}
	var quarters [4]leaf
	var start, later leaf
	for _, cell := range cells {
		at := cell.Sub(bounds.Min).Add(image.Pt(room, room))
		start.addRow(at.Y, 1<<at.X)
		at = at.Add(image.Pt(leafSide/2, leafSide/2))
		quarters[at.Y/leafSide*2+at.X/leafSide].addRow(at.Y%leafSide, 1<<(at.X%leafSide))
	}
	stepLeaves(&later, &quarters[0], &quarters[1], &quarters[2], &quarters[3], room, p)
	if later == start || later.count() != start.count() {
		return false
	}
	for k := range 25 {
		shift := image.Pt(k%5-2, k/5-2)
		if !slices.ContainsFunc(cells, func(cell image.Point) bool {
			at := cell.Sub(bounds.Min).Add(image.Pt(room, room)).Add(shift)
			return later.row(at.Y)>>at.X&1 == 0
		}) {
			return true
		}
	}
	return false
}
