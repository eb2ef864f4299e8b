package seating

import (
	"image"
	"image/color"
	"math/bits"
	"slices"
	"sync/atomic"
	"time"

	"github.com/puzzlebatch/batch/sim"
)

// A Board simulates one part of any grid, step by step. It is a [sim.Model].
//
// Each step overwrites the board of two steps before, and only a tile that sees
// a cell that differs from two steps before can itself come out different. So
// settled and blinking regions alike cost nothing, and the run is over when no
// tile is left to visit.
//
// A tile is 16×16 cells, one vector. It knows how far its seats look, and longer sight lines are kept as lists
// (far.go). Bands get equal numbers of tiles to visit, not of rows.
type Board struct {
	grid *Grid

	// A plane is a row of strips, each 16 cells wide and stride rows long, so that a tile is
	// 16 adjacent words. One tile of floor surrounds the grid.
	seats, now, next []uint16
	stride           int
	across, down     int // in tiles, with the border

	fourCrowds uint64  // all ones in part 1
	depth      []uint8 // how far each tile's seats look; 0 if it has none
	far        farSight

	visit, visitNext []atomic.Uint64 // a bit for each tile, row by row
	changed          atomic.Bool
	steps            int

	// The words of visit are cut into shares of equal work, and the bands divide the shares.
	shares    [shareCount + 1]int
	shareTime time.Duration
	stepBand  func(sim.Band)
}

const (
	shareCount = 240
	tileTime   = 50 * time.Nanosecond
)

// NewBoard returns g's starting position under the given part's rule.
func NewBoard(engine *sim.Engine, g *Grid, part Part) (*Board, error) {
	b := allocateBoard(g)
	return b, b.start(engine, part)
}

func allocateBoard(g *Grid) *Board {
	b := &Board{grid: g, across: tilesFor(g.Width) + 2, down: tilesFor(g.Height) + 2}
	// An odd number of cache lines keeps neighbouring strips out of each other's cache sets.
	b.stride = ((b.down+1)/2 | 1) * 2 * tileSide
	size, tiles := b.stride*b.across, b.across*b.down
	b.seats, b.now, b.next = make([]uint16, size), make([]uint16, size), make([]uint16, size)
	b.depth = make([]uint8, tiles)
	b.visit, b.visitNext = make([]atomic.Uint64, tiles/64+2), make([]atomic.Uint64, tiles/64+2)
	b.stepBand = b.stepShares
	return b
}

func tilesFor(cells int) int { return (cells + tileSide - 1) / tileSide }

// word is the index in a plane of the word that holds cell (x, y).
func (b *Board) word(x, y int) int { return (x/tileSide+1)*b.stride + y + tileSide }

func (b *Board) start(engine *sim.Engine, part Part) error {
	b.steps, b.fourCrowds, b.far = 0, 0, farSight{}
	if part == Part1 {
		b.fourCrowds = ^uint64(0)
	}
	b.changed.Store(true)
	for i := range b.visit {
		b.visit[i].Store(^uint64(0))
	}
	err := engine.Each(b.down-2, time.Duration(b.across)*tileTime, func(band sim.Band) {
		for ty := band.Lo; ty < band.Hi; ty++ {
			b.loadTiles(ty)
		}
	})
	if err != nil || part == Part1 {
		return err
	}
	return b.survey(engine)
}

// loadTiles copies one row of tiles from the grid.
func (b *Board) loadTiles(ty int) {
	g, words := b.grid, wordsFor(b.grid.Width)
	top := ty * tileSide
	for tx := range b.across - 2 {
		at, shift := b.word(tx*tileSide, top), tx%4*tileSide
		var anySeat uint16
		for y := range min(tileSide, g.Height-top) {
			from := (top+y)*words + tx/4
			seats, taken := uint16(g.seats[from]>>shift), uint16(0)
			if g.Occupied > 0 {
				taken = uint16(g.taken[from] >> shift)
			}
			b.seats[at+y], b.now[at+y], b.next[at+y] = seats, taken, taken
			anySeat |= seats
		}
		b.depth[(ty+1)*b.across+tx+1] = uint8(min(anySeat, 1))
	}
}

// Step computes the next generation.
func (b *Board) Step(engine *sim.Engine) error {
	if b.steps < 8 || b.steps%16 == 0 {
		b.balance()
		engine.Report(int64(b.steps), 0)
	}
	b.changed.Store(false)
	err := engine.Each(shareCount, b.shareTime, b.stepBand)
	b.now, b.next = b.next, b.now
	b.visit, b.visitNext = b.visitNext, b.visit
	b.steps++
	return err
}

// Finished reports whether the board has settled or is known to oscillate.
func (b *Board) Finished() bool { return !b.changed.Load() }

// Occupied counts the seats that are.
func (b *Board) Occupied() int { return countPlane(b.now) }

// balance cuts the tiles to visit into equal shares.
func (b *Board) balance() {
	total := 0
	for i := range b.visit {
		total += bits.OnesCount64(b.visit[i].Load())
	}
	share, before := 1, 0
	for i := range b.visit {
		before += bits.OnesCount64(b.visit[i].Load())
		for ; share < shareCount && before*shareCount >= total*share; share++ {
			b.shares[share] = i + 1
		}
	}
	b.shares[shareCount] = len(b.visit)
	b.shareTime = time.Duration(total) * tileTime / shareCount
}

func (b *Board) stepShares(band sim.Band) {
	changed := false
	row, rowStart := 0, -b.across
	for i := b.shares[band.Lo]; i < b.shares[band.Hi]; i++ {
		pending := b.visit[i].Load()
		if pending == 0 {
			continue
		}
		b.visit[i].Store(0)
		for ; pending != 0; pending &= pending - 1 {
			tile := i*64 + bits.TrailingZeros64(pending)
			if tile >= len(b.depth) || b.depth[tile] == 0 {
				continue
			}
			if tile-rowStart >= b.across {
				row = tile / b.across
				rowStart = row * b.across
			}
			at, depth := (tile-rowStart)*b.stride+row*tileSide, int(b.depth[tile])
			var c change
			if depth == tileSide {
				c = b.stepFarTile(tile, row, at)
			} else {
				c = kernels.stepTile(b, at, depth, &noRays)
			}
			if c.columns != 0 {
				changed = true
				b.wakeAround(tile, depth, c)
			}
		}
	}
	if changed && !b.changed.Load() { // a store would take the board's cache line from the other bands
		b.changed.Store(true)
	}
}

// wakeAround schedules the tiles that can see a change. Sight is mutual, so
// those lie within the changed tile's own depth.
func (b *Board) wakeAround(tile, depth int, c change) {
	columns := uint64(0b010)
	if c.columns<<(tileSide-depth) != 0 {
		columns |= 0b001
	}
	if c.columns>>(tileSide-depth) != 0 {
		columns |= 0b100
	}
	b.wake(tile-1, columns)
	if c.rows<<(2*(tileSide-depth)) != 0 {
		b.wake(tile-1-b.across, columns)
	}
	if c.rows>>(2*(tileSide-depth)) != 0 {
		b.wake(tile-1+b.across, columns)
	}
}

// wake schedules the tiles first+i for each bit i.
func (b *Board) wake(first int, tiles uint64) {
	word, shift := uint(first)/64, uint(first)%64
	if low := tiles << shift; low&^b.visitNext[word].Load() != 0 {
		b.visitNext[word].Or(low)
	}
	if high := tiles >> 1 >> (63 - shift); high != 0 {
		b.visitNext[word+1].Or(high)
	}
}

// Result is how a board has ended, once it is [Board.Finished].
func (b *Board) Result() Result {
	last, before := countPlane(b.now), countPlane(b.next)
	if last == before && slices.Equal(b.now, b.next) {
		// A settled board is seen one step late, except at the start, where both planes were equal.
		return Result{Settled, max(1, b.steps-1), [2]int{last, last}}
	}
	return Result{Oscillates, b.steps, [2]int{min(last, before), max(last, before)}}
}

func countPlane(plane []uint16) (n int) {
	for ; len(plane) >= 4; plane = plane[4:] {
		n += bits.OnesCount64(uint64(plane[0]) | uint64(plane[1])<<16 | uint64(plane[2])<<32 | uint64(plane[3])<<48)
	}
	return n
}

func (b *Board) has(plane []uint16, x, y int) bool { return plane[b.word(x, y)]>>(x%tileSide)&1 != 0 }

// Bounds is the whole grid.
func (b *Board) Bounds() image.Rectangle { return image.Rect(0, 0, b.grid.Width, b.grid.Height) }

// Paint draws floor dark, empty seats blue and occupied seats yellow.
func (b *Board) Paint(canvas sim.Canvas) {
	canvas.Fill(func(x, y int) color.RGBA {
		switch {
		case b.has(b.now, x, y):
			return color.RGBA{R: 255, G: 200, B: 60, A: 255}
		case b.has(b.seats, x, y):
			return color.RGBA{R: 60, G: 100, B: 160, A: 255}
		}
		return color.RGBA{R: 20, G: 22, B: 28, A: 255}
	})
}
