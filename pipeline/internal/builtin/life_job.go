package builtin

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
)

// A lifeRun is a board with what to find out about it.
type lifeRun struct {
	config  life.Config
	plan    life.Plan
	options *studyOptions
}

func lifeJob(c *life.Config, generations int64, asked study, options *studyOptions) (*kind.Job, error) {
	asked, err := options.over(asked, generations)
	if err != nil {
		return nil, err
	}
	plan := life.Plan{Generations: generations, Method: options.methodFor(c, asked), Classify: asked.classify, Every: asked.history}
	plan.Average, plan.AverageFrom = asked.average, asked.averageFrom
	run := &lifeRun{config: *c, plan: plan, options: options}
	job := &kind.Job{
		Settings: studySettings(asked),
		Memory:   c.Memory() + asked.memory(generations),
		Solve:    run.solve,
		Film:     run.film(),
	}
	if c.Pattern != nil {
		job.Warnings = slices.Clip(c.Pattern.Warnings)
	}
	return job, nil
}

func (run *lifeRun) solve(ctx context.Context, budget kind.Budget, r *record.Result) (sim.Model, error) {
	report, err := run.compute(ctx, run.plan, budget.Sim())
	if err == nil {
		recordLife(r, &run.config, run.plan.Generations, &report)
		if report.Averages != nil {
			r.Averages = lifeAverages(&run.config, run.plan.AverageFrom, report.Averages)
		}
		run.options.noteObject(report.Object, &run.config, run.plan.Generations)
	}
	return report.Last, err
}

func (run *lifeRun) compute(ctx context.Context, plan life.Plan, opts sim.Options) (life.Result, error) {
	report, err := life.Solve(ctx, run.config, plan, opts)
	return report, asLimit(err)
}

// asLimit names the limit that an error of Life is due to, if there is one.
func asLimit(err error) error {
	if errors.Is(err, life.ErrNoMemory) {
		return &kind.LimitError{Limit: kind.MaxMemory, Err: err}
	}
	return err
}

func recordLife(r *record.Result, c *life.Config, generations int64, report *life.Result) {
	if c.Edge != life.Open {
		r.Width, r.Height = c.Width, c.Height
	}
	r.Generations = &generations
	r.Population = new(report.Population)
	r.Activity = new(report.Activity)
	r.Outcome = string(report.Outcome)
	r.Period = report.Period
	r.State = report.State
	if report.Outcome != life.Running {
		r.SettledAt = new(report.SettledAt)
	}
	if report.QuietAt > 0 {
		r.QuietAt = new(report.QuietAt)
	}
	if b := report.Bounds; !b.Empty() {
		r.Bounds = &record.Bounds{X: b.Min.X, Y: b.Min.Y, Width: b.Dx(), Height: b.Dy()}
	}
	if report.Object != nil {
		r.Object = recordObject(report)
	}
	for _, s := range report.History {
		r.History = append(r.History, record.Sample{Generation: s.Generation, Population: &s.Population, Activity: &s.Activity})
	}
}

func recordObject(report *life.Result) *record.Object {
	o := *report.Object
	r := &record.Object{Class: string(o.Class)}
	switch o.Class {
	case life.StillLife, life.Oscillator:
		r.Period = &o.Period
	case life.Spaceship:
		r.Period, r.DX, r.DY = &o.Period, new(int64(o.Shift.X)), new(int64(o.Shift.Y))
	case life.Stabilises:
		r.Lifespan, r.Spaceships = &o.Lifespan, new(int64(o.Spaceships))
	case life.Grows:
		r.Period, r.Growth = &o.Period, &o.Growth
	case life.Unknown:
	}
	if o.Class != life.Grows && o.Class != life.Unknown {
		r.FinalPopulation = new(report.FinalPopulation)
	}
	if report.Census != nil {
		r.Census = new(record.Census(report.Census))
	}
	return r
}

func (run *lifeRun) film() kind.Film {
	c := &run.config
	film := kind.Film{
		Generations: run.plan.Generations,
		Start:       func(engine *sim.Engine, _ int) (sim.Model, error) { return life.New(engine, *c) },
		Skip: func(ctx context.Context, opts sim.Options, generation int64) (sim.Model, error) {
			report, err := run.compute(ctx, life.Plan{Generations: generation, Method: run.plan.Method}, opts)
			return report.Last, err
		},
		Cycle: func(ctx context.Context, opts sim.Options, within int64) (first, period int64, err error) {
			report, err := run.compute(ctx, life.Plan{Generations: within, Method: run.plan.Method, Classify: true}, opts)
			if err != nil {
				return 0, 0, err
			}
			return cycleOf(&report, within)
		},
		Formats: lifeFormats,
	}
	if c.Edge != life.Open {
		film.Size = image.Pt(c.Width, c.Height)
	}
	if len(c.Clicks)+len(c.Changes) > 0 {
		film.Skip = nil // such a board would not know the rest of its script
	}
	rule := c.Rule
	if len(c.Changes) > 0 {
		rule = c.Changes[len(c.Changes)-1].Rule
	}
	if rule.HasChance() || len(c.Immortal) > 0 || slices.ContainsFunc(c.Clicks, func(click life.Click) bool { return click.Cell == life.Immortal }) {
		film.Unsaved = "chance and immortal cells"
	}
	return film
}

func cycleOf(r *life.Result, within int64) (first, period int64, err error) {
	switch {
	case r.Object.Class == life.Grows:
		return within, r.Object.Period, nil
	case r.Object.Period > 0:
		return 0, r.Object.Period, nil
	case r.Outcome != life.Running:
		return r.SettledAt, max(r.Period, 1), nil
	case r.AshPeriod > 0:
		return within, r.AshPeriod, nil
	}
	return 0, 0, fmt.Errorf("there is nothing to loop: the board has not repeated within %d generations", within)
}

var lifeFormats = []kind.Format{
	{
		Extension: ".rle",
		Fits:      func(m sim.Model) bool { return m.(life.Final).FitsRLE() },
		Write:     func(w io.Writer, m sim.Model) error { return m.(life.Final).WriteRLE(w) },
	},
	{Extension: ".mc", Write: func(w io.Writer, m sim.Model) error { return m.(life.Final).WriteMacrocell(w) }},
}
