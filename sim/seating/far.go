package seating

import (
	"math/bits"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/sim"
)

// farSight lists the sight lines that are longer than a tile. The kernel looks
// no further than that, so cost stays bounded however much floor there is.
type farSight struct {
	links [][]link // for each row of tiles
	first []uint32 // for each tile, where its links start in its row's
}

// A link leads from a seat of a tile to the distant seat that it sees.
type link struct {
	toWord                           uint32
	toColumn, row, column, direction uint8
}

// survey measures how far each tile's seats see in part 2.
func (b *Board) survey(engine *sim.Engine) error {
	b.far = farSight{make([][]link, b.down), make([]uint32, len(b.depth))}
	// Walking sight lines over wide floor is slow; the high estimate keeps it cancellable.
	return engine.Each(b.down-2, time.Duration(b.across)*20*tileTime, func(band sim.Band) {
		open := new(rayMasks)
		for ty := band.Lo + 1; ty <= band.Hi; ty++ {
			var links []link
			for tx := 1; tx < b.across; tx++ {
				tile := ty*b.across + tx
				b.far.first[tile] = uint32(len(links))
				if b.depth[tile] == 0 {
					continue
				}
				b.depth[tile] = uint8(kernels.surveyTile(b, tx*b.stride+ty*tileSide, open))
				if b.depth[tile] == tileSide {
					links = b.appendLinks(links, (tx-1)*tileSide, (ty-1)*tileSide, open)
				}
			}
			b.far.links[ty] = links
		}
	})
}

// appendLinks follows the open rays of the tile whose top left cell is given.
func (b *Board) appendLinks(links []link, left, top int, open *rayMasks) []link {
	width, height := uint(b.grid.Width), uint(b.grid.Height)
	for direction, d := range directions {
		for row, columns := range open[direction] {
			for ; columns != 0; columns &= columns - 1 {
				column := bits.TrailingZeros16(columns)
				x, y := left+column+d.X*(tileSide+1), top+row+d.Y*(tileSide+1)
				for ; uint(x) < width && uint(y) < height; x, y = x+d.X, y+d.Y {
					if b.has(b.seats, x, y) {
						links = append(links, link{uint32(b.word(x, y)), uint8(x % tileSide), uint8(row), uint8(column), uint8(direction)})
						break
					}
				}
			}
		}
	}
	return links
}

// stepFarTile steps a tile that may have links, and wakes the far end of those whose seat changed.
func (b *Board) stepFarTile(tile, row, at int) change {
	links := b.far.links[row][b.far.first[tile]:b.far.first[tile+1]]
	if len(links) == 0 {
		return kernels.stepTile(b, at, tileSide, &noRays)
	}
	far := rayScratches.Get().(*rayMasks)
	defer rayScratches.Put(far)
	*far = rayMasks{}
	for _, l := range links {
		far[l.direction][l.row] |= b.now[l.toWord] >> l.toColumn & 1 << l.column
	}
	before := [tileSide]uint16(b.next[at:])
	c := kernels.stepTile(b, at, tileSide, far)
	if c.columns == 0 {
		return c
	}
	for _, l := range links {
		if (before[l.row]^b.next[at+int(l.row)])>>l.column&1 != 0 {
			strip, y := int(l.toWord)/b.stride, int(l.toWord)%b.stride
			b.wake(y/tileSide*b.across+strip, 1)
		}
	}
	return c
}

var rayScratches = sync.Pool{New: func() any { return new(rayMasks) }}
