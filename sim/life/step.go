package life

import (
	"image"
	"slices"
	"sync"

	"github.com/puzzlebatch/batch/sim"
)

// A program is a rule made ready for the kernels.
type program struct {
	certain  []condition
	clauses  []clause
	conway   bool // it has a kernel of its own
	chancy   bool
	restless bool // even an empty tile can change, so none ever sleeps
}

// A clause is the conditions that hold with the same chance, and so can share their draws.
type clause struct {
	percent    float64
	odds       *odds
	conditions []condition
}

// A condition selects cells by their number of neighbours and their state. Each
// field is 0 or all ones. cmd/asmgen reads this layout.
type condition struct {
	count        [4]uint64 // in binary, lowest bit first
	alive, cares uint64
}

func allOrNone(all bool) uint64 {
	if all {
		return ^uint64(0)
	}
	return 0
}

var conwayProgram = sync.OnceValue(func() program { return compile(Conway()) })

func programFor(r Rule) program {
	if r == Conway() {
		return conwayProgram()
	}
	return compile(r)
}

func compile(r Rule) program {
	p := program{conway: r == Conway()}
	add := func(percent float64, neighbours int, alive, cares bool) {
		if percent <= 0 {
			return
		}
		c := condition{alive: allOrNone(alive), cares: allOrNone(cares)}
		for bit := range c.count {
			c.count[bit] = allOrNone(neighbours>>bit&1 != 0)
		}
		if percent >= 100 {
			p.certain = append(p.certain, c)
			return
		}
		i := slices.IndexFunc(p.clauses, func(c clause) bool { return c.percent == percent })
		if i < 0 {
			i, p.clauses = len(p.clauses), append(p.clauses, clause{percent: percent, odds: newOdds(percent)})
		}
		p.clauses[i].conditions = append(p.clauses[i].conditions, c)
	}
	for n, birth := range r.Birth {
		if add(birth, n, false, birth != r.Survival[n]); birth != r.Survival[n] {
			add(r.Survival[n], n, true, true)
		}
	}
	p.chancy = len(p.clauses) > 0
	p.restless = p.chancy && r.Birth[0] > 0
	return p
}

// surroundings are all that a tile's next generation depends on. cmd/asmgen reads this layout.
type surroundings struct {
	strip                [3]*block // to the west, the tile itself, to the east
	above, below         [3]uint64 // the rows beyond the strip
	westShift, eastShift uint64    // the last columns of the western tile and of this one
}

// blocks is a band's scratch space. It holds no pointers, so the allocator aligns it for vectors.
type blocks struct {
	counts             [4]block
	result, candidates block
	padded             [3]block
}

type scratch struct {
	*blocks
	surroundings
}

var scratches = sync.Pool{New: func() any { return &scratch{blocks: new(blocks)} }}

func (b *Board) stepTiles(band sim.Band) {
	tiles, reaches := b.active[band.Lo:band.Hi], b.reaches[band.Lo:band.Hi]
	plain := b.conway && len(b.immortal) == 0
	if plain && (b.Edge == Open || b.Width%tileSide == 0 && b.Height%tileSide == 0) {
		b.stepPlain(tiles, reaches)
		return
	}
	if plain && b.isLow() {
		reaches[0] = b.stepLow()
		return
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	for i, tile := range tiles {
		if b.conway && b.special != nil && !b.special[tile] {
			kernels.conway(b, tiles[i:i+1], reaches[i:i+1])
		} else {
			reaches[i] = b.stepTile(tile, s)
		}
	}
	s.surroundings = surroundings{} // or the pool would keep the board alive
}

// stepPlain goes through the tiles in turns forwards and backwards, so that it starts with those in the cache.
// Between two schedules it is enough to know that some tile has changed.
func (b *Board) stepPlain(tiles []int32, reaches []reach) {
	const chunk = 32
	chunks := (len(tiles) + chunk - 1) / chunk
	step := kernels.conway
	for n := range chunks {
		if b.generation%2 != 0 {
			n = chunks - 1 - n
		}
		from, to := n*chunk, min((n+1)*chunk, len(tiles))
		step(b, tiles[from:to], reaches[from:to])
		if (b.generation+1)%margin != 0 && slices.Max(reaches[from:to]) != 0 {
			step = kernels.conwayUnseen
		}
	}
}

// stepTile runs any rule on any tile.
func (b *Board) stepTile(tile int32, s *scratch) reach {
	place, cells, inside, immortal := b.place[tile], &b.now[tile], &fullBlock, &emptyBlock
	b.surround(tile, &s.surroundings)
	if b.special != nil && b.special[tile] {
		inside = b.insideAt(place)
		b.fitRaggedEdges(tile, s)
	}
	if len(b.immortal) > 0 && b.immortal[place] != nil {
		immortal = b.immortal[place]
	}

	kernels.count(&s.surroundings, &s.counts)
	if len(b.certain) > 0 {
		kernels.match(&s.result, &s.counts, cells, b.certain)
	} else {
		s.result = block{}
	}
	for i := range b.clauses {
		kernels.match(&s.candidates, &s.counts, cells, b.clauses[i].conditions)
		kernels.draw(&s.result, &s.candidates, b.clauses[i].odds, drawKey(b.generationKey, place))
	}
	if b.chancy && b.quietAt == 0 && !b.changed.Load() && differs(&b.next[tile], &s.result, inside, immortal) {
		b.changed.Store(true)
	}
	r := kernels.commit(&b.next[tile], &s.result, inside, immortal, allOrNone(b.chancy))
	if r != 0 && inside != &fullBlock {
		return everywhere // its last cells are not where a reach looks for them
	}
	return r
}

func differs(earlier, result, inside, immortal *block) bool {
	for i, word := range earlier {
		if word != result[i]&inside[i]|immortal[i] {
			return true
		}
	}
	return false
}

func (b *Board) surround(tile int32, s *surroundings) {
	near := &b.near[tile]
	for column := range 3 {
		s.strip[column] = &b.now[near[3*column+1]]
		s.above[column], s.below[column] = b.now[near[3*column]][wordOf(tileSide-1)], b.now[near[3*column+2]][wordOf(0)]
	}
	s.westShift, s.eastShift = tileSide-1, tileSide-1
}

// fitRaggedEdges corrects the surroundings where a torus closes in the middle of a tile.
func (b *Board) fitRaggedEdges(tile int32, s *scratch) {
	if b.Edge != Torus {
		return
	}
	near := &b.near[tile]
	size := func(k int) image.Point { return b.sizeAt(b.place[near[k]]) }
	own, north, west := size(centre), size(centre-1), size(centre-3)
	s.westShift, s.eastShift = uint64(west.X-1), uint64(own.X-1)
	for column := range 3 {
		s.above[column] = b.now[near[3*column]][wordOf(north.Y-1)]
		if own.Y < tileSide {
			s.padded[column] = *s.strip[column]
			s.padded[column][wordOf(own.Y)] = s.below[column]
			s.strip[column] = &s.padded[column]
		}
	}
}
