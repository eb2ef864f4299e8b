package life

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/puzzlebatch/batch/sim"
)

// A Cell is what a click makes of one.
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

// A script is the clicks and the changes that a board has before it, by generation.
type script struct {
	clicks  []Click
	changes []Change
	// stirredAt is the latest generation that had one. What came before it says nothing of what follows.
	stirredAt int64
}

func (c *Config) scripted() bool { return len(c.Clicks)+len(c.Changes) > 0 }

func (c *Config) validateScript() error {
	for _, change := range c.Changes {
		if c.Edge == Open && change.Rule.Birth[0] > 0 {
			return fmt.Errorf("rule %s gives birth on 0 neighbours, which needs a bounded board", change.Rule)
		}
	}
	room := image.Rect(0, 0, c.Width, c.Height)
	if c.Edge == Open {
		room = image.Rect(-maxCoordinate, -maxCoordinate, maxCoordinate, maxCoordinate)
	}
	if slices.ContainsFunc(c.Clicks, func(click Click) bool { return !click.At.In(room) }) {
		return errors.New("a click is off the board")
	}
	return nil
}

// scriptFrom leaves out what comes before the given generation.
func (c *Config) scriptFrom(first int64) (s script) {
	s.clicks = slices.DeleteFunc(slices.Clone(c.Clicks), func(click Click) bool { return click.Generation < first })
	s.changes = slices.DeleteFunc(slices.Clone(c.Changes), func(change Change) bool { return change.Generation < first })
	slices.SortStableFunc(s.clicks, func(a, b Click) int { return cmp.Compare(a.Generation, b.Generation) })
	slices.SortStableFunc(s.changes, func(a, b Change) int { return cmp.Compare(a.Generation, b.Generation) })
	return s
}

// endAt leaves out the clicks and the changes that have no effect on a generation.
func (c *Config) endAt(last int64) {
	c.Clicks = slices.DeleteFunc(slices.Clone(c.Clicks), func(click Click) bool { return click.Generation > last })
	c.Changes = slices.DeleteFunc(slices.Clone(c.Changes), func(change Change) bool { return change.Generation >= last })
}

// lastStir is the generation of the last click or change, or 0.
func (c *Config) lastStir() (generation int64) {
	for _, click := range c.Clicks {
		generation = max(generation, click.Generation)
	}
	for _, change := range c.Changes {
		generation = max(generation, change.Generation)
	}
	return generation
}

// follow does what the script has for the present generation.
func (b *Board) follow(engine *sim.Engine) error {
	for ; len(b.changes) > 0 && b.changes[0].Generation == b.generation; b.changes = b.changes[1:] {
		b.Rule = b.changes[0].Rule
		b.program = compile(b.Rule)
		b.stirredAt = b.generation
	}
	for ; len(b.clicks) > 0 && b.clicks[0].Generation == b.generation; b.clicks = b.clicks[1:] {
		b.click(b.clicks[0])
		if b.quietAt == b.generation {
			b.quietAt = 0 // that was before the click
		}
		b.stirredAt = b.generation
		if err := b.reserve(engine); err != nil {
			return err
		}
	}
	return nil
}

func (b *Board) click(c Click) {
	place, bit := tileOf(c.At.X, c.At.Y), uint64(1)<<(c.At.X&(tileSide-1))
	if immortal := b.immortal[place]; immortal != nil {
		immortal[wordOf(c.At.Y)] &^= bit
	}
	tile := b.tileAt(place)
	switch c.Cell {
	case Alive:
		b.now[tile][wordOf(c.At.Y)] |= bit
	case Erased:
		b.now[tile][wordOf(c.At.Y)] &^= bit
	case Immortal:
		b.addImmortal(c.At)
	}
}

// wakeAll schedules every tile, and on the open plane all that live cells can reach.
func (b *Board) wakeAll(engine *sim.Engine) error {
	b.active, b.reaches = b.active[:0], b.reaches[:0]
	for tile := 1; tile < len(b.now); tile++ {
		b.active = append(b.active, int32(tile))
		b.reaches = append(b.reaches, reachOf(&b.now[tile])|1<<centre)
	}
	return b.schedule(engine)
}

// Fork returns a copy of the present generation that goes on with the later clicks and changes of c.
func (b *Board) Fork(c Config) *Board {
	f := &Board{
		Config: b.Config, program: b.program, script: c.scriptFrom(b.generation + 1), generation: b.generation,
		now: slices.Clone(b.now), next: slices.Clone(b.next), saved: slices.Clone(b.saved),
		near: slices.Clone(b.near), linked: slices.Clone(b.linked), place: slices.Clone(b.place), awake: slices.Clone(b.awake),
		index: maps.Clone(b.index), nextTidy: b.nextTidy, reserved: b.reserved,
		immortal: map[image.Point]*block{}, inside: b.inside, special: slices.Clone(b.special),
		active: slices.Clone(b.active), reaches: slices.Clone(b.reaches), quietAt: b.quietAt,
	}
	f.Clicks, f.Changes, f.stirredAt = c.Clicks, c.Changes, b.stirredAt
	for place, cells := range b.immortal {
		f.immortal[place] = new(*cells)
	}
	f.stepBand = f.stepTiles
	return f
}

// Footprint estimates the bytes that the board takes now.
func (b *Board) Footprint() int64 { return int64(len(b.now)) * tileBytes }

// Watch is like Step, but lets [Board.Result] tell the activity.
func (b *Board) Watch(engine *sim.Engine) error {
	copy(b.saved, b.next) // the generation before last, which the step overwrites
	return b.Step(engine)
}

// Result measures a generation that [Board.Watch] has computed. It looks for no outcome.
func (b *Board) Result() Result {
	r := b.result(Running)
	r.Activity = b.distanceFromSaved()
	return r
}
