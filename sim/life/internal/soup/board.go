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
	count, rows := 0, b.awake.columns
	for x := range setBits(b.awake.columns) {
		rows |= b.awake.words[x]
		for y := range setBits(b.awake.words[x]) {
			b.tiles[count] = uint16(x*boardSide + y)
			count++
		}
	}
	if rows&rim != 0 {
		return false
	}
	b.generation += stride
	if count == 0 {
		return true
	}
	tiles := b.tiles[:count]
	stepTiles(b.now, b.next, tiles, b.outcomes[:count], b.program)
	b.now, b.next = b.next, b.now
	b.wake(tiles)
	if b.generation%liftInterval == 0 && len(b.shapes) > 0 {
		b.liftGliders(tiles)
	}
	return true
}

// wake notes the outcomes of a step.
func (b *board) wake(tiles []uint16) {
	const westBytes, eastBytes = 0x11111111, 0x88888888
	awake := &b.awake.words
	for x := range setBits(b.awake.columns) {
		awake[x] = 0
	}
	b.occupied.columns |= b.awake.columns
	var columns uint64
	for i, tile := range tiles {
		x, y := uint(tile)/boardSide%boardSide, uint(tile)%boardSide
		changed, alive := ^b.outcomes[i].same, ^b.outcomes[i].empty
		b.occupied.words[x] = b.occupied.words[x]&^(1<<y) | anyOf(alive)<<y
		above := (y - 1) % boardSide
		west, east := (x-1)%boardSide, (x+1)%boardSide
		awake[west] |= rowsReached(changed&westBytes) << above
		awake[x] |= rowsReached(changed) << above
		awake[east] |= rowsReached(changed&eastBytes) << above
		columns |= anyOf(changed) * 0b111 << west
	}
	b.awake.columns = columns
}

// rowsReached has a bit each for the tile above, the tile itself and the one below.
func rowsReached(changed uint32) uint64 {
	const firstBand, lastBand = 0xF << 4, 0xF << (4 * tileBands)
	return anyOf(changed&firstBand) + 2*anyOf(changed) + 4*anyOf(changed&lastBand)
}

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

// appendCells adds the live cells, in the board's own coordinates and in no order.
func (b *board) appendCells(cells []image.Point) []image.Point {
	for tile := range b.occupied.all {
		cells = b.now.appendCells(cells, tile)
	}
	for i := range b.gliders {
		cells = b.gliders[i].appendCells(cells, b.generation)
	}
	return cells
}

func (p *plane) appendCells(cells []image.Point, tile int) []image.Point {
	corner := image.Pt(tile/boardSide, tile%boardSide).Mul(tileSide)
	for y := range tileSide {
		for x := range setBits(uint64(p[y%stride][tile*tileBands+y/stride] >> stride)) {
			cells = append(cells, corner.Add(image.Pt(x, y)))
		}
	}
	return cells
}
