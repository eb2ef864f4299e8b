package scenario

import (
	"fmt"
	"image"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
	"github.com/puzzlebatch/batch/sim/mandala"
	"github.com/puzzlebatch/batch/sim/unicolor"
)

// unset marks a fraction that has no value.
const unset = -1

var defaultColor = [3]uint8{255, 64, 0}

// Settings are one job's values for every key. Each value is valid; whether they
// go together is found out when they are turned into a model's configuration.
type Settings struct {
	Generations int64

	scenario            *Scenario
	width, height, seed int64

	rule        *life.Rule
	chances     life.Rule // those that override the rule
	edge        string
	density     float64
	patternName string
	pattern     *life.Pattern
	immortal    []image.Point

	variation int64

	method           string
	threshold, scale int64
	clicks           []mandala.Click
}

func defaults(of *Scenario) Settings {
	s := Settings{scenario: of, Generations: 1000, width: 128, height: 128, seed: 1, edge: string(life.Torus), density: 0.35, variation: 1, method: "B", threshold: 4, scale: 10}
	if of.Model == Mandala {
		s.width, s.height = 95, 95
	}
	for n := range s.chances.Birth {
		s.chances.Birth[n], s.chances.Survival[n] = unset, unset
	}
	return s
}

// Params lists the settings that apply to the model, defaults included.
func (s *Settings) Params() (params record.Params) {
	for _, k := range keys {
		if k.models != nil && !slices.Contains(k.models, s.scenario.Model) {
			continue
		}
		if p := k.param(s); p.Value != "" {
			p.Name = k.name
			params = append(params, p)
		}
	}
	return params
}

// Digest covers all that decides the job's result, and nothing of how the file spells it.
func (s *Settings) Digest() record.Hash {
	b := fmt.Append(nil, s.Params(), s.immortal, s.clicks)
	if s.pattern != nil {
		b = fmt.Append(b, s.pattern.Digest(), s.pattern.Centring(s.size()))
	}
	return record.HashOf(b)
}

func (s *Settings) size() image.Point { return image.Pt(int(s.width), int(s.height)) }

func (s *Settings) checkSize() error {
	if err := sim.CheckSize(int(s.width), int(s.height), s.scenario.opts.MaxCells); err != nil {
		return s.scenario.fault("width", err)
	}
	return nil
}

func (s *Settings) baseRule() life.Rule {
	switch {
	case s.rule != nil:
		return *s.rule
	case s.pattern != nil:
		return s.pattern.Rule
	}
	return life.Conway()
}

// Life is the job as a Life board.
func (s *Settings) Life() (life.Config, error) {
	c := life.Config{
		Rule: s.baseRule(), Edge: life.Edge(s.edge), Width: int(s.width), Height: int(s.height),
		Pattern: s.pattern, Density: s.density, Immortal: s.immortal, Seed: s.seed, MaxCells: s.scenario.opts.MaxCells,
	}
	for n := range c.Rule.Birth {
		if chance := s.chances.Birth[n]; chance != unset {
			c.Rule.Birth[n] = chance
		}
		if chance := s.chances.Survival[n]; chance != unset {
			c.Rule.Survival[n] = chance
		}
	}
	blame := "edge"
	if s.pattern != nil {
		c.Offset = s.pattern.Centring(s.size())
	}
	if s.pattern != nil && c.Edge != life.Open {
		blame = "pattern"
	}
	if err := s.checkSize(); err != nil {
		return c, err
	}
	if err := s.checkOnBoard("immortal", s.immortal...); err != nil {
		return c, err
	}
	if err := c.Validate(); err != nil {
		return c, s.scenario.fault(blame, err)
	}
	return c, nil
}

func (s *Settings) checkOnBoard(key string, cells ...image.Point) error {
	for _, cell := range cells {
		if !cell.In(image.Rectangle{Max: s.size()}) {
			return s.scenario.fault(key, fmt.Errorf("cell [%d, %d] is off the board of %d×%d", cell.X, cell.Y, s.width, s.height))
		}
	}
	return nil
}

// Unicolor is the job as a Unicolor board.
func (s *Settings) Unicolor() (unicolor.Config, error) {
	return unicolor.Config{Width: int(s.width), Height: int(s.height), Variation: unicolor.Variation(s.variation), Seed: s.seed}, s.checkSize()
}

func (s *Settings) allClicks() []mandala.Click {
	if s.clicks == nil {
		return []mandala.Click{{At: s.size().Div(2), Color: defaultColor}}
	}
	return s.clicks
}

// Mandala is the job as a Mandala board.
func (s *Settings) Mandala() (mandala.Config, error) {
	c := mandala.Config{
		Width: int(s.width), Height: int(s.height),
		Method: mandala.Method(s.method[0]), Threshold: uint8(s.threshold), Scale: int(s.scale), Clicks: s.allClicks(),
	}
	err := s.checkSize()
	for _, click := range c.Clicks {
		if err == nil {
			err = s.checkOnBoard("clicks", click.At)
		}
	}
	return c, err
}
