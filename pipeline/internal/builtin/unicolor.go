package builtin

import (
	"context"

	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/unicolor"
)

// Unicolor reads scenarios of Unicolor.
var Unicolor = &keys.Model[UnicolorSettings]{
	Name: "unicolor", Keys: unicolorKeys, Family: Family,
	Defaults: func(_ context.Context, in kind.Input) UnicolorSettings {
		return UnicolorSettings{Board: defaultBoard(128, in.MaxCells), seed: 1, variation: 1}
	},
	Digest: func(s *UnicolorSettings, params record.Params) record.Hash {
		return scenarioDigest(params, scenarioParts{script: unicolorScript(s.allChanges())})
	},
	Job: (*UnicolorSettings).job,
}

// UnicolorSettings are the values of Unicolor's keys.
type UnicolorSettings struct {
	Board
	seed, variation int64
}

var unicolorKeys = append(
	boardKeys(func(s *UnicolorSettings) *Board { return &s.Board }),
	seedKey(func(s *UnicolorSettings) *int64 { return &s.seed }),
	unicolorChangeable[0],
	changesKey(func(s *UnicolorSettings) *Board { return &s.Board }, unicolorChangeable, "variation = 2"),
)

var unicolorChangeable = []keys.Key[UnicolorSettings]{keys.Integer("variation", 0, 3, func(s *UnicolorSettings) *int64 { return &s.variation })}

func (s *UnicolorSettings) allChanges() []unicolor.Change {
	return changesOf(s, s.changes, unicolorChangeable, func(s *UnicolorSettings, generation int64) unicolor.Change {
		return unicolor.Change{Generation: generation, Variation: unicolor.Variation(s.variation)}
	})
}

// Config is the job as a Unicolor board.
func (s *UnicolorSettings) Config() (unicolor.Config, error) {
	c := unicolor.Config{Width: int(s.width), Height: int(s.height), Variation: unicolor.Variation(s.variation), Seed: s.seed}
	return c, s.checkSize()
}

func (s *UnicolorSettings) job() (*kind.Job, error) {
	c, err := s.Config()
	if err != nil {
		return nil, err
	}
	start := func(engine *sim.Engine) (*unicolor.Board, error) {
		b, err := unicolor.New(engine, c)
		if err == nil {
			b.Changes = s.allChanges()
		}
		return b, err
	}
	return steadyJob(&s.Board, c.Memory(), start, measureUnicolor, newRoughnessSum)
}

func measureUnicolor(engine *sim.Engine, b *unicolor.Board, r *record.Result) error {
	result, err := b.Result(engine)
	r.Roughness = new(threeDecimals(result.Roughness))
	r.State = result.State
	return err
}
