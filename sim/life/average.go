package life

import (
	"errors"
	"fmt"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/tile"
)

// Averages are the means over every generation from [Plan.AverageFrom] to the last, both included.
type Averages struct{ Population, Activity float64 }

// computeAveraging is like computeLast, but only tiles see every generation.
func computeAveraging(engine *sim.Engine, c *Config, plan Plan) (Result, error) {
	switch {
	case plan.Method == HashLife:
		return Result{}, errors.New("HashLife skips generations, so it cannot average them")
	case plan.AverageFrom < 0 || plan.AverageFrom > plan.Generations:
		return Result{}, fmt.Errorf("a run of %d generations cannot be averaged from generation %d", plan.Generations, plan.AverageFrom)
	}
	board, err := newTiles(engine, c)
	if err != nil {
		return Result{}, err
	}
	run := tile.NewRun(engine, board, plan.Generations)
	run.AverageFrom(plan.AverageFrom)
	var ending tile.Ending
	for ending.Board == nil {
		if ending, err = run.Advance(64); err != nil {
			return Result{}, err
		}
	}
	r := resultOf(c, ending)
	r.Averages = (*Averages)(run.Averages())
	return r, nil
}
