package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/kind/keys"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
)

// soupSettings make a scenario of Life a search.
type soupSettings struct {
	count    int64    // 0 for a single board
	symmetry string   // empty if the file gives none
	given    []string // the keys of a board that the file gives
}

// searchKeys are the keys of a board that a search takes too.
var searchKeys = []string{"rule", "edge", "width", "height", "density", "seed"}

// withSoups adds the keys of a search to those of a board. A search has other
// defaults, and refuses some keys, so each key now notes that it was given.
func withSoups(board []lifeKey) (all []lifeKey) {
	for _, plain := range board {
		k := plain
		k.Set = func(s *LifeSettings, v keys.Value) error {
			if !slices.Contains(s.soups.given, plain.Name) {
				s.soups.given = append(slices.Clip(s.soups.given), plain.Name) // the jobs of a sweep share the list
			}
			return plain.Set(s, v)
		}
		if k.Name == "generations" {
			k.Param = func(s *LifeSettings) record.Param {
				if s.isSearch() && !slices.Contains(s.soups.given, plain.Name) {
					return record.Param{}
				}
				return plain.Param(s)
			}
		}
		all = append(all, k)
	}
	return append(all, lifeKey{Name: "soups", Set: (*LifeSettings).setSoups, Param: (*LifeSettings).soupsParam}, symmetryKey())
}

func symmetryKey() lifeKey {
	var names []string
	for _, symmetry := range life.Symmetries() {
		names = append(names, string(symmetry))
	}
	return keys.Choice("symmetry", names, func(s *LifeSettings) *string { return &s.soups.symmetry })
}

func (s *LifeSettings) isSearch() bool { return s.soups.count > 0 }

func (s *LifeSettings) soupsParam() record.Param {
	if !s.isSearch() {
		return record.Param{}
	}
	return record.Int("", s.soups.count)
}

// setSoups also puts in a search's defaults, which are those of apgsearch.
func (s *LifeSettings) setSoups(v keys.Value) (err error) {
	lacks := func(key string) bool { return !slices.Contains(s.soups.given, key) }
	if lacks("edge") {
		s.edge = string(life.Open)
	}
	if lacks("width") {
		s.width = 16
	}
	if lacks("height") {
		s.height = 16
	}
	if lacks("density") {
		s.density = 0.5
	}
	s.soups.symmetry = cmp.Or(s.soups.symmetry, "C1")
	s.soups.count, err = keys.Whole(v, 1, math.MaxInt64)
	return err
}

// checkNoSearch is for settings that are to be a single board.
func (s *LifeSettings) checkNoSearch() error {
	switch {
	case s.isSearch():
		return keys.Blame("soups", errors.New("a search of soups is not one board"))
	case s.soups.symmetry != "":
		return keys.Blame("symmetry", errors.New("symmetry is only for a search: give soups too"))
	}
	return nil
}

func (s *LifeSettings) checkSearchKeys() error {
	for _, key := range s.soups.given {
		switch table, _, _ := strings.Cut(key, "."); {
		case slices.Contains(searchKeys, key):
		case table == "birth", table == "survival":
			return keys.Blame(key, fmt.Errorf("%s cannot be given with soups: a search needs a rule without chance", key))
		case key == "generations":
			return keys.Blame(key, errors.New("generations cannot be given with soups: each soup runs until it settles"))
		default:
			return keys.Blame(key, fmt.Errorf("%s cannot be given with soups: it is only for a single board", key))
		}
	}
	if life.Edge(s.edge) != life.Open {
		return keys.Blame("edge", fmt.Errorf("edge cannot be %q with soups: a search runs on the open plane", s.edge))
	}
	return s.checkSize()
}

func (s *LifeSettings) searchJob() (*kind.Job, error) {
	if err := s.checkSearchKeys(); err != nil {
		return nil, err
	}
	run := &searchRun{maxCells: s.maxCells, options: s.options, search: life.Search{
		Rule: s.baseRule(), Symmetry: life.Symmetry(s.soups.symmetry),
		Width: int(s.width), Height: int(s.height), Density: s.density, Seed: s.seed, Soups: s.soups.count,
	}}
	if err := run.search.Validate(); err != nil {
		return nil, keys.Blame("soups", err)
	}
	return &kind.Job{Memory: run.search.Memory(), Solve: run.solve, Soup: run.soup}, nil
}

type searchRun struct {
	search   life.Search
	maxCells int64
	options  *studyOptions
}

func (run *searchRun) solve(ctx context.Context, budget kind.Budget, r *record.Result) (sim.Model, error) {
	opts := budget.Sim()
	opts.Progress = nil // records and meters would call the soups generations
	findings, err := run.search.Run(ctx, opts)
	if err != nil {
		return nil, asLimit(err)
	}
	r.Soups, r.Census, r.Samples, r.Unsettled = run.search.Soups, findings.Census, findings.Samples, findings.Unsettled
	for _, lived := range findings.Longest {
		r.Longest = append(r.Longest, record.Lifespan(lived))
	}
	return nil, nil //nolint:nilnil // a search has no last board
}

func (run *searchRun) soup(number int64) (*kind.Job, error) {
	if number < 0 || number >= run.search.Soups {
		return nil, fmt.Errorf("there is no soup %d: the job's soups are numbered from 0 to %d", number, run.search.Soups-1)
	}
	c := life.Config{Rule: run.search.Rule, Edge: life.Open, Pattern: run.search.Soup(number), MaxCells: run.maxCells}
	return lifeJob(&c, defaultGenerations, study{}, run.options)
}
