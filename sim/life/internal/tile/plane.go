package tile

import (
	"fmt"
	"image"
	"math/bits"
	"slices"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

// tileAt returns the tile at a place, making it if the open plane has none there.
func (b *Board) tileAt(place image.Point) int32 {
	if tile := b.find(place); tile != 0 {
		return tile
	}
	tile := int32(len(b.now))
	b.now, b.next, b.saved = append(b.now, grid.Block{}), append(b.next, grid.Block{}), append(b.saved, grid.Block{})
	b.near, b.place, b.awake = append(b.near, around{}), append(b.place, place), append(b.awake, 0)
	b.linked = append(b.linked, 0)
	b.index[placeKey(place)] = tile
	for k := range b.near[tile] {
		if other := b.find(place.Add(aroundOffset(k))); other != 0 {
			b.link(tile, k, other)
			b.link(other, len(around{})-1-k, tile)
		}
	}
	return tile
}

func (b *Board) link(tile int32, k int, other int32) {
	b.near[tile][k] = other
	b.linked[tile] |= 1 << k
}

// grow makes and wakes the missing tiles that the last step reached.
func (b *Board) grow(engine *sim.Engine) error {
	limit := int(max(1, b.config.MaxCells/grid.Area))
	// The slack spares a pattern that stays near the limit a compaction in every step.
	ceiling := limit + limit/4 + 32
	for i, tile := range b.active {
		for wanted := b.reaches[i] &^ b.linked[tile]; wanted != 0 && len(b.now) <= 2*ceiling; wanted &= wanted - 1 {
			made := b.tileAt(b.place[tile].Add(aroundOffset(bits.TrailingZeros16(uint16(wanted)))))
			b.awake[made] = 1
			if err := b.reserve(engine); err != nil {
				return err
			}
		}
	}
	if b.Generation == 0 {
		b.compactAt = min(2*len(b.now)+32, ceiling)
	}
	if len(b.now) <= b.compactAt {
		return nil
	}
	if len(b.now) <= 2*ceiling {
		b.compact()
	}
	if len(b.now)-1 > limit {
		return fmt.Errorf("at generation %d the pattern's tiles are %w of %d cells", b.Generation, sim.ErrTooLarge, b.config.MaxCells)
	}
	b.compactAt = min(2*len(b.now)+32, ceiling)
	return nil
}

// reserve asks for a quarter more memory whenever the tiles have filled what was reserved.
func (b *Board) reserve(engine *sim.Engine) error {
	if len(b.now) <= b.reserved {
		return engine.Err()
	}
	b.reserved = len(b.now) + len(b.now)/4
	if err := engine.Grow(int64(b.reserved)*tileBytes - b.config.Memory()); err != nil {
		return fmt.Errorf("at generation %d %w", b.Generation, err)
	}
	return nil
}

// compact drops the tiles that are empty and asleep, and puts the rest in row order.
func (b *Board) compact() {
	order := b.inRowOrder(func(tile int32) bool {
		return b.awake[tile] != 0 || !b.now[tile].Empty() || !b.next[tile].Empty() || !b.saved[tile].Empty()
	})
	renumbered, kept := make([]int32, len(b.now)), 1+len(order)
	for i, tile := range order {
		renumbered[tile] = int32(1 + i)
	}
	// Swapping each tile straight to its place needs no second copy of the board.
	for tile, to := int32(1), slices.Clone(renumbered); int(tile) < len(to); tile++ {
		for other := to[tile]; other != 0 && other != tile; other = to[tile] {
			for _, plane := range [...][]grid.Block{b.now, b.next, b.saved} {
				swap(plane, tile, other)
			}
			swap(b.near, tile, other)
			swap(b.place, tile, other)
			swap(b.awake, tile, other)
			swap(to, tile, other)
		}
	}
	b.now, b.next, b.saved = b.now[:kept], b.next[:kept], b.saved[:kept]
	b.near, b.linked, b.place, b.awake = b.near[:kept], b.linked[:kept], b.place[:kept], b.awake[:kept]
	clear(b.index)
	clear(b.linked)
	b.lastDifferent = 0
	for tile := int32(1); int(tile) < kept; tile++ {
		b.index[placeKey(b.place[tile])] = tile
		for k, was := range b.near[tile] {
			if b.near[tile][k] = 0; renumbered[was] != 0 {
				b.link(tile, k, renumbered[was])
			}
		}
	}
}

func swap[T any](s []T, i, j int32) { s[i], s[j] = s[j], s[i] }
