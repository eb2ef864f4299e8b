package life

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"

	"github.com/puzzlebatch/batch/sim"
)

// A Method is a way to compute generations.
type Method string

// The methods. HashLife is only for the open plane, without chance or immortal cells.
const (
	Auto     Method = "auto" // tiles, unless a trial shows that HashLife is faster
	Tiles    Method = "tiles"
	HashLife Method = "hashlife"
)

// A Plan says what to find out about a board.
type Plan struct {
	Generations int64
	Method      Method // "" means Auto
	Classify    bool
	Every       int64 // if not 0, the generations between two samples of the history
}

// A Report is a [Result] and more. Its Board is nil after HashLife, and its State zero if tiles could not hold that board.
type Report struct {
	Result
	Last    Final
	Bounds  image.Rectangle // of the live cells
	QuietAt int64           // the first generation that equals the one two before; 0 if there was none
	Object  *Object
	History []Sample
	// AshPeriod is a multiple of all periods in an Object that stabilises, if that was proven piece by piece.
	AshPeriod int64
}

// A Sample is one generation of a history.
type Sample struct{ Generation, Population, Activity int64 }

// Hashable reports whether HashLife can run c.
func (c *Config) Hashable() bool {
	return c.Edge == Open && len(c.Immortal) == 0 && !c.scripted() && !c.Rule.HasChance()
}

// Solve computes a generation by the plan's method, skipping what a proven cycle or future makes needless.
func Solve(ctx context.Context, c Config, plan Plan, opts sim.Options) (Report, error) {
	if err := c.Validate(); err != nil {
		return Report{}, err
	}
	c.endAt(plan.Generations)
	if plan.Method == HashLife && !c.Hashable() {
		return Report{}, errors.New("HashLife needs the open plane, without chance, immortal cells, clicks or changes")
	}
	engine := sim.NewEngine(ctx, opts)
	defer engine.Close()

	var found finding
	var err error
	if plan.Classify && c.Hashable() {
		found, err = classify(engine, c, plan.Generations, false)
		if err != nil {
			return Report{}, err
		}
	}
	r, err := arrive(engine, c, plan, found.future)
	if err != nil {
		return Report{}, err
	}
	if r.QuietAt == 0 && r.Outcome != Running && r.Period <= 2 && r.SettledAt+2 <= plan.Generations {
		r.QuietAt = r.SettledAt + 2
	}
	if found.refutedBy(&r) && r.Outcome == Running {
		found, err = classify(engine, c, plan.Generations, true)
	}
	if found.refutedBy(&r) {
		found = finding{}
	}
	if plan.Classify {
		r.Object = cmp.Or(found.object, objectOf(r.Result))
	}
	if found.future != nil {
		r.AshPeriod = int64(len(found.future.phases))
	}
	if plan.Every > 0 && err == nil {
		r.History, err = history(engine, c, plan, &r)
	}
	return r, err
}

// Costs for choosing the method, in steps of one tile. They are counts and not
// times, so that the choice is the same on every run.
const (
	resultCost = 3          // of one of HashLife's results
	worthTrial = 400_000    // about 20 ms
	cheap      = 20_000_000 // about a second
	minLeap    = 4096       // generations: over fewer, little repeats
)

// arrive computes the last generation.
func arrive(engine *sim.Engine, c Config, plan Plan, known *future) (Report, error) {
	if known.reaches(plan.Generations) {
		return known.report(engine, c, plan.Generations)
	}
	mayHash := plan.Method != Tiles && c.Hashable()
	if plan.Method == HashLife || mayHash && c.Pattern != nil && c.Pattern.tree != nil {
		return newLeaper(engine, c, plan).run(nil, math.MaxInt64)
	}
	run, err := newTileRun(engine, c, plan.Generations)
	if err != nil {
		return Report{}, err
	}
	var tried int64 // the work that was left when HashLife last gave up
	for first := true; ; first = false {
		r, over, err := run.step(64)
		if errors.Is(err, sim.ErrTooLarge) && mayHash && plan.Generations >= minLeap {
			return newLeaper(engine, c, plan).run(nil, math.MaxInt64)
		}
		if over || err != nil {
			return r, err
		}
		left := run.workLeft()
		glance := first && left > cheap && len(run.active) <= fewTiles
		if worthIt := glance || run.deservesTrial(tried); !mayHash || !worthIt {
			continue
		}
		trial := newLeaper(engine, c, plan)
		if glance {
			trial.strideLimit = 1024 // enough for what is regular from the start, as a gun is
		} else {
			tried = left
		}
		if err := run.land(); err != nil {
			return Report{}, err
		}
		r, err = trial.run(run.Board, left)
		if !errors.Is(err, errGaveUp) && !errors.Is(err, ErrNoMemory) {
			return r, err
		}
		engine.Release(trial.granted)
	}
}

const fewTiles = 96

// deservesTrial is patient with small patterns. As a rule they soon settle, which tiles notice at once.
func (t *tileRun) deservesTrial(tried int64) bool {
	left := t.workLeft()
	if t.last-t.generation < minLeap || left < max(4*tried, worthTrial) || t.period > 0 {
		return false
	}
	return len(t.active) > fewTiles || t.work >= worthTrial/4 && left >= 4*worthTrial
}
