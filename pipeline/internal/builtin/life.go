package builtin

import (
	"context"
	"errors"
	"image"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
)

// patternFiles is the form of Life in which a file is only cells.
type patternFiles struct {
	generations             int64
	sawPattern, sawScenario atomic.Bool
}

func lifeKind(patterns *patternFiles) *kind.Kind {
	return &kind.Kind{
		Name:  Life.Name,
		Forms: []kind.Form{patterns.watch(Life.Form()), {What: "a Life pattern", MayBe: life.MayBe, Open: patterns.open}},
		Options: []kind.Option{{
			Name: "generations", Placeholder: "N", Usage: "how far to run a Life pattern file",
			Default: strconv.Itoa(DefaultGenerations), Set: patterns.setGenerations, Hint: patterns.generationsHint,
		}},
		Drawn: true,
	}
}

func (f *patternFiles) setGenerations(_ context.Context, value string) error {
	n, err := strconv.ParseInt(value, 10, 64)
	if err != nil || n < 0 {
		return errors.New("expected a whole number, 0 or more")
	}
	f.generations = n
	return nil
}

// watch notes whether there are scenarios, to which the generations do not apply.
func (f *patternFiles) watch(scenarios kind.Form) kind.Form {
	open := scenarios.Open
	scenarios.Open = func(ctx context.Context, in kind.Input) (kind.Work, error) {
		work, err := open(ctx, in)
		if err == nil {
			setOnce(&f.sawScenario)
		}
		return work, err
	}
	return scenarios
}

func (f *patternFiles) generationsHint() string {
	switch {
	case f.sawScenario.Load():
		return "is only for pattern files: in a scenario, the file's own value stands"
	case !f.sawPattern.Load():
		return "had no effect: no Life pattern file was solved"
	}
	return ""
}

func parsePattern(ctx context.Context, in kind.Input, path string, text []byte) (*life.Pattern, error) {
	return life.Parser{MaxCells: in.MaxCells, Reserve: in.Budget.Hold}.Parse(ctx, path, text)
}

func (f *patternFiles) open(ctx context.Context, in kind.Input) (kind.Work, error) {
	p, err := parsePattern(ctx, in, in.Path, in.Text)
	if err != nil {
		return nil, err
	}
	c := p.Config()
	if err := c.Validate(); err != nil {
		return nil, err
	}
	setOnce(&f.sawPattern)
	job := lifeJob(c, f.generations)
	job.Digest = p.Digest()
	job.Settings = patternSettings(p, f.generations, c.Offset)
	job.IgnoredLines = p.IgnoredLines
	job.Params = record.Params{record.Text("rule", c.Rule.String()), record.Text("edge", string(c.Edge))}
	if p.Generation > 0 {
		job.Params = append(job.Params, record.Int("saved_at", p.Generation))
	}
	return job, nil
}

func lifeJob(c life.Config, generations int64) *kind.Job {
	job := &kind.Job{
		Memory: c.Memory(),
		Solve: func(ctx context.Context, budget kind.Budget, r *record.Result) (sim.Model, error) {
			return solveLife(ctx, c, generations, budget.Sim(), r)
		},
		Film: kind.Film{
			Generations: generations,
			Start:       func(engine *sim.Engine, _ int) (sim.Model, error) { return life.New(engine, c) },
			Skip: func(ctx context.Context, opts sim.Options, generation int64) (sim.Model, error) {
				result, err := life.Run(ctx, c, generation, opts)
				return result.Board, err
			},
		},
	}
	if c.Edge != life.Open {
		job.Film.Size = image.Pt(c.Width, c.Height)
	}
	if c.Pattern != nil {
		job.Warnings = slices.Clip(c.Pattern.Warnings)
	}
	return job
}

func solveLife(ctx context.Context, c life.Config, generations int64, opts sim.Options, r *record.Result) (sim.Model, error) {
	result, err := life.Run(ctx, c, generations, opts)
	if err != nil {
		return nil, err
	}
	if c.Edge != life.Open {
		r.Width, r.Height = c.Width, c.Height
	}
	r.Generations = &generations
	r.Population = new(result.Population)
	r.Activity = new(result.Activity)
	r.Outcome = string(result.Outcome)
	r.Period = result.Period
	r.State = result.State
	if result.Outcome != life.Running {
		r.SettledAt = new(result.SettledAt)
	}
	return result.Board, nil
}
