package builtin

import (
	"cmp"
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
	Defaults: defaultLife,
	Digest:   (*LifeSettings).digest,
	Job:      (*LifeSettings).job,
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
	inline      bool // that is from the key cells
	immortal    []image.Point
	clicks      []life.Click
	soups       soupSettings

	load   func(name string) (*life.Pattern, error)
	parse  func(cells []byte) (*life.Pattern, error)
	loaded map[string]*life.Pattern // shared by all jobs, and complete once the file is parsed
}

func defaultLife(ctx context.Context, in kind.Input) LifeSettings {
	return LifeSettings{
		Board: defaultBoard(128, in.MaxCells), edge: string(life.Torus), seed: 1, density: 0.35, chances: noChances(),
		load:   func(name string) (*life.Pattern, error) { return loadPattern(ctx, in, name) },
		parse:  func(cells []byte) (*life.Pattern, error) { return parsePattern(ctx, in, inlineName, cells) },
		loaded: map[string]*life.Pattern{},
	}
}

// inlineName makes a pattern that stands in the scenario RLE, unless it says otherwise.
const inlineName = "cells.rle"

func noChances() (r life.Rule) {
	for n := range r.Birth {
		r.Birth[n], r.Survival[n] = keys.Unset, keys.Unset
	}
	return r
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

var lifeKeys = withSoups(slices.Concat(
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
		{Name: "cells", List: true, Excludes: []string{"pattern"}, Set: (*LifeSettings).setCells},
		{Name: "clicks", List: true, Set: (*LifeSettings).setClicks, Param: func(s *LifeSettings) record.Param { return countParam(len(s.clicks)) }},
		changesKey(func(s *LifeSettings) *Board { return &s.Board }, lifeChangeable, "birth = { 2 = 1.0 }"),
	},
	chanceKeys(),
))

func densityKey() lifeKey {
	k := keys.Fraction("density", 1, func(s *LifeSettings) *float64 { return &s.density })
	k.Excludes = []string{"pattern", "cells"}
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

func (s *LifeSettings) setCells(v keys.Value) (err error) {
	cells, ok := v.(string)
	if !ok {
		return errors.New(`must be RLE, such as "bo$2bo$3o!"`)
	}
	s.pattern, err = s.parse([]byte(cells))
	if err != nil {
		return fmt.Errorf("has a fault: %w", err)
	}
	s.inline, s.density = true, keys.Unset
	return nil
}

func (s *LifeSettings) setImmortal(v keys.Value) error {
	errForm := errors.New("must be a list of [x, y], counted from 0")
	cells, ok := v.([]keys.Value)
	if !ok {
		return errForm
	}
	s.immortal = nil // a case's cells replace those of the top level
	for _, cell := range cells {
		var xy [2]int
		if !wholeNumbers(cell, math.MaxInt32, xy[:]) {
			return errForm
		}
		s.immortal = append(s.immortal, image.Pt(xy[0], xy[1]))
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

// fullRule has the chances too.
func (s *LifeSettings) fullRule() life.Rule {
	r := s.baseRule()
	for n := range r.Birth {
		if chance := s.chances.Birth[n]; chance != keys.Unset {
			r.Birth[n] = chance
		}
		if chance := s.chances.Survival[n]; chance != keys.Unset {
			r.Survival[n] = chance
		}
	}
	return r
}

func (s *LifeSettings) offset() image.Point {
	if s.pattern == nil || s.inline && s.pattern.Placed() {
		return image.Point{}
	}
	return s.pattern.Centring(s.size())
}

// Config is the job as a Life board.
func (s *LifeSettings) Config() (life.Config, error) {
	c := life.Config{
		Rule: s.fullRule(), Edge: life.Edge(s.edge), Width: int(s.width), Height: int(s.height), MaxCells: s.maxCells,
		Pattern: s.pattern, Offset: s.offset(), Density: s.density, Seed: s.seed, Immortal: s.immortal,
		Clicks: s.clicks, Changes: s.allChanges(),
	}
	if err := cmp.Or(s.checkNoSearch(), s.checkSize()); err != nil {
		return c, err
	}
	for _, cell := range s.immortal {
		if err := s.checkHolds("immortal", cell); err != nil {
			return c, err
		}
	}
	for i := 0; c.Edge != life.Open && i < len(s.clicks); i++ {
		if err := s.checkHolds("clicks", s.clicks[i].At); err != nil {
			return c, err
		}
	}
	switch err := c.Validate(); {
	case err == nil:
		return c, nil
	case s.inline && c.Edge != life.Open:
		return c, keys.Blame("cells", err)
	case s.pattern != nil && c.Edge != life.Open:
		return c, keys.Blame("pattern", err)
	default:
		return c, keys.Blame("edge", err)
	}
}

func (s *LifeSettings) digest(params record.Params) record.Hash {
	return scenarioDigest(params, scenarioParts{immortal: s.immortal, pattern: s.pattern, offset: s.offset(), script: lifeScript(s.clicks, s.allChanges())})
}

func (s *LifeSettings) job() (*kind.Job, error) {
	if s.isSearch() {
		return s.searchJob()
	}
	c, err := s.Config()
	if err != nil {
		return nil, err
	}
	job, err := lifeJob(&c, s.Generations, s.study, s.options)
	if err != nil {
		return nil, err
	}
	if p := s.pattern; p != nil && p.Edge != life.Open && (p.Edge != c.Edge || p.Size != s.size()) {
		job.Warnings = append(job.Warnings, "The pattern names a board of its own, but the scenario's edge, width and height were used.")
	}
	job.Settings = warningSettings(job.Warnings) + job.Settings
	job.Warnings = append(job.Warnings, s.scriptWarnings()...)
	return job, nil
}
