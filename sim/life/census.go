package life

import (
	"image"
	"strings"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/census"
	"github.com/puzzlebatch/batch/sim/life/internal/object"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// PatternOfCode returns the object that an apgcode such as xq4_153 describes, under Conway's rule.
func PatternOfCode(apgcode string) (*Pattern, error) {
	cells, err := census.Decode(apgcode)
	if err != nil {
		return nil, err
	}
	return PatternOf(cells), nil
}

// NameOfCode returns the name of a common object of Conway's rule, such as "glider" for xq4_153. It is empty for others.
func NameOfCode(apgcode string) string { return census.CommonName(apgcode) }

// describeAsh sets the census and the final population. As [objectOf] does, it goes by
// the finding, or without one, by the cycle of the whole board.
func describeAsh(engine *sim.Engine, c *Config, plan Plan, found *object.Finding, r *Result) (err error) {
	pieces := found.Pieces
	switch {
	case r.Object.Class == Grows || r.Object.Class == Unknown:
		return nil
	case found.Class != "":
		r.FinalPopulation = found.Population
	case r.Outcome != Extinct:
		r.FinalPopulation, err = settledPopulation(engine, c, plan, r)
		if err != nil || !c.Hashable() || r.board == nil || r.Population > object.MaxCells {
			return err
		}
		pieces = append(pieces, r.board.tiles.Cells())
	}
	r.Census, err = censusOf(engine, c.Rule, pieces)
	if r.Census != nil && r.Object.Class == Stabilises {
		// The search for the class counts each loose piece of a large ship.
		r.Object.Spaceships = 0
		for apgcode, count := range r.Census {
			if strings.HasPrefix(apgcode, "xq") {
				r.Object.Spaceships += int(count)
			}
		}
	}
	return err
}

// settledPopulation is the population of the first generation of a board's cycle.
func settledPopulation(engine *sim.Engine, c *Config, plan Plan, r *Result) (int64, error) {
	period := max(r.Period, 1)
	past := (plan.Generations - r.SettledAt) % period
	switch {
	case past == 0:
		return r.Population, nil
	case r.board == nil:
		settled, err := computeLast(engine, c, Plan{Generations: r.SettledAt, Method: HashLife}, nil)
		return settled.Population, err
	}
	b := r.board.Fork(*c)
	err := b.Advance(engine, period-past)
	return b.tiles.Population(), err
}

// censusOf is nil if some piece cannot be named.
func censusOf(engine *sim.Engine, r Rule, pieces [][]image.Point) (map[string]int64, error) {
	namer := census.NewNamer(rule.Rule(r))
	counts := map[string]int64{}
	for _, cells := range pieces {
		if engine.Err() != nil || !namer.CountRepeating(cells, func(apgcode string) { counts[apgcode]++ }) {
			return nil, engine.Err()
		}
	}
	return counts, nil
}
