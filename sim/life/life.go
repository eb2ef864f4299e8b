// Package life runs Conway's Game of Life and every other B/S rule, on the open
// plane or a bounded board, with a probability for each condition and with
// immortal cells. It reads RLE, plaintext, Life 1.05 and 1.06, and macrocell patterns.
//
// Every board is a set of 64×64 tiles, and only tiles near a cell that differs
// from two generations before are computed. So cost follows the active area.
// For long runs on the open plane there is HashLife too; see [Solve].
package life

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/puzzlebatch/batch/sim"
)

// An Edge is what lies beyond a board.
type Edge string

// The edges.
const (
	Open  Edge = "open"  // more board, without end
	Torus Edge = "torus" // the opposite edge
	Dead  Edge = "dead"  // cells that stay dead
)

// A Config describes generation 0 and the rule.
type Config struct {
	Rule Rule // such as [Conway]
	Edge Edge // it has no default
	// Width and Height are a bounded board's size. On the open plane they are that of the random start.
	Width, Height int

	Pattern *Pattern    // if nil, the start is random
	Offset  image.Point // added to the pattern's coordinates
	Density float64     // of a random start, from 0 to 1

	Immortal []image.Point
	Clicks   []Click
	Changes  []Change
	Seed     int64
	MaxCells int64 // 0 means [sim.DefaultMaxCells]; on the open plane it counts whole occupied tiles
}

// Validate reports what would keep c from running, without allocating its board.
func (c *Config) Validate() error {
	if err := c.validateScript(); err != nil {
		return err
	}
	board := image.Rect(0, 0, c.Width, c.Height)
	switch {
	case c.Edge != Open && c.Edge != Torus && c.Edge != Dead:
		return fmt.Errorf("there is no edge %q", c.Edge)
	case c.Edge == Open && c.Rule.Birth[0] > 0:
		return fmt.Errorf("rule %s gives birth on 0 neighbours, which needs a bounded board", c.Rule)
	case c.Edge == Open && c.Pattern != nil:
		return nil
	case c.Pattern != nil && !c.Pattern.bounds.Add(c.Offset).In(board):
		size := c.Pattern.bounds.Size()
		return fmt.Errorf("the pattern of %d×%d cells does not fit in its place on a board of %d×%d", size.X, size.Y, c.Width, c.Height)
	}
	for _, cell := range c.Immortal {
		if !cell.In(board) {
			return errors.New("an immortal cell is off the board")
		}
	}
	return sim.CheckSize(c.Width, c.Height, c.maxCells())
}

func (c *Config) maxCells() int64 { return cmp.Or(c.MaxCells, sim.DefaultMaxCells) }

// BytesPerCell is roughly what a board costs, with room to grow and to find where a cycle starts.
const BytesPerCell = 1

const tileBytes = tileCells * BytesPerCell

// Memory estimates the bytes that a run needs, before any growth on the open plane.
func (c *Config) Memory() int64 {
	if c.Edge == Open && c.Pattern != nil {
		return 4 * int64(len(c.Pattern.tiles)) * tileBytes
	}
	return int64(tilesFor(c.Width)+2) * int64(tilesFor(c.Height)+2) * tileBytes
}

// An Outcome is what has become of a board.
type Outcome string

// The outcomes. A board with chance is only ever extinct or running.
const (
	Extinct    Outcome = "extinct"
	Still      Outcome = "still"
	Oscillates Outcome = "oscillates"
	Running    Outcome = "running"
)

// A Result describes the generation that was asked for.
type Result struct {
	Population int64
	Activity   int64 // cells that differ from two generations before
	Outcome    Outcome
	Period     int64    // if it oscillates
	SettledAt  int64    // unless it is running: the first generation of the final state or cycle
	State      [16]byte // a digest of the live cells
	Board      *Board
}
