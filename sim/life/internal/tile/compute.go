package tile

import (
	"image"
	"slices"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

var (
	emptyBlock grid.Block
	fullBlock  = *rectangle(grid.Side, grid.Side)
)

// rectangle is the block whose first width columns of the first height rows are set.
func rectangle(width, height int) *grid.Block {
	b := new(grid.Block)
	for row := range height {
		b[grid.WordOf(row)] = ^uint64(0) >> (grid.Side - width)
	}
	return b
}

// blocks is a band's scratch space. It holds no pointers, so the allocator aligns it for vectors.
type blocks struct {
	counts             [4]grid.Block
	result, candidates grid.Block
	padded             [3]grid.Block
}

type scratch struct {
	blocks       *blocks
	surroundings surroundings
}

var scratches = sync.Pool{New: func() any { return &scratch{blocks: new(blocks)} }}

// compute steps the active tiles.
func (b *Board) compute(engine *sim.Engine) error {
	tileTime := 200 * time.Nanosecond
	if b.program.conway {
		tileTime = 50 * time.Nanosecond
	} else {
		b.generationKey = generationKey(b.config.Seed, b.Generation)
	}
	if err := engine.Each(len(b.active), tileTime, b.stepBand); err != nil {
		return err
	}
	b.now, b.next = b.next, b.now
	b.Generation++
	if b.program.hasChance && b.quietAt == 0 && !b.changed.Swap(false) && b.Generation >= 2 {
		b.quietAt = b.Generation
	}
	return nil
}

func (b *Board) stepTiles(band sim.Band) {
	tiles, reaches := b.active[band.Lo:band.Hi], b.reaches[band.Lo:band.Hi]
	plain := b.program.conway && len(b.Immortal) == 0
	if plain && (b.config.Edge == rule.Open || b.config.Width%grid.Side == 0 && b.config.Height%grid.Side == 0) {
		b.stepPlain(tiles, reaches)
		return
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	for i, tile := range tiles {
		if b.program.conway && b.special != nil && !b.special[tile] {
			kernels.conway(b, tiles[i:i+1], reaches[i:i+1])
		} else {
			reaches[i] = b.stepTile(tile, s)
		}
	}
	s.surroundings = surroundings{} // or the pool would keep the board alive
}

// stepPlain goes forwards in even generations and backwards in odd ones, to start with the tiles in the cache.
// Between two schedules it is enough to know that some tile has changed.
func (b *Board) stepPlain(tiles []int32, reaches []reach) {
	const chunk = 32
	chunks := (len(tiles) + chunk - 1) / chunk
	step := kernels.conway
	for n := range chunks {
		if b.Generation%2 != 0 {
			n = chunks - 1 - n
		}
		from, to := n*chunk, min((n+1)*chunk, len(tiles))
		step(b, tiles[from:to], reaches[from:to])
		if (b.Generation+1)%margin != 0 && slices.Max(reaches[from:to]) != 0 {
			step = kernels.conwayUntracked
		}
	}
}

// stepTile runs any rule on any tile.
func (b *Board) stepTile(tile int32, s *scratch) reach {
	place, cells, inside, immortal := b.place[tile], &b.now[tile], &fullBlock, &emptyBlock
	b.surround(tile, &s.surroundings)
	if b.special != nil && b.special[tile] {
		inside = b.insideAt(place)
		b.fitRaggedEdges(tile, &s.surroundings, &s.blocks.padded)
	}
	if len(b.Immortal) > 0 && b.Immortal[place] != nil {
		immortal = b.Immortal[place]
	}

	kernels.count(&s.surroundings, &s.blocks.counts)
	if len(b.program.certain) > 0 {
		kernels.match(&s.blocks.result, &s.blocks.counts, cells, b.program.certain)
	} else {
		s.blocks.result = grid.Block{}
	}
	for i := range b.program.clauses {
		kernels.match(&s.blocks.candidates, &s.blocks.counts, cells, b.program.clauses[i].conditions)
		kernels.draw(&s.blocks.result, &s.blocks.candidates, b.program.clauses[i].odds, drawKey(b.generationKey, place))
	}
	if b.program.hasChance && b.quietAt == 0 && !b.changed.Load() && differs(&b.next[tile], &s.blocks.result, inside, immortal) {
		b.changed.Store(true)
	}
	r := kernels.commit(&b.next[tile], &s.blocks.result, inside, immortal, rule.Mask(b.program.hasChance))
	if r != 0 && inside != &fullBlock {
		return everywhere // a ragged tile's last cells are not where a reach looks for them
	}
	return r
}

func differs(earlier, result, inside, immortal *grid.Block) bool {
	for i, word := range earlier {
		if word != result[i]&inside[i]|immortal[i] {
			return true
		}
	}
	return false
}

// fitRaggedEdges corrects the surroundings where a torus closes in the middle of a tile.
func (b *Board) fitRaggedEdges(tile int32, s *surroundings, padded *[3]grid.Block) {
	if b.config.Edge != rule.Torus {
		return
	}
	near := &b.near[tile]
	size := func(k int) image.Point { return b.sizeAt(b.place[near[k]]) }
	own, north, west := size(centre), size(centre-1), size(centre-3)
	s.westShift, s.eastShift = uint64(west.X-1), uint64(own.X-1)
	for column := range 3 {
		s.above[column] = b.now[near[3*column]][grid.WordOf(north.Y-1)]
		if own.Y < grid.Side {
			padded[column] = *s.strip[column]
			padded[column][grid.WordOf(own.Y)] = s.below[column]
			s.strip[column] = &padded[column]
		}
	}
}
