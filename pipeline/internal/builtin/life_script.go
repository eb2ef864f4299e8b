package builtin

import (
	"errors"
	"image"
	"math"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/sim/life"
)

var lifeClicks = clickForm[life.Click]{
	key: "cell", least: math.MinInt64 + 1, most: math.MaxInt64,
	usage: errors.New(`must be a list such as [{ x = 3, y = 4, generation = 90, cell = "immortal" }], or "alive" or "dead"; x and y are needed`),
	click: func(at image.Point, generation int64, value keys.Value) (life.Click, bool) {
		cell := life.Alive
		if value != nil {
			word, _ := value.(string)
			cell = life.Cell(strings.ToLower(word))
		}
		return life.Click{At: at, Generation: generation, Cell: cell}, cell == life.Alive || cell == life.Erased || cell == life.Immortal
	},
}

func (s *LifeSettings) setClicks(v keys.Value) (err error) {
	s.clicks, err = lifeClicks.parse(v)
	return err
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
