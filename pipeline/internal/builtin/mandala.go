package builtin

import (
	"context"
	"errors"
	"image"
	"math"

	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/mandala"
)

// Mandala reads scenarios of Mandala.
var Mandala = &keys.Model[MandalaSettings]{
	Name: "mandala", Keys: mandalaKeys, Family: Family,
	Defaults: func(_ context.Context, in kind.Input) MandalaSettings {
		return MandalaSettings{Board: defaultBoard(95, in.MaxCells), method: "B", threshold: 4, scale: 10}
	},
	Digest: func(s *MandalaSettings, params record.Params) record.Hash {
		return scenarioDigest(params, scenarioParts{clicks: s.clicks, script: mandalaScript(s.allChanges())})
	},
	Job: (*MandalaSettings).job,
}

// MandalaSettings are the values of Mandala's keys.
type MandalaSettings struct {
	Board
	method           string
	threshold, scale int64
	clicks           []mandala.Click // nil for one in the centre
}

var defaultColor = [3]uint8{255, 64, 0}

var mandalaKeys = append(
	boardKeys(func(s *MandalaSettings) *Board { return &s.Board }),
	mandalaChangeable[0],
	mandalaChangeable[1],
	keys.Integer("scale", 1, mandala.MaxScale, func(s *MandalaSettings) *int64 { return &s.scale }),
	keys.Key[MandalaSettings]{
		Name: "clicks", List: true, Set: (*MandalaSettings).setClicks,
		Param: func(s *MandalaSettings) record.Param { return countParam(len(s.allClicks())) },
	},
	changesKey(func(s *MandalaSettings) *Board { return &s.Board }, mandalaChangeable, `method = "A"`),
)

var mandalaChangeable = []keys.Key[MandalaSettings]{
	keys.Choice("method", []string{"A", "B", "C"}, func(s *MandalaSettings) *string { return &s.method }),
	keys.Integer("threshold", 0, 255, func(s *MandalaSettings) *int64 { return &s.threshold }),
}

func (s *MandalaSettings) allChanges() []mandala.Change {
	return changesOf(s, s.changes, mandalaChangeable, func(s *MandalaSettings, generation int64) mandala.Change {
		return mandala.Change{Generation: generation, Method: mandala.Method(s.method[0]), Threshold: uint8(s.threshold)}
	})
}

var mandalaClicks = clickForm[mandala.Click]{
	key: "color", most: math.MaxInt32,
	usage: errors.New("must be a list such as [{ x = 47, y = 47, generation = 0, color = [255, 64, 0] }]; x and y are needed"),
	click: func(at image.Point, generation int64, value keys.Value) (mandala.Click, bool) {
		c := mandala.Click{At: at, Generation: generation, Color: defaultColor}
		valid := value == nil || wholeNumbers(value, math.MaxUint8, c.Color[:])
		return c, valid
	},
}

func (s *MandalaSettings) setClicks(v keys.Value) (err error) {
	s.clicks, err = mandalaClicks.parse(v)
	return err
}

func (s *MandalaSettings) allClicks() []mandala.Click {
	if s.clicks == nil {
		return []mandala.Click{{At: s.size().Div(2), Color: defaultColor}}
	}
	return s.clicks
}

// Config is the job as a Mandala board.
func (s *MandalaSettings) Config() (mandala.Config, error) {
	c := mandala.Config{
		Width: int(s.width), Height: int(s.height),
		Method: mandala.Method(s.method[0]), Threshold: uint8(s.threshold), Scale: int(s.scale), Clicks: s.allClicks(), Changes: s.allChanges(),
	}
	if err := s.checkSize(); err != nil {
		return c, err
	}
	for _, click := range c.Clicks {
		if err := s.checkHolds("clicks", click.At); err != nil {
			return c, err
		}
	}
	return c, nil
}

func (s *MandalaSettings) job() (*kind.Job, error) {
	c, err := s.Config()
	if err != nil {
		return nil, err
	}
	start := func(engine *sim.Engine) (mandala.Board, error) { return mandala.New(engine, c) }
	job, err := steadyJob(&s.Board, c.Memory(), start, measureMandala, newColorSum)
	if err != nil {
		return nil, err
	}
	late := 0
	for _, click := range s.clicks {
		if click.Generation >= s.Generations {
			late++
		}
	}
	job.Warnings = append(lateWarning(late, "clicks", s.Generations), job.Warnings...)
	return job, nil
}

func measureMandala(engine *sim.Engine, b mandala.Board, r *record.Result) error {
	result, err := b.Result(engine)
	for _, mean := range result.Mean {
		r.Mean = append(r.Mean, threeDecimals(mean))
	}
	r.Symmetric = &result.Symmetric
	r.State = result.State
	return err
}
