package life

import (
	"image"
	"time"

	"github.com/puzzlebatch/batch/sim"
)

// layOut makes the tiles of a bounded board or of a random start.
func (b *Board) layOut() {
	across, down := tilesFor(b.Width), tilesFor(b.Height)
	if b.Edge == Open && b.Pattern != nil {
		b.allocate(1, 2*len(b.Pattern.tiles)+16)
		return
	}
	tiles := 1 + across*down
	lastWidth, lastHeight := b.Width-(across-1)*tileSide, b.Height-(down-1)*tileSide
	b.inside = [2][2]*block{{&fullBlock, sharedRectangle(tileSide, lastHeight)}, {sharedRectangle(lastWidth, tileSide), sharedRectangle(lastWidth, lastHeight)}}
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
				b.near[tile][k] = b.find(p)
				b.special[tile] = b.special[tile] || b.sizeAt(p) != image.Pt(tileSide, tileSide)
			}
		}
	}
}

func (b *Board) allocate(tiles, capacity int) {
	if tiles == 2 && capacity == 2 {
		b.allocateLone()
		return
	}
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

// placePattern copies each of the pattern's tiles onto the up to four that it overlaps.
func (b *Board) placePattern(engine *sim.Engine) error {
	if b.Pattern.tree != nil {
		if err := b.Pattern.checkUnpackable(b.maxCells()); err != nil {
			return err
		}
	}
	for place, cells := range b.Pattern.eachTile() {
		if err := b.reserve(engine); err != nil {
			return err
		}
		corner := place.Mul(tileSide).Add(b.Offset)
		shiftX, shiftY := corner.X&(tileSide-1), corner.Y&(tileSide-1)
		var parts [2][2]block
		for row := range tileSide {
			word, y := cells[wordOf(row)], row+shiftY
			parts[y/tileSide][0][wordOf(y)], parts[y/tileSide][1][wordOf(y)] = word<<shiftX, word>>1>>(63-shiftX)
		}
		for i := range 4 {
			if part := &parts[i/2][i%2]; *part != emptyBlock {
				tile := b.tileAt(tileOf(corner.X, corner.Y).Add(image.Pt(i%2, i/2)))
				for k, word := range part {
					b.now[tile][k] |= word
				}
			}
		}
	}
	return nil
}

func (b *Board) addImmortal(cell image.Point) {
	place, bit := tileOf(cell.X, cell.Y), uint64(1)<<(cell.X&(tileSide-1))
	tile := b.tileAt(place)
	b.now[tile][wordOf(cell.Y)] |= bit
	if b.immortal[place] == nil {
		b.immortal[place] = new(block)
	}
	b.immortal[place][wordOf(cell.Y)] |= bit
	if b.special != nil {
		b.special[tile] = true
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
