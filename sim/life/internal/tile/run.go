package tile

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// A Run takes a board to its last generation, skipping what a proven cycle makes needless.
type Run struct {
	board   *Board
	engine  *sim.Engine
	last    int64
	savedAt int64
	work    int64 // tiles that have been stepped

	escaped gliders
	// toggledAt is when a glider last left the board or came back. No cycle can be seen across that generation.
	toggledAt int64
	// restPeriod, if not 0, is the period of the board without its escaped gliders.
	restPeriod int64

	averager *averager // nil if no averages are wanted
}

// An Ending is what a run has found.
type Ending struct {
	Board     *Board // at the last generation
	Activity  int64
	Period    int64 // 1 for a board that is still or extinct; 0 if no cycle is proven
	SettledAt int64 // the first generation of the cycle
	QuietAt   int64
}

// NewRun takes over a board at generation 0.
func NewRun(engine *sim.Engine, b *Board, last int64) *Run {
	return &Run{board: b, engine: engine, last: last}
}

// Progress is how a run stands. Work counts in steps of one tile.
type Progress struct {
	ActiveTiles        int
	GenerationsLeft    int64
	WorkDone, WorkLeft int64 // WorkLeft supposes that the board stays as active as it is
	WillSkip           bool  // all but the escaped gliders is in a cycle
}

// Progress lets a caller weigh the rest of the run against another method.
func (r *Run) Progress() Progress {
	p := Progress{ActiveTiles: len(r.board.active), GenerationsLeft: r.last - r.board.Generation, WorkDone: r.work, WillSkip: r.restPeriod > 0}
	p.WorkLeft = int64(min(float64(p.ActiveTiles)*float64(p.GenerationsLeft), math.MaxInt64/8))
	return p
}

// Advance computes at most so many generations. The ending has no board unless the run is then over.
func (r *Run) Advance(generations int) (Ending, error) {
	b := r.board
	r.engine.Report(b.Generation, r.last)
	for ; generations > 0 && b.Generation < r.last; generations-- {
		if b.Generation%gliderInterval == 0 && b.Generation > 0 {
			if err := r.checkGliders(); err != nil {
				return Ending{}, err
			}
		}
		if worthSaving(b.Generation, r.last, b.program.hasChance) {
			r.savedAt = b.save()
		}
		r.work += int64(len(b.active))
		if err := r.averager.step(r.engine, b); err != nil {
			return Ending{}, err
		}
		switch period := r.cycle(); {
		case period == 0:
		case len(r.escaped) > 0:
			r.restPeriod = cmp.Or(r.restPeriod, period)
		case len(b.active) == 0:
			err := r.averager.addCycle(r.engine, b, period)
			return r.endQuiet(), err
		default:
			if err := r.averager.addCycle(r.engine, b, period); err != nil {
				return Ending{}, err
			}
			return r.endInCycle(period)
		}
	}
	if b.Generation < r.last {
		return Ending{}, nil
	}
	return r.endAtLast(), nil
}

// cycle is a period that the board has just shown, or 0.
func (r *Run) cycle() int64 {
	b, lastEdit := r.board, r.board.config.lastEdit()
	if lastEdit > 0 && b.Generation < lastEdit+2 {
		return 0
	}
	if len(b.active) == 0 {
		return 2
	}
	if period := b.Generation - r.savedAt; period > 2 && !b.program.hasChance && r.savedAt >= max(r.toggledAt, lastEdit) && b.equalsSaved() {
		return period
	}
	return 0
}

// checkGliders takes escaping gliders off the board, puts them back, or skips the generations that are certain.
func (r *Run) checkGliders() error {
	b, c := r.board, &r.board.config
	if !b.program.conway || c.Edge != rule.Open || len(c.Immortal) > 0 || len(c.Edits) > 0 || r.last > grid.MaxCoordinate || r.averager != nil {
		return nil
	}
	left := r.last - 2 - b.Generation // the last two give the activity
	if left < gliderInterval {
		return r.RestoreGliders()
	}
	leaving, rest := b.findEscaping(r.escaped)
	switch {
	case !r.escaped.haveLeft(rest, b.Generation):
		return r.RestoreGliders()
	case len(leaving) > 0:
		r.escaped = append(r.escaped, leaving...)
		r.toggledAt, r.restPeriod = b.Generation, 0
		return b.toggle(r.engine, leaving)
	case r.restPeriod > 0:
		// The gliders have kept clear of a whole period of the rest, and only get further away.
		stride := gliderInterval * r.restPeriod
		b.Generation += (left - gliderInterval) / stride * stride
	}
	return nil
}

// RestoreGliders puts the escaped gliders back on the board.
func (r *Run) RestoreGliders() error {
	if len(r.escaped) == 0 {
		return nil
	}
	escaped := r.escaped
	r.escaped, r.toggledAt, r.restPeriod = nil, r.board.Generation, 0
	return r.board.toggle(r.engine, escaped)
}

// endAtLast is for a board that has come to its last generation without a proven cycle.
func (r *Run) endAtLast() Ending {
	b := r.board
	e := Ending{Board: b, Activity: b.Activity(), QuietAt: b.quietAt}
	repeats := b.Generation > b.editedAt && b.equalsPrevious()
	extinct := b.program.rule.Birth[0] == 0 && b.isEmpty()
	switch {
	case repeats && (extinct || !b.program.hasChance):
		e.Period, e.SettledAt = 1, b.Generation-1
	case extinct:
		e.Period, e.SettledAt = 1, b.Generation
	}
	return e
}

// endQuiet is for a board that has just repeated the generation before last.
func (r *Run) endQuiet() Ending {
	b := r.board
	e := Ending{Board: b, Period: 2, SettledAt: max(0, b.Generation-2), QuietAt: b.quietAt}
	if b.equalsPrevious() {
		e.Period = 1
	}
	if (r.last-b.Generation)%2 != 0 {
		b.now, b.next = b.next, b.now
	}
	b.Generation = r.last
	return e
}

// endInCycle goes from the start of the cycle to the phase of the last generation.
func (r *Run) endInCycle(period int64) (Ending, error) {
	b, err := cycleStart(r.engine, r.board.config, period)
	if err != nil {
		return Ending{}, err
	}
	settledAt := b.Generation
	if err := b.advance(r.engine, (r.last-2-settledAt)%period); err != nil {
		return Ending{}, err
	}
	b.save()
	err = b.advance(r.engine, 2)
	b.Generation = r.last
	return Ending{Board: b, Activity: b.Activity(), Period: period, SettledAt: settledAt, QuietAt: r.board.quietAt}, err
}

// cycleStart runs two boards one period apart until they are equal.
func cycleStart(engine *sim.Engine, c Config, period int64) (*Board, error) {
	behind, err := New(engine, c)
	if err != nil {
		return nil, err
	}
	ahead, err := New(engine, c)
	if err == nil {
		err = behind.advance(engine, c.lastEdit())
	}
	if err == nil {
		err = ahead.advance(engine, behind.Generation+period)
	}
	for err == nil && !behind.equals(ahead) {
		if err = behind.Step(engine); err == nil {
			err = ahead.Step(engine)
		}
	}
	return behind, err
}

// worthSaving picks the generations to compare later ones with: ever further
// apart from the start, as Brent does, then ever closer to the end, so that a
// late cycle is seen too. The last is two before the end, for the activity.
func worthSaving(generation, end int64, hasChance bool) bool {
	left := end - generation
	switch {
	case generation == 0 || left == 2:
		return true
	case hasChance || left < 2:
		return false
	}
	return bits.OnesCount64(uint64(min(generation, left))) == 1
}

// FindsCycle reports whether a run finds a cycle, so that other methods can say the same.
func FindsCycle(settledAt, period, last int64) bool {
	if period <= 2 {
		return settledAt+period <= last
	}
	saves := []int64{0, last - 2, last}
	for power := int64(1); 0 < power && power <= last; power <<= 1 {
		saves = append(saves, power, last-power)
	}
	saves = slices.DeleteFunc(saves, func(g int64) bool { return g < 0 || g != last && !worthSaving(g, last, false) })
	slices.Sort(saves)
	for i, savedAt := range saves[:len(saves)-1] {
		if savedAt >= settledAt && saves[i+1]-savedAt >= period {
			return true
		}
	}
	return false
}
