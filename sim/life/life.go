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
	"slices"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
	"github.com/puzzlebatch/batch/sim/life/internal/tile"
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
	if err := cmp.Or(c.validateScript(), c.validateRule(c.Rule)); err != nil {
		return err
	}
	board := image.Rect(0, 0, c.Width, c.Height)
	switch {
	case c.Edge != Open && c.Edge != Torus && c.Edge != Dead:
		return fmt.Errorf("there is no edge %q", c.Edge)
	case c.Edge == Open && c.Pattern != nil:
		return nil
	case c.Pattern != nil && !c.Pattern.file.Bounds.Add(c.Offset).In(board):
		size := c.Pattern.file.Bounds.Size()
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

// Memory estimates the bytes that a run needs, before any growth on the open plane.
func (c *Config) Memory() int64 {
	tiles := c.forTiles()
	return tiles.Memory()
}

// Hashable reports whether HashLife can run c.
func (c *Config) Hashable() bool {
	return c.Edge == Open && len(c.Immortal) == 0 && len(c.Clicks)+len(c.Changes) == 0 && !c.Rule.HasChance()
}

// A Cell is what a click makes of a cell.
type Cell string

// The cells.
const (
	Alive    Cell = "alive"
	Erased   Cell = "dead"
	Immortal Cell = "immortal"
)

// A Click sets a cell, as soon as its generation has been computed.
type Click struct {
	At         image.Point
	Generation int64
	Cell       Cell
}

// A Change sets the rule of the step that leaves its generation, and of those after.
type Change struct {
	Generation int64
	Rule       Rule
}

func (c *Config) validateRule(r Rule) error {
	if c.Edge == Open && r.Birth[0] > 0 {
		return fmt.Errorf("rule %s gives birth on 0 neighbours, which needs a bounded board", r)
	}
	return nil
}

func (c *Config) validateScript() error {
	for _, change := range c.Changes {
		if err := c.validateRule(change.Rule); err != nil {
			return err
		}
	}
	room := image.Rect(0, 0, c.Width, c.Height)
	if c.Edge == Open {
		room = image.Rect(-grid.MaxCoordinate, -grid.MaxCoordinate, grid.MaxCoordinate, grid.MaxCoordinate)
	}
	if slices.ContainsFunc(c.Clicks, func(click Click) bool { return !click.At.In(room) }) {
		return errors.New("a click is off the board")
	}
	return nil
}

// endAt leaves out the clicks and the changes that have no effect on a generation.
func (c *Config) endAt(last int64) {
	c.Clicks = slices.DeleteFunc(slices.Clone(c.Clicks), func(click Click) bool { return click.Generation > last })
	c.Changes = slices.DeleteFunc(slices.Clone(c.Changes), func(change Change) bool { return change.Generation >= last })
}

// tree is the pattern's tree, if the pattern is too large to be kept as tiles.
func (c *Config) tree() *hashlife.Tree {
	if c.Pattern == nil {
		return nil
	}
	return c.Pattern.file.Tree
}

// forTiles is c in the terms of the tile engine.
func (c *Config) forTiles() tile.Config {
	t := tile.Config{
		Rule: rule.Rule(c.Rule), Edge: rule.Edge(c.Edge), Width: c.Width, Height: c.Height,
		Offset: c.Offset, Density: c.Density, Immortal: c.Immortal, Seed: c.Seed, MaxCells: c.maxCells(),
	}
	if tree := c.tree(); tree != nil {
		t.Pattern = tree.Blocks()
	} else if c.Pattern != nil {
		t.Pattern, t.PatternTiles = c.Pattern.file.Tiles.InOrder, len(c.Pattern.file.Tiles)
	}
	for _, change := range c.Changes {
		t.Edits = append(t.Edits, tile.Edit{Generation: change.Generation, Rule: new(rule.Rule(change.Rule))})
	}
	for _, click := range c.Clicks {
		t.Edits = append(t.Edits, tile.Edit{Generation: click.Generation, At: click.At, Cell: tile.Cell(click.Cell)})
	}
	slices.SortStableFunc(t.Edits, func(a, b tile.Edit) int { return cmp.Compare(a.Generation, b.Generation) })
	return t
}
