package life

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"
	"sync/atomic"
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
	script
	generation    int64
	generationKey uint64

	// All these are indexed by tile. Tiles lie in row order, but for those that
	// the open plane has gained since it was last tidied.
	now, next, saved []block
	near             []around
	linked           []reach // on the open plane: which of near exist
	place            []image.Point
	awake            []uint8

	lone *loneTile // holds those, on a bounded board of one tile

	index    map[int64]int32 // on the open plane
	nextTidy int             // how many tiles the open plane may have before it is tidied
	reserved int             // how many tiles it has memory for
	immortal map[image.Point]*block
	inside   [2][2]*block // the cells on the board, by whether a tile is in the last column and the last row
	special  []bool       // on a bounded board: the tile is near a ragged edge or has immortal cells

	active  []int32 // the tiles of the next step, in order
	reaches []reach // what the step changed in each of them
	witness int     // a tile that lately differed from the board it was compared with

	// With chance: whether the step has changed any cell from two generations before, until one has not.
	changed atomic.Bool
	quietAt int64

	stepBand func(sim.Band)
}

// New returns generation 0.
func New(engine *sim.Engine, c Config) (*Board, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	b := &Board{Config: c, program: programFor(c.Rule), script: c.scriptFrom(0), immortal: map[image.Point]*block{}}
	b.stepBand = b.stepTiles
	if c.Edge == Open {
		b.index = map[int64]int32{}
	}
	b.reserved = int(c.Memory() / tileBytes)
	b.layOut()
	start := b.sow
	if c.Pattern != nil {
		start = b.placePattern
	}
	if err := start(engine); err != nil {
		return nil, err
	}
	for _, cell := range c.Immortal {
		b.addImmortal(cell)
	}
	if err := b.follow(engine); err != nil {
		return nil, err
	}
	copy(b.next, b.now)
	return b, b.wakeAll(engine)
}

// Step computes the next generation. On the open plane it fails if the pattern outgrows MaxCells.
func (b *Board) Step(engine *sim.Engine) error {
	if err := b.compute(engine); err != nil {
		return err
	}
	if !b.scripted() {
		return b.reschedule(engine)
	}
	if b.quietAt == 0 && b.generation >= 2 && !b.chancy && !b.hasChanged() {
		b.quietAt = b.generation
	}
	if err := b.follow(engine); err != nil {
		return err
	}
	// A tile may sleep only once two generations have come by the rule alone.
	if b.generation < b.stirredAt+2 {
		return b.wakeAll(engine)
	}
	return b.reschedule(engine)
}

func (b *Board) compute(engine *sim.Engine) error {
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
	if b.chancy && b.quietAt == 0 && !b.changed.Swap(false) && b.generation >= 2 {
		b.quietAt = b.generation
	}
	return nil
}

func (b *Board) reschedule(engine *sim.Engine) error {
	// A change can cross a narrow tile at a ragged edge within the margin.
	narrow := b.Edge == Torus && min((b.Width-1)%tileSide, (b.Height-1)%tileSide) < margin
	if b.restless || b.generation%margin != 0 && !narrow && b.hasChanged() {
		return nil
	}
	return b.schedule(engine)
}

func (b *Board) hasChanged() bool {
	return slices.ContainsFunc(b.reaches, func(r reach) bool { return r != 0 })
}

// schedule turns the last step's reaches into the tiles of the next steps.
func (b *Board) schedule(engine *sim.Engine) error {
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
		if err := b.grow(engine); err != nil {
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
