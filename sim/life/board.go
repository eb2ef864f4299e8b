package life

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/sim"
)

// A Board is a running simulation. It is a [sim.Model].
//
// A step overwrites the generation before last, so a tile that it leaves out
// repeats with period 2. That is right if nothing near it differed from two
// generations before; with chance, only if nothing near it was alive.
type Board struct {
	Config
	program
	generation    int64
	generationKey uint64

	// All these are indexed by tile. Tiles lie in row order, but for those that
	// the open plane has gained since it was last tidied.
	now, next, saved []block
	near             []around
	linked           []reach // on the open plane: which of near exist
	place            []image.Point
	awake            []uint8

	index    map[int64]int32 // on the open plane
	nextTidy int             // how many tiles the open plane may have before it is tidied
	immortal map[image.Point]*block
	inside   [2][2]*block // the cells on the board, by whether a tile is in the last column and the last row
	special  []bool       // on a bounded board: the tile is near a ragged edge or has immortal cells

	active  []int32 // the tiles of the next step, in order
	reaches []reach // what the step changed in each of them
	witness int     // a tile that lately differed from the board it was compared with

	stepBand func(sim.Band)
}

// New returns generation 0.
func New(engine *sim.Engine, c Config) (*Board, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	b := &Board{Config: c, program: compile(c.Rule), immortal: map[image.Point]*block{}}
	b.stepBand = b.stepTiles
	if c.Edge == Open {
		b.index = map[int64]int32{}
	}
	b.layOut()
	if c.Pattern != nil {
		c.Pattern.eachWord(func(x, y int, word uint64) { b.setCells(x+c.Offset.X, y+c.Offset.Y, word) })
	} else if err := b.sow(engine); err != nil {
		return nil, err
	}
	for _, cell := range c.Immortal {
		b.addImmortal(cell)
	}
	copy(b.next, b.now)
	for tile := 1; tile < len(b.now); tile++ {
		b.active, b.reaches = append(b.active, int32(tile)), append(b.reaches, reachOf(&b.now[tile])|1<<centre)
	}
	return b, b.schedule()
}

// layOut makes the tiles of a bounded board or of a random start.
func (b *Board) layOut() {
	across, down := tilesFor(b.Width), tilesFor(b.Height)
	if b.Edge == Open && b.Pattern != nil {
		b.allocate(1, 2*len(b.Pattern.tiles)+16)
		return
	}
	tiles := 1 + across*down
	lastWidth, lastHeight := b.Width-(across-1)*tileSide, b.Height-(down-1)*tileSide
	b.inside = [2][2]*block{{&fullBlock, rectangle(tileSide, lastHeight)}, {rectangle(lastWidth, tileSide), rectangle(lastWidth, lastHeight)}}
	if b.Edge == Open {
		b.allocate(1, tiles+8*(across+down))
		for i := range across * down {
			b.tileAt(image.Pt(i%across, i/across))
		}
		return
	}

	b.allocate(tiles, tiles)
	b.special = make([]bool, tiles)
	for tile := 1; tile < tiles; tile++ {
		b.place[tile] = image.Pt((tile-1)%across, (tile-1)/across)
		for k := range b.near[tile] {
			p := b.place[tile].Add(aroundOffset(k))
			if all := image.Rect(0, 0, across, down); b.Edge == Torus || p.In(all) {
				p = p.Mod(all)
				b.near[tile][k] = int32(1 + p.Y*across + p.X)
				b.special[tile] = b.special[tile] || b.sizeAt(p) != image.Pt(tileSide, tileSide)
			}
		}
	}
}

func (b *Board) allocate(tiles, capacity int) {
	b.now, b.next, b.saved = make([]block, tiles, capacity), make([]block, tiles, capacity), make([]block, tiles, capacity)
	b.near, b.place, b.awake = make([]around, tiles, capacity), make([]image.Point, tiles, capacity), make([]uint8, tiles, capacity)
	b.linked = make([]reach, tiles, capacity)
}

// sizeAt is how much of a tile lies within Width and Height.
func (b *Board) sizeAt(place image.Point) image.Point {
	return image.Pt(min(tileSide, b.Width-place.X*tileSide), min(tileSide, b.Height-place.Y*tileSide))
}

func (b *Board) insideAt(place image.Point) *block {
	size := b.sizeAt(place)
	return b.inside[1-size.X/tileSide][1-size.Y/tileSide]
}

// find returns the tile at a place; on the open plane, 0 if there is none.
func (b *Board) find(place image.Point) int32 {
	if b.Edge == Open {
		return b.index[placeKey(place)]
	}
	return int32(1 + place.Y*tilesFor(b.Width) + place.X)
}

// setCells makes alive the cells of word, whose bit 0 is cell (x, y).
func (b *Board) setCells(x, y int, word uint64) {
	shift := x & (tileSide - 1)
	for i, part := range [...]uint64{word << shift, word >> 1 >> (63 - shift)} {
		if part != 0 {
			tile := b.tileAt(tileOf(x+i*tileSide, y))
			b.now[tile][wordOf(y)] |= part
		}
	}
}

func (b *Board) addImmortal(cell image.Point) {
	b.setCells(cell.X, cell.Y, 1)
	place := tileOf(cell.X, cell.Y)
	if b.immortal[place] == nil {
		b.immortal[place] = new(block)
	}
	b.immortal[place][wordOf(cell.Y)] |= 1 << (cell.X & (tileSide - 1))
	if b.special != nil {
		b.special[b.find(place)] = true
	}
}

// sow makes the random start.
func (b *Board) sow(engine *sim.Engine) error {
	if b.Density <= 0 {
		return nil
	}
	odds, key := newOdds(100*b.Density), generationKey(b.Seed, sowing)
	return engine.Each(len(b.now)-1, 200*time.Nanosecond, func(band sim.Band) {
		for tile := band.Lo + 1; tile <= band.Hi; tile++ {
			if inside := b.insideAt(b.place[tile]); b.Density >= 1 {
				b.now[tile] = *inside
			} else {
				kernels.draw(&b.now[tile], inside, odds, drawKey(key, b.place[tile]))
			}
		}
	})
}

// Step computes the next generation. On the open plane it fails if the pattern outgrows MaxCells.
func (b *Board) Step(engine *sim.Engine) error {
	tileTime := 200 * time.Nanosecond
	if b.conway {
		tileTime = 50 * time.Nanosecond
	} else {
		b.generationKey = generationKey(b.Seed, b.generation)
	}
	if err := engine.Each(len(b.active), tileTime, b.stepBand); err != nil {
		return err
	}
	b.now, b.next = b.next, b.now
	b.generation++
	// A change can cross a narrow tile at a ragged edge within the margin.
	narrow := b.Edge == Torus && min((b.Width-1)%tileSide, (b.Height-1)%tileSide) < margin
	if b.restless || b.generation%margin != 0 && !narrow && slices.ContainsFunc(b.reaches, func(r reach) bool { return r != 0 }) {
		return nil
	}
	return b.schedule()
}

// schedule turns the last step's reaches into the tiles of the next steps.
func (b *Board) schedule() error {
	awake, missing := b.awake, reach(0)
	for i, tile := range b.active {
		// Plain stores, with tile 0 taking the unwanted ones: branches would be
		// mispredicted, and or-ing would make each tile wait for the one before.
		r, near := int32(b.reaches[i]), &b.near[tile]
		awake[near[0]&(r<<31>>31)] = 1
		awake[near[1]&(r<<30>>31)] = 1
		awake[near[2]&(r<<29>>31)] = 1
		awake[near[3]&(r<<28>>31)] = 1
		awake[near[4]&(r<<27>>31)] = 1
		awake[near[5]&(r<<26>>31)] = 1
		awake[near[6]&(r<<25>>31)] = 1
		awake[near[7]&(r<<24>>31)] = 1
		awake[near[8]&(r<<23>>31)] = 1
		missing |= reach(r) &^ b.linked[tile]
	}
	if b.Edge == Open && (missing != 0 || b.generation == 0) {
		if err := b.grow(); err != nil {
			return err
		}
	}
	b.awake[0] = 0
	b.active = collect(b.active, b.awake)
	b.reaches = slices.Grow(b.reaches[:0], len(b.active))[:len(b.active)]
	return nil
}

// collect lists the set flags, reusing list, and clears them.
func collect(list []int32, flags []uint8) []int32 {
	list, n, i := slices.Grow(list[:0], len(flags)+1)[:len(flags)+1], 0, 0
	for ; i+8 <= len(flags); i += 8 {
		for eight := binary.LittleEndian.Uint64(flags[i:]); eight != 0; eight &= eight - 1 {
			list[n] = int32(i + bits.TrailingZeros64(eight)/8)
			n++
		}
	}
	for ; i < len(flags); i++ {
		list[n] = int32(i)
		n += int(flags[i])
	}
	clear(flags)
	return list[:n]
}
