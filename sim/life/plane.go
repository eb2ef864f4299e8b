package life

import (
	"fmt"
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim"
)

// tileAt returns the tile at a place, making it if the open plane has none there.
func (b *Board) tileAt(place image.Point) int32 {
	if tile := b.find(place); tile != 0 {
		return tile
	}
	tile := int32(len(b.now))
	b.now, b.next, b.saved = append(b.now, block{}), append(b.next, block{}), append(b.saved, block{})
	b.near, b.place, b.awake = append(b.near, around{}), append(b.place, place), append(b.awake, 0)
	b.index[place] = tile
	for k := range b.near[tile] {
		if other := b.index[place.Add(aroundOffset(k))]; other != 0 {
			b.near[tile][k], b.near[other][len(around{})-1-k] = other, tile
		}
	}
	return tile
}

// grow makes and wakes the missing tiles that the last step reached.
func (b *Board) grow() error {
	limit := int(max(1, b.maxCells()/tileCells))
	// The slack spares a pattern that stays near the limit a tidying in every step.
	ceiling := limit + limit/4 + 32
	for i, tile := range b.active {
		for k := range b.near[tile] {
			if b.near[tile][k] == 0 && b.reaches[i]>>k&1 != 0 && len(b.now) <= 2*ceiling {
				made := b.tileAt(b.place[tile].Add(aroundOffset(k)))
				b.awake[made] = 1
			}
		}
	}
	if b.generation == 0 {
		b.nextTidy = min(2*len(b.now)+32, ceiling)
	}
	if len(b.now) <= b.nextTidy {
		return nil
	}
	if len(b.now) <= 2*ceiling {
		b.tidy()
	}
	if len(b.now)-1 > limit {
		return fmt.Errorf("at generation %d the pattern's tiles are %w of %d cells", b.generation, sim.ErrTooLarge, b.maxCells())
	}
	b.nextTidy = min(2*len(b.now)+32, ceiling)
	return nil
}

// tidy drops the tiles that are empty and asleep, and puts the rest in row order.
func (b *Board) tidy() {
	old := *b
	kept := slices.DeleteFunc(b.inRowOrder(), func(tile int32) bool {
		return old.awake[tile] == 0 && old.now[tile] == emptyBlock && old.next[tile] == emptyBlock && old.saved[tile] == emptyBlock
	})
	b.allocate(1, len(kept)+len(kept)/2+40)
	clear(b.index)
	b.witness = 0
	for _, was := range kept {
		tile := b.tileAt(old.place[was])
		b.now[tile], b.next[tile], b.saved[tile], b.awake[tile] = old.now[was], old.next[was], old.saved[was], old.awake[was]
	}
}

func (b *Board) inRowOrder() []int32 {
	tiles := make([]int32, len(b.now)-1)
	for i := range tiles {
		tiles[i] = int32(i + 1)
	}
	slices.SortFunc(tiles, func(x, y int32) int { return compareRowMajor(b.place[x], b.place[y]) })
	return tiles
}
