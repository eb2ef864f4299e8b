package builtin

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/sim/life"
)

var errLifeClicks = errors.New(`must be a list such as [{ x = 3, y = 4, generation = 90, cell = "immortal" }], or "alive" or "dead"; x and y are needed`)

func (s *LifeSettings) setClicks(v keys.Value) error {
	list, ok := v.([]keys.Value)
	if !ok {
		return errLifeClicks
	}
	s.clicks = make([]life.Click, len(list))
	for i, item := range list {
		click, err := parseLifeClick(item)
		if err != nil {
			return err
		}
		s.clicks[i] = click
	}
	return nil
}

func parseLifeClick(v keys.Value) (life.Click, error) {
	const missing = math.MinInt64
	click := life.Click{Cell: life.Alive}
	x, y := int64(missing), int64(missing)
	fields, _ := v.(map[string]keys.Value)
	for name, field := range fields {
		var err error
		switch strings.ToLower(name) {
		case "x":
			x, err = keys.Whole(field, missing+1, math.MaxInt64)
		case "y":
			y, err = keys.Whole(field, missing+1, math.MaxInt64)
		case "generation":
			click.Generation, err = keys.Whole(field, 0, math.MaxInt64)
		case "cell":
			word, _ := field.(string)
			click.Cell = life.Cell(strings.ToLower(word))
		default:
			return click, fmt.Errorf("has an unknown key %s; the keys are x, y, generation and cell", text.Quote(name))
		}
		if err != nil {
			return click, errLifeClicks
		}
	}
	if x == missing || y == missing || !slices.Contains([]life.Cell{life.Alive, life.Erased, life.Immortal}, click.Cell) {
		return click, errLifeClicks
	}
	click.At = image.Pt(int(x), int(y))
	return click, nil
}

// lifeChangeable has the rule first. A new one takes the place of all earlier chances.
var lifeChangeable = append([]lifeKey{{Name: "rule", Set: func(s *LifeSettings, v keys.Value) error {
	s.chances = noChances()
	return s.setRule(v)
}}}, chanceKeys()...)

func (s *LifeSettings) allChanges() []life.Change {
	return changesOf(s, s.changes, lifeChangeable, func(s *LifeSettings, generation int64) life.Change {
		return life.Change{Generation: generation, Rule: s.fullRule()}
	})
}

func (s *LifeSettings) scriptWarnings() []string {
	late := 0
	for _, click := range s.clicks {
		if click.Generation > s.Generations {
			late++
		}
	}
	return append(lateWarning(late, "clicks", s.Generations), s.lateChanges()...)
}
