package pipeline

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/pipeline/scenario"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
)

// Life comes in two forms, so it has two rows of one name.
var (
	lifePatternKind  = kind{name: scenario.Life, mayBe: life.MayBe, open: openPattern}
	lifeScenarioKind = scenarioKind(scenario.Life, func(s *scenario.Settings) (*job, error) {
		c, err := s.Life()
		j := lifeJob(c, s.Generations)
		if p := c.Pattern; p != nil && p.Edge != life.Open && (p.Edge != c.Edge || p.Size != image.Pt(c.Width, c.Height)) {
			j.warnings = append(slices.Clip(j.warnings), "The pattern names a board of its own, but the scenario's edge, width and height were used.")
		}
		return j, err
	})
)

// parsePattern stops at what could never be admitted, since parsing comes before admission.
func parsePattern(ctx context.Context, w *worker, path string, data []byte) (*life.Pattern, error) {
	if w.MaxMemory == 0 || w.MaxMemory/life.BytesPerCell >= w.MaxCells {
		return life.Parse(ctx, path, data, w.MaxCells)
	}
	p, err := life.Parse(ctx, path, data, w.MaxMemory/life.BytesPerCell)
	if errors.Is(err, sim.ErrTooLarge) {
		err = fmt.Errorf("the pattern is %w", pastMemory(w.MaxMemory))
	}
	return p, err
}

func openPattern(ctx context.Context, w *worker, data []byte) (*job, error) {
	p, err := parsePattern(ctx, w, w.file.Path, data)
	if err != nil {
		return nil, err
	}
	c := p.Config()
	c.MaxCells = w.MaxCells
	if err := c.Validate(); err != nil {
		return nil, err
	}
	j := lifeJob(c, *w.Generations)
	j.digest, j.settings, j.ignoredLines = p.Digest(), fmt.Sprint(*w.Generations, c.Offset, p.Generation), p.IgnoredLines
	j.params = record.Params{{Name: "rule", Value: c.Rule.String()}, {Name: "edge", Value: string(c.Edge)}}
	if p.Generation > 0 {
		j.params = append(j.params, record.Param{Name: "saved_at", Value: strconv.FormatInt(p.Generation, 10), Number: true})
	}
	return j, nil
}

func lifeJob(c life.Config, generations int64) *job {
	j := &job{
		memory: c.Memory(),
		solve: func(ctx context.Context, env environment, r *Result) (sim.Model, error) {
			return solveLife(ctx, c, generations, env, r)
		},
		animate: func(engine *sim.Engine, _ int) (sim.Model, int64, error) {
			board, err := life.New(engine, c)
			return board, generations, err
		},
	}
	if c.Pattern != nil {
		j.warnings = c.Pattern.Warnings
	}
	return j
}

func solveLife(ctx context.Context, c life.Config, generations int64, env environment, r *Result) (sim.Model, error) {
	affordable := env.memory / life.BytesPerCell
	tight := c.Edge == life.Open && env.memory > 0 && affordable < c.MaxCells
	if tight {
		c.MaxCells = affordable
	}
	result, err := life.Run(ctx, c, generations, env.Options)
	if tight && errors.Is(err, sim.ErrTooLarge) {
		return nil, fmt.Errorf("the pattern grew %w", pastMemory(env.memory))
	}
	if err != nil {
		return nil, err
	}
	if c.Edge != life.Open {
		r.Width, r.Height = c.Width, c.Height
	}
	r.Generations, r.Population, r.Activity = &generations, new(result.Population), new(result.Activity)
	r.Outcome, r.Period, r.State = string(result.Outcome), result.Period, result.State
	if result.Outcome != life.Running {
		r.SettledAt = new(result.SettledAt)
	}
	return result.Board, nil
}
