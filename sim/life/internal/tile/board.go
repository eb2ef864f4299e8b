// Package tile runs a Life board as a set of 64×64 tiles.
//
// Only tiles near a cell that differs from two generations before are computed,
// so cost follows the active area. [New] makes a board, [Board.Step] computes one
// generation, and a [Run] goes to a given generation. The inner loops are in kernels.go.
package tile

import (
	"image"
	"slices"
	"sync/atomic"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// A Board is a running simulation.
//
// A step overwrites the generation before last, so a tile that the step leaves out
// repeats with period 2. That is right if nothing near the tile differed from two
// generations before; with chance, only if nothing near the tile was alive.
type Board struct {
	Generation int64
	Immortal   grid.Map // the cells that cannot die

	config        Config
	program       *program // of the present rule
	edits         []Edit   // still to come
	editedAt      int64    // the latest generation that had an edit; earlier generations predict nothing
	generationKey uint64

	// All these are indexed by tile. Tiles lie in row order, except for the tiles that
	// the open plane has gained since it was last compacted.
	now, next, saved []grid.Block
	near             []around
	linked           []reach // on the open plane: which of near exist
	place            []image.Point
	awake            []uint8

	index     map[int64]int32   // on the open plane
	compactAt int               // how many tiles the open plane may have before it is compacted
	reserved  int               // how many tiles the board has memory for
	inside    [2][2]*grid.Block // the cells on the board, by whether a tile has its full width and its full height
	special   []bool            // on a bounded board: the tile is near a ragged edge or has immortal cells

	active        []int32 // the tiles of the next step, in order
	reaches       []reach // what the step changed in each active tile
	lastDifferent int     // the tile that differed in the latest comparison

	// With chance, until quietAt is known: whether the step has made any cell differ from two generations before.
	changed atomic.Bool
	quietAt int64 // the first generation that equalled the one two before

	stepBand func(sim.Band) // stepTiles, bound once so that a step allocates nothing
}

// Config is what the board started from.
func (b *Board) Config() *Config { return &b.config }

// Rule is the rule of the next step.
func (b *Board) Rule() rule.Rule { return b.program.rule }

// Tiles is how many tiles the board stores.
func (b *Board) Tiles() int { return len(b.now) }

// ActiveTiles is how many tiles the next step computes.
func (b *Board) ActiveTiles() int { return len(b.active) }

// Footprint estimates the bytes that the board takes now.
func (b *Board) Footprint() int64 { return int64(len(b.now)) * tileBytes }

// sizeAt is how much of a tile lies within Width and Height.
func (b *Board) sizeAt(place image.Point) image.Point {
	return image.Pt(min(grid.Side, b.config.Width-place.X*grid.Side), min(grid.Side, b.config.Height-place.Y*grid.Side))
}

func (b *Board) insideAt(place image.Point) *grid.Block {
	size := b.sizeAt(place)
	return b.inside[size.X/grid.Side][size.Y/grid.Side]
}

// find returns the tile at a place; on the open plane, 0 if there is none.
func (b *Board) find(place image.Point) int32 {
	if b.config.Edge == rule.Open {
		return b.index[placeKey(place)]
	}
	return int32(1 + place.Y*tilesFor(b.config.Width) + place.X)
}

// inRowOrder lists the tiles that keep accepts.
func (b *Board) inRowOrder(keep func(tile int32) bool) (tiles []int32) {
	for tile := range int32(len(b.now)) {
		if tile > 0 && keep(tile) {
			tiles = append(tiles, tile)
		}
	}
	slices.SortFunc(tiles, func(x, y int32) int { return grid.CompareRowMajor(b.place[x], b.place[y]) })
	return tiles
}

// around lists the tiles of a 3×3 square, column by column, with the tile itself
// in the middle. Tile 0 stands for every tile that is missing, and stays empty.
type around [9]int32

const centre = 4

func aroundOffset(k int) image.Point { return image.Pt(k/3-1, k%3-1) }

// A reach has a bit for each tile of an [around] that lies within margin of some set of cells.
type reach uint16

// margin is how many generations one schedule lasts: a change spreads by one cell in each.
const margin = 4

const everywhere reach = 1<<len(around{}) - 1

func reachOf(cells *grid.Block) reach {
	var top, all, bottom uint64
	for _, word := range cells {
		all |= word
	}
	for row := range margin {
		top, bottom = top|cells[grid.WordOf(row)], bottom|cells[grid.WordOf(grid.Side-1-row)]
	}
	var r reach
	for row, word := range [...]uint64{top, all, bottom} {
		r |= reach(min(word<<(grid.Side-margin), 1)|min(word, 1)<<3|min(word>>(grid.Side-margin), 1)<<6) << row
	}
	return r
}

func tilesFor(cells int) int { return (cells + grid.Side - 1) / grid.Side }

// placeKey packs a place into one word, which maps hash fastest.
func placeKey(place image.Point) int64 { return int64(place.Y)<<32 + int64(place.X) }
