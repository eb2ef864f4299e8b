package builtin

import (
	"fmt"
	"math"

	"github.com/puzzlebatch/batch/pipeline/internal/digits"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
	"github.com/puzzlebatch/batch/sim/mandala"
	"github.com/puzzlebatch/batch/sim/unicolor"
)

func averageKey[S any](board func(*S) *Board) keys.Key[S] {
	return studyKey("average_from", func(s *S, v keys.Value) (err error) {
		asked := &board(s).study
		asked.average = true
		asked.averageFrom, err = keys.Whole(v, 0, math.MaxInt64)
		return err
	})
}

func (s study) checkAverage(generations int64) error {
	if s.averageFrom > generations {
		return keys.Blame("average_from", fmt.Errorf("average_from is %d, but the run ends at generation %d", s.averageFrom, generations))
	}
	return nil
}

func lifeAverages(c *life.Config, from int64, means *life.Averages) *record.Averages {
	a := &record.Averages{From: from, Population: rounded(means.Population), Activity: rounded(means.Activity)}
	if c.Edge != life.Open {
		a.Density = rounded(means.Population / float64(c.Width*c.Height))
	}
	return a
}

// An averager sums up the figures of a model, generation by generation.
type averager[M any] interface {
	add(*sim.Engine, M) error
	averages(from int64, generations float64) *record.Averages
}

type roughnessSum struct{ total float64 }

func newRoughnessSum() averager[*unicolor.Board] { return new(roughnessSum) }

func (s *roughnessSum) add(engine *sim.Engine, b *unicolor.Board) error {
	roughness, err := b.Roughness(engine)
	s.total += roughness
	return err
}

func (s *roughnessSum) averages(from int64, generations float64) *record.Averages {
	return &record.Averages{From: from, Roughness: rounded(s.total / generations)}
}

type colorSum struct{ red, green, blue float64 }

func newColorSum() averager[mandala.Board] { return new(colorSum) }

func (s *colorSum) add(engine *sim.Engine, b mandala.Board) error {
	mean, err := b.Mean(engine)
	s.red += mean[0]
	s.green += mean[1]
	s.blue += mean[2]
	return err
}

func (s *colorSum) averages(from int64, generations float64) *record.Averages {
	return &record.Averages{From: from, Red: rounded(s.red / generations), Green: rounded(s.green / generations), Blue: rounded(s.blue / generations)}
}

func rounded(mean float64) *float64 { return new(digits.Round(mean, 7)) }
