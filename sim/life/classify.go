package life

import (
	"errors"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
	"github.com/puzzlebatch/batch/sim/life/internal/object"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// finishSearch weighs what a search has found against the report of the last generation.
func finishSearch(engine *sim.Engine, search *object.Search, c *Config, last int64, r *Result) (object.Finding, error) {
	if r.Outcome != Running {
		if found := search.Found(); found.Class != object.Grows {
			return found, nil
		}
		return object.Finding{}, nil
	}
	found, err := search.Finish(r.Population, r.board == nil)
	if err != nil || found.Class != object.Grows || last >= object.GrowthWindow {
		return found, err
	}
	if lasts, err := growthLasts(engine, c, last, &found); !lasts {
		return object.Finding{}, err
	}
	return found, nil
}

// growthLasts looks past a short run, which may have seen only a part of a long period.
func growthLasts(engine *sim.Engine, c *Config, last int64, found *object.Finding) (bool, error) {
	periods := (object.GrowthWindow-last)/found.Period + 1
	stepper := hashlife.NewStepper(engine, rule.Rule(c.Rule))
	defer stepper.Free()
	t, err := loadTree(stepper, c, nil)
	if err == nil {
		_, err = stepper.Race(t, hashlife.Race{Last: last + periods*found.Period + 2, Allowance: cheap})
	}
	switch {
	case errors.Is(err, hashlife.ErrGaveUp) || errors.Is(err, ErrNoMemory):
		return false, nil
	case err != nil:
		return false, err
	}
	outline, err := t.Outline()
	return outline.Population == found.Predicted+periods*found.Growth, err
}
