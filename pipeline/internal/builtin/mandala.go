package builtin

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/mandala"
)

// Mandala reads scenarios of Mandala.
var Mandala = &keys.Model[MandalaSettings]{
	Name: "mandala", Keys: mandalaKeys, Family: Family,
	Defaults: func(_ context.Context, in kind.Input) MandalaSettings { return DefaultMandala(in.MaxCells) },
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

// DefaultMandala is the settings of a file that gives no key.
func DefaultMandala(maxCells int64) MandalaSettings {
	return MandalaSettings{Board: defaultBoard(95, maxCells), method: "B", threshold: 4, scale: 10}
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

var errClicks = errors.New("must be a list such as [{ x = 47, y = 47, generation = 0, color = [255, 64, 0] }]; x and y are needed")

func (s *MandalaSettings) setClicks(v keys.Value) error {
	list, ok := v.([]keys.Value)
	if !ok {
		return errClicks
	}
	s.clicks = make([]mandala.Click, len(list))
	for i, item := range list {
		click, err := parseClick(item)
		if err != nil {
			return err
		}
		s.clicks[i] = click
	}
	return nil
}

func parseClick(v keys.Value) (mandala.Click, error) {
	click := mandala.Click{Color: defaultColor}
	x, y := int64(-1), int64(-1)
	fields, _ := v.(map[string]keys.Value)
	for name, field := range fields {
		var err error
		switch strings.ToLower(name) {
		case "x":
			x, err = keys.Whole(field, 0, math.MaxInt32)
		case "y":
			y, err = keys.Whole(field, 0, math.MaxInt32)
		case "generation":
			click.Generation, err = keys.Whole(field, 0, math.MaxInt64)
		case "color":
			click.Color, err = parseColor(field)
		default:
			return click, fmt.Errorf("has an unknown key %s; the keys are x, y, generation and color", text.Quote(name))
		}
		if err != nil {
			return click, errClicks
		}
	}
	if x < 0 || y < 0 {
		return click, errClicks
	}
	click.At = image.Pt(int(x), int(y))
	return click, nil
}

func parseColor(v keys.Value) ([3]uint8, error) {
	var rgb [3]int64
	if !wholeNumbers(v, math.MaxUint8, rgb[:]) {
		return [3]uint8{}, errClicks
	}
	return [3]uint8{uint8(rgb[0]), uint8(rgb[1]), uint8(rgb[2])}, nil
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
	start := func(engine *sim.Engine) (*mandala.Board, error) { return mandala.New(engine, c) }
	job, err := steadyJob(&s.Board, c.Memory(), start, measureMandala)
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

func measureMandala(engine *sim.Engine, b *mandala.Board, r *record.Result) error {
	result, err := b.Result(engine)
	for _, mean := range result.Mean {
		r.Mean = append(r.Mean, threeDecimals(mean))
	}
	r.Symmetric = &result.Symmetric
	r.State = result.State
	return err
}
