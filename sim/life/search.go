package life

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
	"github.com/puzzlebatch/batch/sim/life/internal/soup"
)

// A Symmetry says how a soup is made of copies of its random part. The names are those of apgsearch.
type Symmetry string

// Symmetries lists them all: none, a half turn, a quarter turn, one mirror, two mirrors, and four.
// Centres and mirrors lie between cells, but for the diagonal ones.
func Symmetries() []Symmetry { return []Symmetry{"C1", "C2_4", "C4_4", "D2_+2", "D4_+4", "D8_4"} }

// A Search runs random soups on the open plane until they settle, and counts the objects that they leave.
type Search struct {
	Rule          Rule
	Symmetry      Symmetry
	Width, Height int     // of the random part, usually 16 by 16
	Density       float64 // from 0 to 1, usually 0.5
	Seed          int64
	Soups         int64
}

// A Findings is what a search has found.
type Findings struct {
	Census  map[string]int64   // how often each object was left, by its apgcode
	Samples map[string][]int64 // the lowest few numbers of soups that left it
	Longest []Lifespan         // ten, longest first
	// Unsettled lists the soups that grew too large or lasted beyond generation 65,536. They count nowhere else.
	Unsettled []int64
}

// A Lifespan is the [Object.Lifespan] of a soup.
type Lifespan struct{ Soup, Generations int64 }

// Validate reports what would keep s from running.
func (s Search) Validate() error {
	const maxSide = 1024
	switch {
	case s.Rule.HasChance():
		return errors.New("a search needs a rule without chance")
	case s.Rule.Birth[0] > 0:
		return fmt.Errorf("rule %s gives birth on 0 neighbours, and a search needs the open plane", s.Rule)
	case !slices.Contains(Symmetries(), s.Symmetry):
		return fmt.Errorf("there is no symmetry %q; there are %v", s.Symmetry, Symmetries())
	case min(s.Width, s.Height) < 1 || max(s.Width, s.Height) > maxSide:
		return fmt.Errorf("a soup's sides must be from 1 to %d cells, not %d×%d", maxSide, s.Width, s.Height)
	case s.Symmetry == "D8_4" && s.Width != s.Height:
		return fmt.Errorf("symmetry %s needs a square, not %d×%d", s.Symmetry, s.Width, s.Height)
	case !(0 <= s.Density && s.Density <= 1):
		return fmt.Errorf("the density must be from 0 to 1, not %v", s.Density)
	case s.Soups < 1:
		return fmt.Errorf("a search needs at least one soup, not %d", s.Soups)
	}
	return nil
}

// Memory estimates the bytes that a search needs. They do not depend on the number of soups.
func (s Search) Memory() int64 {
	const fixed, bytesPerCell = 24 << 20, 256
	return fixed + bytesPerCell*s.recipe().Area()
}

// Soup returns a soup of a valid search, under its rule. Numbers run from 0.
// The cells depend only on the number, seed, size, density and symmetry, and will never change.
func (s Search) Soup(number int64) *Pattern { return s.pattern(s.recipe().Append(nil, number)) }

// Run searches. It reports progress in soups. It fails early under a rule whose soups often grow for ever.
func (s Search) Run(ctx context.Context, opts sim.Options) (Findings, error) {
	if err := s.Validate(); err != nil {
		return Findings{}, err
	}
	engine := sim.NewEngine(ctx, opts)
	defer engine.Close()
	search := soup.Search{
		Recipe: s.recipe(), Rule: rule.Rule(s.Rule), Soups: s.Soups,
		Lifespan: func(cells []image.Point) (int64, error) { return lifespanOf(ctx, s.pattern(cells)) },
	}
	found, err := search.Run(engine)
	findings := Findings{Census: found.Census, Samples: found.Samples, Unsettled: found.Unsettled}
	for _, life := range found.Longest {
		findings.Longest = append(findings.Longest, Lifespan(life))
	}
	return findings, err
}

func (s Search) recipe() soup.Recipe {
	return soup.Recipe{Symmetry: string(s.Symmetry), Width: s.Width, Height: s.Height, Density: s.Density, Seed: s.Seed}
}

func (s Search) pattern(cells []image.Point) *Pattern {
	return PatternOf(cells).Under(Universe{Rule: s.Rule, Edge: Open})
}

func lifespanOf(ctx context.Context, p *Pattern) (int64, error) {
	r, err := Solve(ctx, p.Config(), Plan{Generations: 2 * soup.MaxGenerations, Classify: true}, sim.Options{Bands: 1})
	if err != nil {
		return 0, err
	}
	return r.Object.Lifespan, nil
}
