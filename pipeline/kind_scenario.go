package pipeline

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/scenario"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
	"github.com/puzzlebatch/batch/sim/mandala"
	"github.com/puzzlebatch/batch/sim/unicolor"
)

var (
	unicolorKind = scenarioKind(scenario.Unicolor, unicolorJob)
	mandalaKind  = scenarioKind(scenario.Mandala, mandalaJob)
)

// scenarioKind is the row for a model that is run from scenario files.
func scenarioKind(model string, jobOf func(*scenario.Settings) (*job, error)) kind {
	return kind{
		name: model,
		mayBe: func(path string, head []byte) bool {
			// A TOML file with a model that nobody takes is let in, to be told why.
			named := scenario.ModelOf(head)
			return named == model || named != "" && !slices.Contains(scenario.Models(), named) && isTOML(path)
		},
		resembles: func(path string, data []byte) bool { return isTOML(path) || scenario.Resembles(data) },
		sweeps:    true,
		open: func(ctx context.Context, w *worker, data []byte) (*job, error) {
			s, err := scenario.Parse(data, scenario.Options{MaxJobs: w.MaxSweep, MaxCells: w.MaxCells, LoadPattern: func(name string) (*life.Pattern, error) {
				return loadPattern(ctx, w, name)
			}})
			switch {
			case errors.Is(err, scenario.ErrNotScenario):
				return nil, unrecognised(err.Error())
			case err != nil:
				return nil, err
			case s.Model != model:
				return nil, unrecognised(fmt.Sprintf("the scenario's model is %s, not %s", s.Model, model))
			}
			return scenarioJob(s, jobOf), nil
		},
	}
}

func isTOML(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

func loadPattern(ctx context.Context, w *worker, name string) (*life.Pattern, error) {
	reader := inputs.Reader{MaxSize: w.MaxFileSize}
	content, err := reader.Read(ctx, inputs.File{Path: filepath.Join(filepath.Dir(w.file.Path), filepath.FromSlash(name))})
	if err == nil {
		err = inputs.Diagnose(content.Text)
	}
	if cause, ok := errors.AsType[inputs.NotInput](err); ok {
		err = errors.New(string(cause)) // the scenario is an input even if the file that it names is none
	}
	if err != nil {
		return nil, err
	}
	data, _ := inputs.FromLegacy(content.Text)
	if !life.MayBe(name, data) {
		return nil, errors.New("not a Life pattern")
	}
	return parsePattern(ctx, w, name, data)
}

// scenarioJob is a scenario's only job, or its sweep. Settings that do not go
// together make a job that fails, and leave the rest of the sweep alone.
func scenarioJob(s *scenario.Scenario, jobOf func(*scenario.Settings) (*job, error)) *job {
	jobs := func(yield func(string, *job) bool) {
		for combination, settings := range s.Jobs() {
			j, err := jobOf(settings)
			if err != nil {
				j = &job{err: err}
			}
			j.digest, j.params, j.ignoredLines = settings.Digest(), settings.Params(), s.IgnoredLines
			if !yield(combination, j) {
				return
			}
		}
	}
	swept := &job{sweep: &sweep{size: s.Size(), jobs: jobs}}
	if s.Swept() {
		return swept
	}
	return swept.pick("")
}

// steadyJob is for a model that runs all its generations and is then measured.
func steadyJob[M sim.Model](generations, memory int64, start func(*sim.Engine) (M, error), measure func(*sim.Engine, M, *Result) error) *job {
	return &job{
		memory: memory,
		animate: func(engine *sim.Engine, _ int) (sim.Model, int64, error) {
			m, err := start(engine)
			return m, generations, err
		},
		solve: func(ctx context.Context, env environment, r *Result) (sim.Model, error) {
			engine := sim.NewEngine(ctx, env.Options)
			defer engine.Close()
			m, err := start(engine)
			if err == nil {
				err = sim.Advance(engine, m, generations)
			}
			if err != nil {
				return nil, err
			}
			r.Width, r.Height, r.Generations = m.Bounds().Dx(), m.Bounds().Dy(), &generations
			return m, measure(engine, m, r)
		},
	}
}

func threeDecimals(f float64) float64 { return math.Round(f*1000) / 1000 }

func unicolorJob(s *scenario.Settings) (*job, error) {
	c, err := s.Unicolor()
	return steadyJob(s.Generations, c.Memory(),
		func(engine *sim.Engine) (*unicolor.Board, error) { return unicolor.New(engine, c) },
		func(engine *sim.Engine, b *unicolor.Board, r *Result) error {
			result, err := b.Result(engine)
			r.Roughness, r.State = new(threeDecimals(result.Roughness)), result.State
			return err
		}), err
}

func mandalaJob(s *scenario.Settings) (*job, error) {
	c, err := s.Mandala()
	return steadyJob(s.Generations, c.Memory(),
		func(engine *sim.Engine) (*mandala.Board, error) { return mandala.New(engine, c) },
		func(engine *sim.Engine, b *mandala.Board, r *Result) error {
			result, err := b.Result(engine)
			for _, mean := range result.Mean {
				r.Mean = append(r.Mean, threeDecimals(mean))
			}
			r.Symmetric, r.State = &result.Symmetric, result.State
			return err
		}), err
}
