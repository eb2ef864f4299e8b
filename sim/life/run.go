package life

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/puzzlebatch/batch/sim"
)

// Run computes the given generation with tiles, skipping what a proven cycle makes needless.
//
// Periods 1 and 2 are noticed as soon as they close. A longer one is found by
// comparing with one saved board, for certain if it has gone round eight times by the end.
func Run(ctx context.Context, c Config, generations int64, opts sim.Options) (Result, error) {
	r, err := Solve(ctx, c, Plan{Generations: generations, Method: Tiles}, opts)
	return r.Result, err
}

// A tileRun is a board on its way to its last generation.
type tileRun struct {
	*Board
	engine *sim.Engine
	start  Config // the board's own has the present rule
	last   int64
	// lastStir is the generation of the last click or change.
	lastStir int64
	savedAt  int64
	work     int64 // tiles that have been stepped

	aloft flock
	// tendedAt is when a glider last left the board or came back. No cycle can be seen across that.
	tendedAt int64
	// period, if not 0, is that of the board without its flock.
	period int64
}

func newTileRun(engine *sim.Engine, c Config, last int64) (*tileRun, error) {
	b, err := New(engine, c)
	return &tileRun{Board: b, engine: engine, start: c, last: last, lastStir: c.lastStir()}, err
}

// workLeft supposes that the board stays as active as it is.
func (t *tileRun) workLeft() int64 {
	return int64(min(float64(len(t.active))*float64(t.last-t.generation), math.MaxInt64/8))
}

// step goes on for at most so many generations, and has a report if the run is then over.
func (t *tileRun) step(generations int) (r Report, over bool, err error) {
	t.engine.Report(t.generation, t.last)
	for ; generations > 0 && t.generation < t.last; generations-- {
		if t.generation%tendEvery == 0 && t.generation > 0 {
			if err := t.tend(); err != nil {
				return r, true, err
			}
		}
		if worthSaving(t.generation, t.last, t.chancy) {
			t.savedAt = t.save()
		}
		t.work += int64(len(t.active))
		if err := t.Step(t.engine); err != nil {
			return r, true, err
		}
		switch period := t.cycle(); {
		case period == 0:
		case len(t.aloft) > 0:
			t.period = cmp.Or(t.period, period)
		case len(t.active) == 0:
			return t.reportOf(t.quietResult(t.last)), true, nil
		default:
			result, err := cycleResult(t.engine, t.start, period, t.last)
			if err != nil {
				return r, true, err
			}
			return t.reportOf(result), true, nil
		}
	}
	if t.generation < t.last {
		return r, false, nil
	}
	return t.reportOf(t.lastResult()), true, nil
}

// cycle is a period that the board has just shown, or 0.
func (t *tileRun) cycle() int64 {
	if t.lastStir > 0 && t.generation < t.lastStir+2 {
		return 0
	}
	if len(t.active) == 0 {
		return 2
	}
	if period := t.generation - t.savedAt; period > 2 && !t.chancy && t.savedAt >= max(t.tendedAt, t.lastStir) && t.equalsSaved() {
		return period
	}
	return 0
}

// tend looks after the flock, and skips what is certain.
func (t *tileRun) tend() error {
	if !t.conway || t.Edge != Open || len(t.Immortal) > 0 || t.scripted() || t.last > maxCoordinate {
		return nil
	}
	left := t.last - 2 - t.generation // the last two give the activity
	if left < tendEvery {
		return t.land()
	}
	leaving, rest := t.leavers(t.aloft)
	switch {
	case !t.aloft.haveLeft(rest, t.generation):
		return t.land()
	case len(leaving) > 0:
		t.aloft = append(t.aloft, leaving...)
		t.tendedAt, t.period = t.generation, 0
		return t.toggle(t.engine, leaving)
	case t.period > 0:
		// The flock has kept clear of a whole period of the rest, and only gets further away.
		stride := tendEvery * t.period
		t.generation += (left - tendEvery) / stride * stride
	}
	return nil
}

// land puts the flock back on the board.
func (t *tileRun) land() error {
	if len(t.aloft) == 0 {
		return nil
	}
	aloft := t.aloft
	t.aloft, t.tendedAt, t.period = nil, t.generation, 0
	return t.toggle(t.engine, aloft)
}

func (t *tileRun) reportOf(r Result) Report {
	r.Board.generation = t.last // it may have skipped there
	return Report{Result: r, Last: r.Board, Bounds: r.Board.liveBounds(), QuietAt: t.quietAt}
}

// lastResult is for a board that has come to its last generation without a proven cycle.
func (b *Board) lastResult() Result {
	r := b.result(Running)
	r.Activity = b.distanceFromSaved()
	repeats := b.generation > b.stirredAt && b.planesEqual()
	switch {
	case r.Population == 0 && b.Rule.Birth[0] == 0:
		r.Outcome, r.SettledAt = Extinct, b.generation
		if repeats {
			r.SettledAt--
		}
	case repeats && !b.chancy:
		r.Outcome, r.SettledAt = Still, b.generation-1
	}
	return r
}

// noticed reports whether a tile run finds a cycle, so that other methods can say the same.
func noticed(settledAt, period, last int64) bool {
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
		err = sim.Advance(engine, behind, c.lastStir())
	}
	if err == nil {
		err = sim.Advance(engine, ahead, behind.generation+period)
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
