package soup

import (
	"image"
	"iter"
	"math/bits"

	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// A board is a fixed square that holds nearly every small soup to its end. It computes only
// the tiles near a cell that differs from a step before, so still lifes and blinkers cost nothing.
type board struct {
	now, next *plane // they are equal in each tile that is not awake
	program   *program
	shapes    map[shape]image.Point // the gliders, with their shifts, if the rule has them

	generation      int64
	awake, occupied tileSet
	gliders         []glider

	tiles    [boardSide * boardSide]uint16 // of the present step
	outcomes [boardSide * boardSide]outcome
}

// A tileSet has tile (x, y) in bit y of word x. Tile number t is (t/64, t%64).
type tileSet struct {
	words   [boardSide]uint64
	columns uint64 // all that have a tile, and perhaps more
}

func (s *tileSet) all(yield func(tile int) bool) {
	for x := range setBits(s.columns) {
		for y := range setBits(s.words[x]) {
			if !yield(x*boardSide + y) {
				return
			}
		}
	}
}

// shadows has a bit for each column, and for each row, that has a tile.
func (s *tileSet) shadows() (columns, rows uint64) {
	for x := range setBits(s.columns) {
		columns |= min(s.words[x], 1) << x
		rows |= s.words[x]
	}
	return columns, rows
}

// appendTo is the loop of [tileSet.all] written out, since each step needs it.
func (s *tileSet) appendTo(tiles []uint16) (_ []uint16, rows uint64) {
	for columns := s.columns; columns != 0; columns &= columns - 1 {
		x := bits.TrailingZeros64(columns)
		rows |= s.words[x]
		for word := s.words[x]; word != 0; word &= word - 1 {
			tiles = append(tiles, uint16(x*boardSide+bits.TrailingZeros64(word)))
		}
	}
	return tiles, rows
}

func setBits(word uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; word != 0; word &= word - 1 {
			if !yield(bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// inland is where cells may be put: the rim is never computed, and a new cell wakes the tiles around it.
var inland = image.Rect(0, 0, boardSide*tileSide, boardSide*tileSide).Inset(2 * tileSide)

// origin is where a soup's cell (0, 0) goes: a usual soup starts in the middle of one tile.
var origin = image.Pt(boardSide/2*tileSide+stride, boardSide/2*tileSide+stride)

func newBoard(r rule.Rule) *board {
	b := &board{now: new(plane), next: new(plane), program: compile(r)}
	b.shapes = gliderShapes(b.program)
	return b
}

// start reports whether the cells fit.
func (b *board) start(cells []image.Point) bool {
	for tile := range b.occupied.all {
		b.erase(tile)
	}
	for tile := range b.awake.all {
		b.erase(tile)
	}
	b.generation, b.awake, b.occupied, b.gliders = 0, tileSet{}, tileSet{}, b.gliders[:0]
	for _, cell := range cells {
		if !cell.Add(origin).In(inland) {
			return false
		}
		b.add(cell.Add(origin))
	}
	return true
}

func (b *board) erase(tile int) {
	for i := range stride {
		*b.now[i].of(tile), *b.next[i].of(tile) = [tileBands]uint32{}, [tileBands]uint32{}
	}
	b.occupied.words[tile/boardSide] &^= 1 << (tile % boardSide)
}

func (p *part) of(tile int) *[tileBands]uint32 { return (*[tileBands]uint32)(p[tile*tileBands:]) }

// add makes an inland cell alive.
func (b *board) add(cell image.Point) {
	x, y := uint(cell.X), uint(cell.Y)
	column := x / tileSide
	b.now[y%stride][column*boardSide*tileBands+y/stride] |= 1 << (x%tileSide + stride)
	b.occupied.words[column] |= 1 << (y / tileSide)
	b.occupied.columns |= 1 << column
	rows := uint64(1)<<((y-stride)/tileSide) | 1<<((y+stride)/tileSide)
	west, east := (x-stride)/tileSide, (x+stride)/tileSide
	b.awake.words[west] |= rows
	b.awake.words[east] |= rows
	b.awake.columns |= 1<<west | 1<<east
}

// step advances by one stride. It does not, and says so, if the soup has outgrown the board.
func (b *board) step() bool {
	const rim = 1 | 1<<(boardSide-1)
	if !b.landGliders() {
		return false
	}
	tiles, rows := b.awake.appendTo(b.tiles[:0])
	if (b.awake.columns|rows)&rim != 0 {
		return false
	}
	b.generation += stride
	for i := range b.gliders {
		g := &b.gliders[i]
		g.corner = g.corner.Add(g.shift)
	}
	if len(tiles) == 0 {
		return true
	}
	stepTiles(b.now, b.next, tiles, b.outcomes[:len(tiles)], b.program)
	b.now, b.next = b.next, b.now
	b.wake(tiles)
	if b.generation%liftInterval == 0 && len(b.shapes) > 0 {
		b.liftGliders(tiles)
	}
	return true
}

// wake notes the outcomes of a step.
func (b *board) wake(tiles []uint16) {
	b.occupied.columns |= b.awake.columns
	b.awake = tileSet{}
	awake, occupied, outcomes := &b.awake.words, &b.occupied.words, b.outcomes[:len(tiles)]
	var columns uint64
	for i, tile := range tiles {
		x, y := uint(tile)/boardSide%boardSide, uint(tile)%boardSide
		occupied[x] = occupied[x]&^(1<<y) | anyOf(^outcomes[i].empty)<<y
		changed := ^outcomes[i].same
		reach := reaches[0][uint8(changed)] | reaches[1][uint8(changed>>8|changed>>16)] | reaches[2][changed>>24]
		above := uint64(1) << ((y - 1) % boardSide)
		west, east := (x-1)%boardSide, (x+1)%boardSide
		awake[west] |= uint64(reach&0b111) * above
		awake[x] |= uint64(reach>>3&0b111) * above
		awake[east] |= uint64(reach>>6) * above
		columns |= anyOf(changed) * 0b111 << west
	}
	b.awake.columns = columns
}

// reaches says which of the 3×3 tiles, column by column, a change wakes. It goes by a byte of
// an outcome: the one with the first band, one in between, and the one with the last band.
var reaches = func() (r [3][256]uint16) {
	const westBytes, eastBytes = 0x11, 0x88
	for i, rows := range [...]uint16{0b011, 0b010, 0b110} {
		for changed := 1; changed < len(r[i]); changed++ {
			r[i][changed] = rows << 3
			if changed&westBytes != 0 {
				r[i][changed] |= rows
			}
			if changed&eastBytes != 0 {
				r[i][changed] |= rows << 6
			}
		}
	}
	return r
}()

// anyOf is 1 if a bit is set, without a branch.
func anyOf(mask uint32) uint64 { return -uint64(mask) >> 63 }

// asleep reports whether all but the lifted gliders repeats with each step.
func (b *board) asleep() bool { return b.awake.columns == 0 }

func (b *board) population() int64 {
	n := gliderCells * len(b.gliders)
	for tile := range b.occupied.all {
		n += b.now.count(tile)
	}
	return int64(n)
}

func (p *plane) count(tile int) (n int) {
	for i := range p {
		w := p[i].of(tile)
		n += bits.OnesCount64(uint64(w[0])|uint64(w[1])<<32) + bits.OnesCount64(uint64(w[2])|uint64(w[3])<<32) + bits.OnesCount64(uint64(w[4])|uint64(w[5])<<32)
	}
	return n
}

// appendCells adds all live cells, in the board's own coordinates.
func (b *board) appendCells(cells []image.Point) []image.Point {
	cells = b.appendTiles(cells)
	for i := range b.gliders {
		cells = b.gliders[i].appendCells(cells)
	}
	return cells
}

// appendTiles leaves out the lifted gliders. It goes in row order, which spares the census a sort.
func (b *board) appendTiles(cells []image.Point) []image.Point {
	columns, rows := b.occupied.shadows()
	for tileRow := range setBits(rows) {
		tiles := b.tiles[:0]
		for x := range setBits(columns) {
			if b.occupied.words[x]>>tileRow&1 != 0 {
				tiles = append(tiles, uint16(x*boardSide+tileRow))
			}
		}
		cells = b.now.appendStrip(cells, tiles)
	}
	return cells
}

func (p *plane) appendStrip(cells []image.Point, tiles []uint16) []image.Point {
	for y := range tileSide {
		for _, tile := range tiles {
			for row := p.row(int(tile), y); row != 0; row &= row - 1 {
				cells = append(cells, cornerOf(int(tile)).Add(image.Pt(bits.TrailingZeros32(row), y)))
			}
		}
	}
	return cells
}

// row has the tile's column x in bit x.
func (p *plane) row(tile, y int) uint32 {
	return p[uint(y)%stride][tile*tileBands+int(uint(y)/stride)] >> stride
}

func cornerOf(tile int) image.Point { return image.Pt(tile/boardSide, tile%boardSide).Mul(tileSide) }
