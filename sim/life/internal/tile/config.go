package tile

import (
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// A Config is a life.Config that has been validated. Its fields are explained there.
type Config struct {
	Rule          rule.Rule
	Edge          rule.Edge
	Width, Height int

	Pattern      grid.Blocks // if nil, the start is random
	PatternTiles int         // how many of the pattern's tiles to reserve memory for
	Offset       image.Point
	Density      float64

	Immortal []image.Point
	Edits    []Edit // in the order of their generations
	Seed     int64
	MaxCells int64
}

// WithPattern returns c with other cells in generation 0.
func (c Config) WithPattern(cells grid.Map) Config {
	c.Pattern, c.PatternTiles, c.Offset = cells.InOrder, len(cells), image.Point{}
	return c
}

// tileBytes is roughly what a tile costs, with room to grow and to find where a cycle starts.
const tileBytes = grid.Area

// Memory estimates the bytes that a run needs, before any growth on the open plane.
func (c *Config) Memory() int64 {
	if c.Edge == rule.Open && c.Pattern != nil {
		return int64(c.PatternTiles+c.PatternTiles/4+3) * tileBytes
	}
	return int64(tilesFor(c.Width)+2) * int64(tilesFor(c.Height)+2) * tileBytes
}

// A Cell is what a click makes of a cell.
type Cell string

// The cells.
const (
	Alive    Cell = "alive"
	Erased   Cell = "dead"
	Immortal Cell = "immortal"
)

// An Edit is a change of the rule or a click, made as soon as its generation has been computed.
type Edit struct {
	Generation int64
	Rule       *rule.Rule // nil for a click
	At         image.Point
	Cell       Cell
}

// editsFrom leaves out the edits before the given generation.
func (c *Config) editsFrom(first int64) []Edit {
	return slices.DeleteFunc(slices.Clone(c.Edits), func(e Edit) bool { return e.Generation < first })
}

// lastEdit is the generation of the last edit, or 0.
func (c *Config) lastEdit() int64 {
	if len(c.Edits) == 0 {
		return 0
	}
	return max(c.Edits[len(c.Edits)-1].Generation, 0)
}
