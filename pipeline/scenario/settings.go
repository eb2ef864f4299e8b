package scenario

import (
	"errors"

	"github.com/puzzlebatch/batch/pipeline/internal/builtin"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim/life"
	"github.com/puzzlebatch/batch/sim/mandala"
	"github.com/puzzlebatch/batch/sim/unicolor"
)

// Settings are one job's values for every key. Each value is valid; whether they
// go together is found out when they are turned into a model's configuration.
// A model other than the scenario's gets its board, and its own defaults for the rest.
type Settings struct {
	Generations int64

	place  func(error) error
	board  *builtin.Board
	params func() record.Params
	digest func(record.Params) record.Hash

	caseName record.Param
	inCase   bool

	// Only that of the scenario's model is set.
	life     *builtin.LifeSettings
	unicolor *builtin.UnicolorSettings
	mandala  *builtin.MandalaSettings
}

// Params lists the settings that apply to the model, defaults included, and then the job's case.
func (s *Settings) Params() record.Params {
	if s.inCase {
		return append(s.modelParams(), s.caseName)
	}
	return s.modelParams()
}

func (s *Settings) modelParams() record.Params {
	if s.board.Generations != s.Generations {
		s.board.Generations = s.Generations // the caller has changed it
	}
	return s.params()
}

// Digest covers all that decides the job's result, and nothing of how the file spells it.
func (s *Settings) Digest() record.Hash { return s.digest(s.modelParams()) }

// Life is the job as a Life board.
func (s *Settings) Life() (life.Config, error) {
	own := s.life
	if own == nil {
		own = new(builtin.DefaultLife(0, nil))
		own.Board = *s.board
	}
	c, err := own.Config()
	return c, s.place(err)
}

// Unicolor is the job as a Unicolor board.
func (s *Settings) Unicolor() (unicolor.Config, error) {
	own := s.unicolor
	if own == nil {
		own = new(builtin.DefaultUnicolor(0))
		own.Board = *s.board
	} else if own.HasChanges() {
		return unicolor.Config{}, errors.New("a unicolor.Config cannot hold the scenario's changes; run it with pipeline.Solve")
	}
	c, err := own.Config()
	return c, s.place(err)
}

// Mandala is the job as a Mandala board.
func (s *Settings) Mandala() (mandala.Config, error) {
	own := s.mandala
	if own == nil {
		own = new(builtin.DefaultMandala(0))
		own.Board = *s.board
	}
	c, err := own.Config()
	return c, s.place(err)
}
