package tile

import (
	"image"
	"maps"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// New returns generation 0.
func New(engine *sim.Engine, c Config) (*Board, error) {
	b := &Board{config: c, program: programFor(c.Rule), edits: c.editsFrom(0)}
	b.stepBand = b.stepTiles
	if c.Edge == rule.Open {
		b.index = map[int64]int32{}
	}
	b.reserved = int(c.Memory() / tileBytes)
	b.layOut()
	start := b.randomise
	if c.Pattern != nil {
		start = b.placePattern
	}
	if err := start(engine); err != nil {
		return nil, err
	}
	for _, cell := range c.Immortal {
		b.addImmortal(cell)
	}
	if err := b.applyEdits(engine); err != nil {
		return nil, err
	}
	copy(b.next, b.now)
	return b, b.wakeAll(engine)
}

// Fork returns a copy of the present generation that goes on with the later edits of c.
func (b *Board) Fork(c Config) *Board {
	f := &Board{
		config: b.config, program: b.program, edits: c.editsFrom(b.Generation + 1), editedAt: b.editedAt, Generation: b.Generation,
		now: slices.Clone(b.now), next: slices.Clone(b.next), saved: slices.Clone(b.saved),
		near: slices.Clone(b.near), linked: slices.Clone(b.linked), place: slices.Clone(b.place), awake: slices.Clone(b.awake),
		index: maps.Clone(b.index), compactAt: b.compactAt, reserved: b.reserved,
		Immortal: grid.Collect(b.Immortal.InOrder), inside: b.inside, special: slices.Clone(b.special),
		active: slices.Clone(b.active), reaches: slices.Clone(b.reaches), quietAt: b.quietAt,
	}
	f.config.Edits = c.Edits
	f.stepBand = f.stepTiles
	return f
}

// layOut makes the tiles of a bounded board or of a random start.
func (b *Board) layOut() {
	across, down := tilesFor(b.config.Width), tilesFor(b.config.Height)
	if b.config.Edge == rule.Open && b.config.Pattern != nil {
		b.allocate(1, 2*b.config.PatternTiles+16)
		return
	}
	tiles := 1 + across*down
	b.inside[1][1] = &fullBlock
	// The four corners have every size that a tile can have.
	for _, corner := range [...]image.Point{{0, 0}, {across - 1, 0}, {0, down - 1}, {across - 1, down - 1}} {
		size := b.sizeAt(corner)
		if inside := &b.inside[size.X/grid.Side][size.Y/grid.Side]; *inside == nil {
			*inside = rectangle(size.X, size.Y)
		}
	}
	if b.config.Edge == rule.Open {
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
			if all := image.Rect(0, 0, across, down); b.config.Edge == rule.Torus || p.In(all) {
				p = p.Mod(all)
				b.near[tile][k] = b.find(p)
				b.special[tile] = b.special[tile] || b.sizeAt(p) != image.Pt(grid.Side, grid.Side)
			}
		}
	}
}

func (b *Board) allocate(tiles, capacity int) {
	planes := make([]grid.Block, 3*capacity)
	plane := func(i int) []grid.Block { return planes[i*capacity:][:tiles:capacity] }
	b.now, b.next, b.saved = plane(0), plane(1), plane(2)
	b.near, b.place, b.awake = make([]around, tiles, capacity), make([]image.Point, tiles, capacity), make([]uint8, tiles, capacity)
	b.linked = make([]reach, tiles, capacity)
}

// placePattern copies each of the pattern's tiles onto the board's tiles that it overlaps: up to four.
func (b *Board) placePattern(engine *sim.Engine) error {
	for place, cells := range b.config.Pattern {
		if err := b.reserve(engine); err != nil {
			return err
		}
		corner := place.Mul(grid.Side).Add(b.config.Offset)
		shiftX, shiftY := corner.X&(grid.Side-1), corner.Y&(grid.Side-1)
		var parts [2][2]grid.Block
		for row := range grid.Side {
			word, y := cells[grid.WordOf(row)], row+shiftY
			parts[y/grid.Side][0][grid.WordOf(y)], parts[y/grid.Side][1][grid.WordOf(y)] = word<<shiftX, word>>1>>(63-shiftX)
		}
		for i := range 4 {
			if part := &parts[i/2][i%2]; !part.Empty() {
				tile := b.tileAt(grid.PlaceOf(corner).Add(image.Pt(i%2, i/2)))
				for k, word := range part {
					b.now[tile][k] |= word
				}
			}
		}
	}
	return nil
}

// randomise makes the random start.
func (b *Board) randomise(engine *sim.Engine) error {
	if b.config.Density <= 0 {
		return nil
	}
	odds, key := newOdds(100*b.config.Density), generationKey(b.config.Seed, startGeneration)
	return engine.Each(len(b.now)-1, 200*time.Nanosecond, func(band sim.Band) {
		for tile := band.Lo + 1; tile <= band.Hi; tile++ {
			if inside := b.insideAt(b.place[tile]); b.config.Density >= 1 {
				b.now[tile] = *inside
			} else {
				kernels.draw(&b.now[tile], inside, odds, drawKey(key, b.place[tile]))
			}
		}
	})
}
