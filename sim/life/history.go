package life

import (
	"maps"
	"slices"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// history runs the board once more, since the first run may have skipped generations. Of a proven cycle it needs only one round.
func history(engine *sim.Engine, c Config, plan Plan, r *Result) ([]Sample, error) {
	samples := make([]Sample, plan.Generations/plan.Every+1)
	// Two generations into a cycle, the activity repeats too.
	cycleStart, period := r.SettledAt+2, max(r.Period, 1)
	equivalent := func(generation int64) int64 {
		if r.Outcome == Running || generation < cycleStart {
			return generation
		}
		return cycleStart + (generation-cycleStart)%period
	}
	measured := map[int64]Sample{}
	for i := range samples {
		measured[equivalent(int64(i)*plan.Every)] = Sample{}
	}
	sampler := sampleTiles
	const sparse = 1024 // tiles: a run of so few has most likely skipped to its end
	hashes := plan.Method != Tiles && c.Hashable() && r.Outcome == Running && plan.Every >= minHashed
	if r.board == nil || hashes && r.board.tiles.Tiles() < sparse {
		sampler = sampleTree
	}
	sample, err := sampler(engine, c)
	if err != nil {
		return nil, err
	}
	for _, generation := range slices.Sorted(maps.Keys(measured)) {
		engine.Report(generation, plan.Generations)
		measured[generation], err = sample(generation)
		if err != nil {
			return nil, err
		}
	}
	for i := range samples {
		samples[i] = measured[equivalent(int64(i)*plan.Every)]
		samples[i].Generation = int64(i) * plan.Every
	}
	return samples, nil
}

// A sampler measures generations in rising order.
type sampler func(generation int64) (Sample, error)

func sampleTiles(engine *sim.Engine, c Config) (sampler, error) {
	b, err := newTiles(engine, &c)
	return func(generation int64) (s Sample, err error) {
		for b.Generation < generation && err == nil {
			if b.Generation == generation-1 {
				b.SavePrevious()
			}
			err = b.Step(engine)
		}
		return Sample{Population: b.Population(), Activity: b.Activity()}, err
	}, err
}

func sampleTree(engine *sim.Engine, c Config) (sampler, error) {
	stepper := hashlife.NewStepper(engine, rule.Rule(c.Rule))
	t, err := loadTree(stepper, &c, nil)
	var at int64
	return func(generation int64) (Sample, error) {
		before := max(generation-2, 0)
		if err := stepper.Advance(t, before-at); err != nil {
			return Sample{}, err
		}
		at = before
		ahead := stepper.Hold(*t)
		defer stepper.Release(ahead)
		outline, activity, err := stepper.Measure(ahead, generation-before)
		return Sample{Population: outline.Population, Activity: activity}, err
	}, err
}
