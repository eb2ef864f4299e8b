package life

import (
	"maps"
	"slices"

	"github.com/puzzlebatch/batch/sim"
)

// history runs the board once more, since the first run may have leapt. Of a proven cycle it needs only one round.
func history(engine *sim.Engine, c Config, plan Plan, r *Report) ([]Sample, error) {
	samples := make([]Sample, plan.Generations/plan.Every+1)
	// Two generations into a cycle, the activity repeats too.
	cycleStart, period := r.SettledAt+2, max(r.Period, 1)
	like := func(generation int64) int64 {
		if r.Outcome == Running || generation < cycleStart {
			return generation
		}
		return cycleStart + (generation-cycleStart)%period
	}
	measured := map[int64]Sample{}
	for i := range samples {
		measured[like(int64(i)*plan.Every)] = Sample{}
	}
	sampler := sampleTiles
	const sparse = 1024 // tiles: a run of so few has most likely skipped to its end
	leaps := plan.Method != Tiles && c.Hashable() && r.Outcome == Running && plan.Every >= minLeap
	if r.Board == nil || leaps && len(r.Board.now) < sparse {
		sampler = sampleTree
	}
	sample, err := sampler(engine, c, plan)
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
		samples[i] = measured[like(int64(i)*plan.Every)]
		samples[i].Generation = int64(i) * plan.Every
	}
	return samples, nil
}

// A sampler measures generations in rising order.
type sampler func(generation int64) (Sample, error)

func sampleTiles(engine *sim.Engine, c Config, _ Plan) (sampler, error) {
	b, err := New(engine, c)
	return func(generation int64) (s Sample, err error) {
		for b.generation < generation && err == nil {
			step := b.Step
			if b.generation == generation-1 {
				step = b.Watch
			}
			err = step(engine)
		}
		return Sample{Population: b.population(), Activity: b.distanceFromSaved()}, err
	}, err
}

func (b *Board) population() (n int64) {
	for tile := range b.now {
		n += b.now[tile].count()
	}
	return n
}

func sampleTree(engine *sim.Engine, c Config, plan Plan) (sampler, error) {
	l := newLeaper(engine, c, plan)
	t, err := l.plant(nil)
	var at int64
	return func(generation int64) (Sample, error) {
		before := max(generation-2, 0)
		if err := l.moveOn(t, before-at); err != nil {
			return Sample{}, err
		}
		at = before
		ahead := l.hold(*t)
		defer l.letGo(ahead)
		r, err := l.measure(ahead, generation-before)
		return Sample{Population: r.Population, Activity: r.Activity}, err
	}, err
}
