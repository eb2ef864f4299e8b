package builtin

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim/life"
)

// Life reads scenarios of Life.
var Life = &keys.Model[LifeSettings]{
	Name: "life", Keys: lifeKeys, Family: Family,
	Defaults: func(ctx context.Context, in kind.Input) LifeSettings {
		return DefaultLife(in.MaxCells, func(name string) (*life.Pattern, error) { return loadPattern(ctx, in, name) })
	},
	Digest: (*LifeSettings).digest,
	Job:    (*LifeSettings).job,
}

// LifeSettings are the values of Life's keys. Each is valid; whether they go together is for Config to say.
type LifeSettings struct {
	Board
	rule        *life.Rule
	chances     life.Rule // those that override the rule
	edge        string
	seed        int64
	density     float64
	patternName string
	pattern     *life.Pattern
	immortal    []image.Point

	load   func(name string) (*life.Pattern, error)
	loaded map[string]*life.Pattern // shared by all jobs, and complete once the file is parsed
}

// DefaultLife is the settings of a file that gives no key.
func DefaultLife(maxCells int64, load func(name string) (*life.Pattern, error)) LifeSettings {
	s := LifeSettings{
		Board: defaultBoard(128, maxCells), edge: string(life.Torus), seed: 1, density: 0.35,
		load: load, loaded: map[string]*life.Pattern{},
	}
	for n := range s.chances.Birth {
		s.chances.Birth[n], s.chances.Survival[n] = keys.Unset, keys.Unset
	}
	return s
}

func loadPattern(ctx context.Context, in kind.Input, name string) (*life.Pattern, error) {
	text, err := in.Load(ctx, name)
	if err != nil {
		return nil, err
	}
	if !life.MayBe(name, text) {
		return nil, errors.New("not a Life pattern")
	}
	return parsePattern(ctx, in, name, text)
}

type lifeKey = keys.Key[LifeSettings]

var lifeKeys = slices.Concat(
	[]lifeKey{
		{Name: "rule", Set: (*LifeSettings).setRule, Param: func(s *LifeSettings) record.Param { return record.Text("", s.baseRule().String()) }},
		keys.Choice("edge", []string{string(life.Torus), string(life.Open), string(life.Dead)}, func(s *LifeSettings) *string { return &s.edge }),
	},
	boardKeys(func(s *LifeSettings) *Board { return &s.Board }),
	[]lifeKey{
		seedKey(func(s *LifeSettings) *int64 { return &s.seed }),
		densityKey(),
		studyKey("classify", (*LifeSettings).setClassify),
		{Name: "pattern", Set: (*LifeSettings).setPattern, Param: func(s *LifeSettings) record.Param { return record.Text("", s.patternName) }},
		{Name: "immortal", List: true, Set: (*LifeSettings).setImmortal, Param: func(s *LifeSettings) record.Param { return countParam(len(s.immortal)) }},
	},
	chanceKeys(),
)

func densityKey() lifeKey {
	k := keys.Fraction("density", 1, func(s *LifeSettings) *float64 { return &s.density })
	k.Excludes = "pattern"
	return k
}

func chanceKeys() (list []lifeKey) {
	for n := range 9 {
		list = append(list,
			keys.Fraction("birth."+strconv.Itoa(n), 100, func(s *LifeSettings) *float64 { return &s.chances.Birth[n] }),
			keys.Fraction("survival."+strconv.Itoa(n), 100, func(s *LifeSettings) *float64 { return &s.chances.Survival[n] }))
	}
	return list
}

func (s *LifeSettings) setRule(v keys.Value) error {
	notation, ok := v.(string)
	if !ok {
		return errors.New(`must be text, such as "B3/S23"`)
	}
	u, err := life.ParseUniverse(notation)
	if err != nil {
		return fmt.Errorf("is wrong: %w", err)
	}
	if u.Edge != life.Open {
		return errors.New("cannot name a board here; give edge, width and height")
	}
	s.rule = &u.Rule
	return nil
}

func (s *LifeSettings) setClassify(v keys.Value) error {
	on, ok := v.(bool)
	if !ok {
		return errors.New("must be true or false")
	}
	s.study.classify = on
	return nil
}

func (s *LifeSettings) setPattern(v keys.Value) error {
	name, _ := v.(string)
	name = strings.ReplaceAll(name, `\`, "/")
	if !filepath.IsLocal(filepath.FromSlash(name)) {
		return errors.New("must name a file in or below the scenario's folder")
	}
	name = path.Clean(name)
	if s.loaded[name] == nil {
		pattern, err := s.load(name)
		if err != nil {
			return fmt.Errorf("%s: %w", text.Quote(name), err)
		}
		s.loaded[name] = pattern
	}
	s.patternName, s.pattern = name, s.loaded[name]
	s.density = keys.Unset
	return nil
}

func (s *LifeSettings) setImmortal(v keys.Value) error {
	errForm := errors.New("must be a list of [x, y], counted from 0")
	cells, ok := v.([]keys.Value)
	if !ok {
		return errForm
	}
	for _, cell := range cells {
		var xy [2]int64
		if !wholeNumbers(cell, math.MaxInt32, xy[:]) {
			return errForm
		}
		s.immortal = append(s.immortal, image.Pt(int(xy[0]), int(xy[1])))
	}
	return nil
}

func (s *LifeSettings) baseRule() life.Rule {
	switch {
	case s.rule != nil:
		return *s.rule
	case s.pattern != nil:
		return s.pattern.Rule
	}
	return life.Conway()
}

func (s *LifeSettings) offset() image.Point {
	if s.pattern == nil {
		return image.Point{}
	}
	return s.pattern.Centring(s.size())
}

// Config is the job as a Life board.
func (s *LifeSettings) Config() (life.Config, error) {
	c := life.Config{
		Rule: s.baseRule(), Edge: life.Edge(s.edge), Width: int(s.width), Height: int(s.height), MaxCells: s.maxCells,
		Pattern: s.pattern, Offset: s.offset(), Density: s.density, Seed: s.seed, Immortal: s.immortal,
	}
	for n := range c.Rule.Birth {
		if chance := s.chances.Birth[n]; chance != keys.Unset {
			c.Rule.Birth[n] = chance
		}
		if chance := s.chances.Survival[n]; chance != keys.Unset {
			c.Rule.Survival[n] = chance
		}
	}
	if err := s.checkSize(); err != nil {
		return c, err
	}
	for _, cell := range s.immortal {
		if err := s.checkHolds("immortal", cell); err != nil {
			return c, err
		}
	}
	switch err := c.Validate(); {
	case err == nil:
		return c, nil
	case s.pattern != nil && c.Edge != life.Open:
		return c, keys.Blame("pattern", err)
	default:
		return c, keys.Blame("edge", err)
	}
}

func (s *LifeSettings) digest(params record.Params) record.Hash {
	return scenarioDigest(params, scenarioParts{immortal: s.immortal, pattern: s.pattern, offset: s.offset()})
}

func (s *LifeSettings) job() (*kind.Job, error) {
	c, err := s.Config()
	if err != nil {
		return nil, err
	}
	job, err := lifeJob(c, s.Generations, s.study, s.options)
	if err != nil {
		return nil, err
	}
	p := s.pattern
	overridden := p != nil && p.Edge != life.Open && (p.Edge != c.Edge || p.Size != s.size())
	if overridden {
		job.Warnings = append(job.Warnings, "The pattern names a board of its own, but the scenario's edge, width and height were used.")
	}
	job.Settings = lifeScenarioSettings(p, overridden) + job.Settings
	return job, nil
}
