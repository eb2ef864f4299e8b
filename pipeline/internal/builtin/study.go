package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/sim/life"
)

// A study is what to find out about a board besides its last generation. It changes no result, so it is not among the params.
type study struct {
	classify bool
	history  int64 // generations between two samples; 0 for none

	average     bool
	averageFrom int64
}

// studyOptions are the automata's flags, which hold for every file of a run. Nil has none set.
type studyOptions struct {
	classify *bool
	history  int64
	method   life.Method

	sawLife, sawAutomaton, sawUnhashable atomic.Bool
	sawObject, sawUnknown, sawChance     atomic.Bool
	sawSearchLimit                       atomic.Bool
}

const (
	mostSamples = 100_000
	sampleBytes = 256
	// longestSearch is the most generations that Life's search for a class looks at.
	longestSearch = 1 << 23
)

// over returns what a file asks for, with the flags taking precedence.
func (o *studyOptions) over(own study, generations int64) (study, error) {
	if o != nil {
		o.sawAutomaton.Store(true)
		own.classify = *cmp.Or(o.classify, &own.classify)
		own.history = cmp.Or(o.history, own.history)
	}
	if own.history > 0 && generations/own.history > mostSamples {
		least := (generations-1)/mostSamples + 1
		return own, keys.Blame("history", fmt.Errorf("a history may have at most %d samples; set history to %d or more", mostSamples, least))
	}
	return own, own.checkAverage(generations)
}

func (o *studyOptions) methodFor(c *life.Config, asked study) life.Method {
	if o == nil {
		return life.Auto
	}
	o.sawLife.Store(true)
	if o.method == life.HashLife && (!c.Hashable() || asked.average) {
		o.sawUnhashable.Store(true)
		return life.Tiles
	}
	return o.method
}

func (o *studyOptions) noteObject(object *life.Object, c *life.Config, generations int64) {
	if o == nil || object == nil {
		return
	}
	o.sawObject.Store(true)
	switch {
	case object.Class != life.Unknown:
	case c.Rule.HasChance():
		o.sawChance.Store(true)
	case c.Hashable() && generations >= longestSearch:
		o.sawSearchLimit.Store(true)
	default:
		o.sawUnknown.Store(true)
	}
}

func (s study) memory(generations int64) int64 {
	if s.history == 0 {
		return 0
	}
	return (generations/s.history + 1) * sampleBytes
}

func (o *studyOptions) historyOption() kind.Option {
	return kind.Option{
		Name: "history", Placeholder: "N", Usage: "record an automaton's figures, such as its population, every N generations",
		Set: func(_ context.Context, value string) (err error) {
			o.history, err = text.ParseCount(value, 1)
			return err
		},
		Hint: func() string {
			return hintUnless(&o.sawAutomaton, "had no effect: no automaton that takes this option was run")
		},
	}
}

func (o *studyOptions) classifyOption() kind.Option {
	return kind.Option{
		Name: "classify", Usage: "classify each Life pattern as a still life, oscillator or spaceship, or find its lifespan",
		Set: func(_ context.Context, value string) error {
			on, err := strconv.ParseBool(value)
			o.classify = &on
			if err != nil {
				return errors.New("expected true or false")
			}
			return nil
		},
		Hint: func() string {
			if o.sawUnknown.Load() {
				return "could not classify every pattern; a larger --generations, or generations key in a scenario, may help unless the search has reached its limit on work or memory"
			}
			if o.sawSearchLimit.Load() {
				return "could not classify every pattern within the limits of its search, which more generations do not raise"
			}
			if o.sawChance.Load() {
				return "cannot classify a board whose rule has chance, unless all its cells die"
			}
			return hintUnless(&o.sawLife, noLife)
		},
	}
}

func (o *studyOptions) engineOption() kind.Option {
	return kind.Option{
		Name: "engine", Placeholder: "ENGINE", Usage: "the engine for Life: auto, tiles, hashlife", Default: string(life.Auto),
		Set: func(_ context.Context, value string) error {
			o.method = life.Method(value)
			if !slices.Contains([]life.Method{life.Auto, life.Tiles, life.HashLife}, o.method) {
				return errors.New("choose from auto, tiles, hashlife")
			}
			return nil
		},
		Hint: func() string {
			if o.sawUnhashable.Load() {
				return "hashlife is only for the open plane without chance, immortal cells, clicks, changes or averages: the other boards ran on the tiles engine"
			}
			if o.method == life.HashLife && o.sawObject.Load() {
				return "hashlife cannot classify, so that search ran on the tiles engine"
			}
			return hintUnless(&o.sawLife, noLife)
		},
	}
}

const noLife = "had no effect: it applies to single Life boards, and none was run"

func hintUnless(seen *atomic.Bool, hint string) string {
	if seen.Load() {
		return ""
	}
	return hint
}

// studyKey is a key that cannot be swept, and is not among a record's params.
func studyKey[S any](name string, set func(*S, keys.Value) error) keys.Key[S] {
	return keys.Key[S]{Name: name, List: true, Set: set}
}

func historyKey[S any](board func(*S) *Board) keys.Key[S] {
	return studyKey("history", func(s *S, v keys.Value) (err error) {
		board(s).study.history, err = keys.Whole(v, 1, math.MaxInt64)
		return err
	})
}

// underOptions is a model whose jobs heed a run's flags.
func underOptions[S any](model *keys.Model[S], o *studyOptions, board func(*S) *Board) *keys.Model[S] {
	own := *model
	own.Defaults = func(ctx context.Context, in kind.Input) S {
		s := model.Defaults(ctx, in)
		board(&s).options = o
		return s
	}
	return &own
}
