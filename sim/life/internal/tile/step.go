package tile

import (
	"image"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// Step computes the next generation. On the open plane it fails if the pattern outgrows MaxCells.
func (b *Board) Step(engine *sim.Engine) error {
	if err := b.computeAndEdit(engine); err != nil {
		return err
	}
	return b.scheduleAfterEdits(engine)
}

func (b *Board) hasEdits() bool { return len(b.config.Edits) > 0 || b.editedAt > 0 }

// computeAndEdit is the first half of a step. It leaves every tile at its index.
func (b *Board) computeAndEdit(engine *sim.Engine) error {
	if err := b.compute(engine); err != nil || !b.hasEdits() {
		return err
	}
	if b.quietAt == 0 && b.Generation >= 2 && !b.program.hasChance && !b.hasChanged() {
		b.quietAt = b.Generation
	}
	return b.applyEdits(engine)
}

// scheduleAfterEdits lets a tile sleep only once two generations have come by the rule alone.
func (b *Board) scheduleAfterEdits(engine *sim.Engine) error {
	if b.hasEdits() && b.Generation < b.editedAt+2 {
		return b.wakeAll(engine)
	}
	return b.reschedule(engine)
}

// SetRule is an edit of the rule in the present generation.
func (b *Board) SetRule(engine *sim.Engine, r rule.Rule) error {
	b.program, b.editedAt = programFor(r), b.Generation
	return b.wakeAll(engine)
}

func (b *Board) advance(engine *sim.Engine, generations int64) (err error) {
	for ; generations > 0 && err == nil; generations-- {
		err = b.Step(engine)
	}
	return err
}

// SavePrevious keeps the generation that the next step overwrites, for [Board.Activity] after that step.
func (b *Board) SavePrevious() { copy(b.saved, b.next) }

// StepCounting is like Step for a board without edits. It returns how many more cells
// are alive than two generations before, for which it needs to count only the active tiles.
func (b *Board) StepCounting(engine *sim.Engine) (gain int64, err error) {
	for _, tile := range b.active {
		gain -= b.next[tile].Count()
	}
	if err := b.compute(engine); err != nil {
		return 0, err
	}
	for _, tile := range b.active {
		gain += b.now[tile].Count()
	}
	return gain, b.reschedule(engine)
}

// applyEdits makes the edits of the present generation.
func (b *Board) applyEdits(engine *sim.Engine) error {
	for ; len(b.edits) > 0 && b.edits[0].Generation == b.Generation; b.edits = b.edits[1:] {
		b.editedAt = b.Generation
		if r := b.edits[0].Rule; r != nil {
			b.program = programFor(*r)
			continue
		}
		b.click(b.edits[0])
		if b.quietAt == b.Generation {
			b.quietAt = 0 // the board was quiet only before the click
		}
		if err := b.reserve(engine); err != nil {
			return err
		}
	}
	return nil
}

func (b *Board) click(c Edit) {
	place, bit := grid.PlaceOf(c.At), grid.BitOf(c.At.X)
	if immortal := b.Immortal[place]; immortal != nil {
		immortal[grid.WordOf(c.At.Y)] &^= bit
	}
	tile := b.tileAt(place)
	switch c.Cell {
	case Alive:
		b.now[tile][grid.WordOf(c.At.Y)] |= bit
	case Erased:
		b.now[tile][grid.WordOf(c.At.Y)] &^= bit
	case Immortal:
		b.addImmortal(c.At)
	}
}

func (b *Board) addImmortal(cell image.Point) {
	tile := b.tileAt(grid.PlaceOf(cell))
	b.now[tile][grid.WordOf(cell.Y)] |= grid.BitOf(cell.X)
	if b.Immortal == nil {
		b.Immortal = grid.Map{}
	}
	b.Immortal.Add(cell)
	if b.special != nil {
		b.special[tile] = true
	}
}
