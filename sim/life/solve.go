package life

import (
	"context"
	"errors"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
	"github.com/puzzlebatch/batch/sim/life/internal/object"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
	"github.com/puzzlebatch/batch/sim/life/internal/tile"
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
	Average     bool  // whether the report gets [Averages]
	AverageFrom int64
}

// ErrNoMemory is wrapped by the error for a pattern of which HashLife cannot hold even one generation and the next.
var ErrNoMemory = hashlife.ErrNoMemory

// Run computes the given generation with tiles, skipping what a proven cycle makes needless.
//
// Periods 1 and 2 are noticed as soon as they close. A longer one is found by
// comparing with one saved board, for certain if the cycle has gone round eight times by the end.
func Run(ctx context.Context, c Config, generations int64, opts sim.Options) (Result, error) {
	return Solve(ctx, c, Plan{Generations: generations, Method: Tiles}, opts)
}

// Solve computes a generation by the plan's method, skipping what a proven cycle or future makes needless.
func Solve(ctx context.Context, c Config, plan Plan, opts sim.Options) (Result, error) {
	if err := c.Validate(); err != nil {
		return Result{}, err
	}
	c.endAt(plan.Generations)
	if plan.Method == HashLife && !c.Hashable() {
		return Result{}, errors.New("HashLife needs the open plane, without chance, immortal cells, clicks or changes")
	}
	engine := sim.NewEngine(ctx, opts)
	defer engine.Close()

	var search *object.Search
	var future *object.Future
	var err error
	if plan.Classify && c.Hashable() && c.tree() == nil { // a tree is too large to watch
		search = new(object.Search)
		future, err = search.Begin(engine, c.forTiles(), plan.Generations)
		if err != nil {
			return Result{}, err
		}
	}
	r, err := computeLast(engine, &c, plan, future)
	if err != nil {
		return Result{}, err
	}
	if r.QuietAt == 0 && r.Outcome != Running && r.Period <= 2 && r.SettledAt+2 <= plan.Generations {
		r.QuietAt = r.SettledAt + 2
	}
	var found object.Finding
	if search != nil {
		found, err = finishSearch(engine, search, &c, plan.Generations, &r)
	}
	if plan.Classify && err == nil {
		r.Object = objectOf(&found, &r)
		err = describeAsh(engine, &c, plan, &found, &r)
	}
	if found.Future != nil {
		r.AshPeriod = found.Future.Period()
	}
	if plan.Every > 0 && err == nil {
		r.History, err = history(engine, c, plan, &r)
	}
	return r, err
}

// Costs for choosing the method, in steps of one tile. They are counts and not
// times, so that the choice is the same on every run.
const (
	worthTrial = 400_000    // about 20 ms
	cheap      = 20_000_000 // about a second
	minHashed  = 4096       // generations: over fewer, little repeats
	fewTiles   = 96
)

// computeLast chooses the engine. Tiles start, and HashLife is tried whenever much work is left.
func computeLast(engine *sim.Engine, c *Config, plan Plan, future *object.Future) (Result, error) {
	if plan.Average {
		return computeAveraging(engine, c, plan)
	}
	if future.Reaches(plan.Generations) {
		ending, err := future.SkipTo(engine, c.forTiles(), plan.Generations)
		if err != nil {
			return Result{}, err
		}
		return resultOf(c, ending), nil
	}
	mayHash := plan.Method != Tiles && c.Hashable()
	newStepper := func() *hashlife.Stepper { return hashlife.NewStepper(engine, rule.Rule(c.Rule)) }
	if plan.Method == HashLife || mayHash && c.tree() != nil {
		return runHashLife(newStepper(), c, plan.Generations, trial{})
	}
	board, err := newTiles(engine, c)
	if err != nil {
		return Result{}, err
	}
	run := tile.NewRun(engine, board, plan.Generations)
	var tried int64 // the work that was left when HashLife last gave up
	for first := true; ; first = false {
		ending, err := run.Advance(stretch(board.Generation, plan.Generations))
		switch {
		case errors.Is(err, sim.ErrTooLarge) && mayHash && plan.Generations >= minHashed:
			return runHashLife(newStepper(), c, plan.Generations, trial{})
		case err != nil:
			return Result{}, err
		case ending.Board != nil:
			return resultOf(c, ending), nil
		}
		progress := run.Progress()
		t := trial{board: board, tileWork: progress.WorkLeft, tilesAreCheap: progress.WorkLeft < cheap}
		switch {
		case !mayHash:
			continue
		case first && progress.WorkLeft > cheap && progress.ActiveTiles <= fewTiles:
			// This is enough for what is regular from the start, as a gun or a breeder is.
			t.strideLimit, t.warmUp = 1536, 128*int64(progress.ActiveTiles)
		case deservesTrial(progress, tried):
			tried = progress.WorkLeft
		default:
			continue
		}
		if err := run.RestoreGliders(); err != nil {
			return Result{}, err
		}
		stepper := newStepper()
		r, err := runHashLife(stepper, c, plan.Generations, t)
		if !errors.Is(err, hashlife.ErrGaveUp) && !errors.Is(err, ErrNoMemory) {
			return r, err
		}
		stepper.Free()
	}
}

// stretch is how many generations tiles compute before the next choice: 64, but at first 32 to 95.
// That leaves a multiple of 64 for a [hashlife.Race], whose every stride, however short, visits the whole board.
func stretch(generation, last int64) int {
	const usual = 64
	return usual/2 + int((last-2-generation-usual/2)&(usual-1))
}

// deservesTrial waits longer with a small pattern. As a rule such a pattern soon settles, which tiles notice at once.
func deservesTrial(p tile.Progress, tried int64) bool {
	if p.GenerationsLeft < minHashed || p.WorkLeft < max(4*tried, worthTrial) || p.WillSkip {
		return false
	}
	return p.ActiveTiles > fewTiles || p.WorkDone >= worthTrial/4 && p.WorkLeft >= 4*worthTrial
}

func resultOf(c *Config, e tile.Ending) Result {
	b := newBoard(c, e.Board)
	b.ending = &e
	r := Result{Outcome: Running, Activity: e.Activity, board: b, Last: b, Bounds: e.Board.LiveBounds(), QuietAt: e.QuietAt}
	r.Population, r.State = e.Board.Census()
	if e.Period > 0 {
		r.setCycle(e.SettledAt, e.Period)
	}
	return r
}
