// Package life runs Conway's Game of Life and every other B/S rule, on the open
// plane or a bounded board, with a probability for each condition and with
// immortal cells. It reads RLE, plaintext and Life 1.05 and 1.06 patterns.
//
// Every board is a set of 64×64 tiles, and only tiles near a cell that differs
// from two generations before are computed. So cost follows the active area.
package life

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math/bits"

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
	Seed     int64
	MaxCells int64 // 0 means [sim.DefaultMaxCells]; on the open plane it counts whole occupied tiles
}

// Validate reports what would keep c from running, without allocating its board.
func (c *Config) Validate() error {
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

// Run computes the given generation, skipping what a proven cycle makes needless.
//
// Periods 1 and 2 are noticed as soon as they close. A longer one is found by
// comparing with one saved board, for certain if it has gone round eight times by the end.
func Run(ctx context.Context, c Config, generations int64, opts sim.Options) (Result, error) {
	engine := sim.NewEngine(ctx, opts)
	defer engine.Close()
	b, err := New(engine, c)
	if err != nil {
		return Result{}, err
	}
	for savedAt := int64(0); b.generation < generations; {
		if worthSaving(b.generation, generations, b.chancy) {
			savedAt = b.save()
		}
		if b.generation%64 == 0 {
			engine.Report(b.generation, generations)
		}
		if err := b.Step(engine); err != nil {
			return Result{}, err
		}
		if len(b.active) == 0 {
			return b.quietResult(generations), nil
		}
		if period := b.generation - savedAt; period > 2 && !b.chancy && b.equalsSaved() {
			return cycleResult(engine, c, period, generations)
		}
	}
	r := b.result(Running)
	r.Activity = b.distanceFromSaved()
	switch repeats := generations > 0 && b.planesEqual(); {
	case r.Population == 0 && c.Rule.Birth[0] == 0:
		if r.Outcome, r.SettledAt = Extinct, generations; repeats {
			r.SettledAt--
		}
	case repeats && !b.chancy:
		r.Outcome, r.SettledAt = Still, generations-1
	}
	return r, nil
}

// worthSaving picks the generations to compare later ones with: ever further
// apart from the start, as Brent does, then ever closer to the end, so that a
// late cycle is seen too. The last is two before the end, for the activity.
func worthSaving(generation, end int64, chancy bool) bool {
	left := end - generation
	switch {
	case generation == 0 || left == 2:
		return true
	case chancy || left < 2:
		return false
	}
	return bits.OnesCount64(uint64(min(generation, left))) == 1
}

func (b *Board) result(outcome Outcome) Result {
	r := Result{Outcome: outcome, Board: b}
	r.Population, r.State = b.census()
	return r
}

// quietResult is for a board that has just repeated the generation before last.
func (b *Board) quietResult(generations int64) Result {
	if (generations-b.generation)%2 != 0 {
		b.now, b.next = b.next, b.now
	}
	r := b.result(Still)
	r.SettledAt = max(0, b.generation-2)
	if !b.planesEqual() {
		r.Outcome, r.Period = Oscillates, 2
	} else if r.Population == 0 {
		r.Outcome = Extinct
	}
	return r
}

// cycleResult finds where a cycle starts by running two boards one period apart until they meet.
func cycleResult(engine *sim.Engine, c Config, period, generations int64) (Result, error) {
	behind, err := New(engine, c)
	if err != nil {
		return Result{}, err
	}
	ahead, err := New(engine, c)
	if err == nil {
		err = sim.Advance(engine, ahead, period)
	}
	for err == nil && !behind.equals(ahead) {
		if err = behind.Step(engine); err == nil {
			err = ahead.Step(engine)
		}
	}
	if err != nil {
		return Result{}, err
	}
	settledAt := behind.generation
	if err := sim.Advance(engine, behind, (generations-2-settledAt)%period); err != nil {
		return Result{}, err
	}
	behind.save()
	err = sim.Advance(engine, behind, 2)
	r := behind.result(Oscillates)
	r.Period, r.SettledAt, r.Activity = period, settledAt, behind.distanceFromSaved()
	return r, err
}
