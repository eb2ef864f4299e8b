// Package scenario reads TOML files that describe a run of Life, Unicolor or
// Mandala, and expands their cases and sweeps, for programs that run the models
// themselves. docs/automata.md lists the keys.
package scenario

import (
	"errors"
	"iter"

	"github.com/puzzlebatch/batch/pipeline/internal/builtin"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim/life"
)

// The models.
const (
	Life     = "life"
	Unicolor = "unicolor"
	Mandala  = "mandala"
)

// Models lists them.
func Models() []string { return []string{Life, Unicolor, Mandala} }

// ErrNotScenario is the error for valid TOML whose top level names none of the models.
var ErrNotScenario = errors.New(`a scenario has model = "life", "unicolor" or "mandala" above its first table`)

// ModelOf returns the model that the head of a file names, if it names any.
func ModelOf(head []byte) string { return keys.ModelOf(head) }

// Resembles reports whether data that [Parse] refused is a faulty scenario, and
// not a program or a page that quotes one.
func Resembles(data []byte) bool { return builtin.Family.Resembles(data) }

// Options are what a scenario needs from its surroundings.
type Options struct {
	MaxJobs, MaxCells int64
	// LoadPattern reads a pattern file, by its slash-separated path below the scenario's folder.
	LoadPattern func(name string) (*life.Pattern, error)
}

// A Scenario is a parsed file: one job, or a sweep of many.
type Scenario struct {
	Model        string
	IgnoredLines int

	swept bool
	size  int64
	job   func(i int64) (combination string, s *Settings)
}

// Parse reads a scenario, and checks every value that it or its sweep gives.
// A fault at a place in the file is a *text.Error.
func Parse(data []byte, opts Options) (*Scenario, error) {
	doc, err := builtin.Family.Read(data, nil)
	if err != nil {
		return nil, err
	}
	switch doc.Model {
	case Life:
		return parse(doc, builtin.Life, builtin.DefaultLife(opts.MaxCells, opts.LoadPattern), opts, func(s *builtin.LifeSettings) *Settings {
			return &Settings{board: &s.Board, life: s}
		})
	case Unicolor:
		return parse(doc, builtin.Unicolor, builtin.DefaultUnicolor(opts.MaxCells), opts, func(s *builtin.UnicolorSettings) *Settings {
			return &Settings{board: &s.Board, unicolor: s}
		})
	case Mandala:
		return parse(doc, builtin.Mandala, builtin.DefaultMandala(opts.MaxCells), opts, func(s *builtin.MandalaSettings) *Settings {
			return &Settings{board: &s.Board, mandala: s}
		})
	}
	return nil, ErrNotScenario
}

func parse[S any](doc *keys.Document, model *keys.Model[S], defaults S, opts Options, wrap func(*S) *Settings) (*Scenario, error) {
	parsed, err := model.Parse(doc, defaults, opts.MaxJobs)
	if err != nil {
		return nil, err
	}
	job := func(i int64) (string, *Settings) {
		own := parsed.Settings(i)
		s := wrap(own)
		s.Generations = s.board.Generations
		s.place = func(err error) error { return parsed.Place(i, err) }
		s.caseName, s.inCase = parsed.Case(i)
		s.params = func() record.Params { return model.Params(own) }
		s.digest = func(params record.Params) record.Hash { return model.Digest(own, params) }
		return parsed.Name(i), s
	}
	return &Scenario{Model: doc.Model, IgnoredLines: doc.IgnoredLines, swept: parsed.Swept(), size: parsed.Size(), job: job}, nil
}

// Swept reports whether the file has a sweep or cases, even one of a single job.
func (s *Scenario) Swept() bool { return s.swept }

// Size is the number of jobs.
func (s *Scenario) Size() int64 { return s.size }

// Jobs yields each combination, such as "birth.2=1,seed=7", with its settings. The last key varies fastest.
func (s *Scenario) Jobs() iter.Seq2[string, *Settings] {
	return func(yield func(string, *Settings) bool) {
		for i := range s.size {
			if !yield(s.job(i)) {
				return
			}
		}
	}
}
