package life

import (
	"cmp"
	"errors"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/puzzlebatch/batch/sim"
)

// A leaper takes a board to its last generation by HashLife, and reports as tiles would.
type leaper struct {
	*hashLife
	config Config
	last   int64
	// strideLimit, if not 0, is the results after which a stride of a race is given up.
	strideLimit int64
}

func newLeaper(engine *sim.Engine, c Config, plan Plan) *leaper {
	return &leaper{hashLife: newHashLife(engine, c.Rule), config: c, last: plan.Generations}
}

// plant holds a board as a tree, or without one, generation 0.
func (l *leaper) plant(b *Board) (_ *tree, err error) {
	var t tree
	switch p := l.config.Pattern; {
	case b != nil:
		t = l.treeOf(b.tiles())
	case p != nil && p.tree != nil && l.config.Offset == image.Point{}:
		t = p.tree.copyTo(l.store)
	default:
		b, err = New(l.engine, l.config)
		if err != nil {
			return nil, err
		}
		return l.plant(b)
	}
	if l.full {
		return nil, cmp.Or(l.err, ErrNoMemory)
	}
	return l.hold(t), nil
}

func (l *leaper) moveOn(t *tree, generations int64) error {
	return l.advance(t, generations, func(int64) {})
}

// run starts from the given board, or from generation 0. tileWork is what tiles
// would need for the rest. It gives up if it does not seem to beat that.
func (l *leaper) run(from *Board, tileWork int64) (Report, error) {
	t, err := l.plant(from)
	if err != nil {
		return Report{}, err
	}
	var generation int64
	if from != nil {
		generation = from.generation
	}
	midway, err := l.race(t, generation, max(l.last-2, generation), tileWork)
	if err != nil {
		return Report{}, err
	}
	r, err := l.measure(t, min(l.last, 2))
	if err != nil {
		return Report{}, err
	}
	r.Last = &treeBoard{leaper: l, tree: t, generation: l.last}
	if err := l.hashState(t, &r.Result); err != nil {
		return Report{}, err
	}

	// A board that has spread far in the last stretch is hardly in a cycle.
	const far = 256
	if r.Population > 0 && !r.Bounds.In(midway.Inset(-far)) {
		return r, nil
	}
	period, err := l.findPeriod(t)
	switch {
	case err != nil:
		return Report{}, err
	case period > 0:
		return r, l.settle(&r.Result, period)
	case tileWork < cheap:
		return Report{}, errGaveUp // tiles find longer periods
	}
	return r, nil
}

// race takes a tree from one generation to another for as long as it may win against
// tiles. It returns the bounds that the board had at some time late in that.
func (l *leaper) race(t *tree, from, to, tileWork int64) (late image.Rectangle, err error) {
	allowance := tileWork / resultCost
	if tileWork < math.MaxInt64 {
		l.workLimit = allowance / 4
	}
	defer func() { l.workLimit = math.MaxInt64 }()
	seen := l.hold(*t)
	defer l.letGo(seen)
	// The strides double, so that the pace shows early.
	for done, all := int64(0), to-from; done < all; {
		lowestBit := (all - done) & -(all - done)
		stride := min(lowestBit, int64(1)<<bits.Len64(uint64(max(done, minLeap/8))))
		before := l.work
		if l.strideLimit > 0 {
			l.workLimit = before + l.strideLimit
		}
		if err := l.advance(t, stride, func(part int64) { l.engine.Report(from+done+part, l.last) }); err != nil {
			return late, err
		}
		done += stride
		if done <= all-all/8 {
			*seen = *t
		}
		// The pace of this stride as a rule only gets better.
		if rest := float64(l.work-before) / float64(stride) * float64(all-done); rest < float64(allowance) {
			l.workLimit = max(l.workLimit, allowance)
		}
	}
	o, err := seen.outline()
	return o.bounds, err
}

// measure moves a tree on by up to two generations, and describes it against what it was.
func (l *leaper) measure(t *tree, generations int64) (r Report, err error) {
	earlier := l.hold(*t)
	defer l.letGo(earlier)
	if err := l.moveOn(t, generations); err != nil {
		return r, err
	}
	o, err := t.outline()
	if err != nil {
		return r, err
	}
	r.Outcome, r.Population, r.Bounds = Running, o.population, o.bounds
	r.Activity, err = t.distance(*earlier)
	return r, err
}

func (l *leaper) hashState(t *tree, r *Result) (err error) {
	if t.tileCount() <= max(1, l.config.maxCells()/tileCells) {
		r.State, err = t.state(l.engine)
	}
	return err
}

// findPeriod looks for when the board comes back, for no more than a part of the work so far. It is 0 if
// it has not. It keeps some single steps and then leaps by their number, so it reaches the square of that.
func (l *leaper) findPeriod(t *tree) (period int64, err error) {
	const leastWork, mostKept, mostLeaps = 300_000, 256, 1 << 14
	allowed := max(l.work/8, leastWork)
	halfway := l.work + allowed/4
	l.workLimit = l.work + allowed
	held := len(l.held)
	defer func() {
		l.workLimit, l.held = math.MaxInt64, l.held[:held]
		if errors.Is(err, errGaveUp) || errors.Is(err, ErrNoMemory) {
			l.err, l.full, period, err = nil, false, 0, nil
		}
	}()

	ahead := l.hold(*t)
	var kept []*tree
	for len(kept) < mostKept && (l.work < halfway || bits.OnesCount(uint(len(kept))) != 1) {
		kept = append(kept, l.hold(*ahead))
		if err := l.moveOn(ahead, 1); err != nil || *ahead == *t {
			return int64(len(kept)), err
		}
	}
	stride := int64(len(kept))
	for generation := 2 * stride; generation <= min(l.last/2+stride, mostLeaps*stride); generation += stride {
		if err := l.moveOn(ahead, stride); err != nil {
			return 0, err
		}
		for i, earlier := range slices.Backward(kept) {
			if *earlier == *ahead {
				return l.confirmPeriod(t, generation-int64(i))
			}
		}
	}
	return 0, nil
}

// confirmPeriod is 0 for a board that only runs into a cycle later.
func (l *leaper) confirmPeriod(t *tree, period int64) (int64, error) {
	later := l.hold(*t)
	l.workLimit = math.MaxInt64
	if err := l.moveOn(later, period); err != nil || *later != *t {
		return 0, err
	}
	return period, nil
}

// settle finds by halving where a cycle begins.
func (l *leaper) settle(r *Result, period int64) error {
	t, err := l.plant(nil)
	if err != nil {
		return err
	}
	trial, later := l.hold(*t), l.hold(*t)
	repeats := func(after int64) (bool, error) {
		*trial = *t
		err := l.moveOn(trial, after)
		if err == nil {
			*later = *trial
			err = l.moveOn(later, period)
		}
		return *later == *trial, err
	}
	settled, err := repeats(0)
	var settledAt int64
	if !settled {
		// t is the last generation that is known not to be in the cycle.
		var generation int64
		for step := int64(1) << bits.Len64(uint64(l.last)) >> 1; step > 0 && err == nil; step >>= 1 {
			if step >= l.last-generation {
				continue
			}
			settled, err = repeats(step)
			if !settled {
				*t = *trial
				generation += step
			}
		}
		settledAt = generation + 1
	}
	switch {
	case r.Population == 0:
		r.Outcome, r.SettledAt = Extinct, settledAt
	case !noticed(settledAt, period, l.last):
	case period == 1:
		r.Outcome, r.SettledAt = Still, settledAt
	default:
		r.Outcome, r.SettledAt, r.Period = Oscillates, settledAt, period
	}
	return err
}
