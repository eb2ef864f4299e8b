package soup

import (
	"context"
	"errors"
	"image"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/census"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
	"github.com/puzzlebatch/batch/sim/life/internal/tile"
)

// MaxGenerations is when a soup is given up. The longest lives known of 16×16 soups end before it.
const MaxGenerations = 1 << 16

var errUnsettled = errors.New("the soup does not settle")

// A worker takes the census of one soup after another.
type worker struct {
	search  *Search
	stopped func() error
	namer   *census.Namer
	tally   tally
	cells   []image.Point
	codes   []string // of the latest ash
}

func newWorker(s *Search, stopped func() error) *worker {
	return &worker{search: s, stopped: stopped, namer: census.NewNamer(s.Rule), tally: tally{}}
}

// MaxPopulation is where a soup is taken to grow for ever.
func (r Recipe) MaxPopulation() int64 { return 1<<14 + 2*r.Area() }

// count adds a soup's ash to the tally, and returns a generation by which it had settled.
func (w *worker) count(soup int64) (int64, error) {
	w.cells = w.search.Recipe.Append(w.cells[:0], soup)
	generation, err := w.settleOnPlane(w.cells, 0)
	if err != nil {
		return 0, err
	}
	for _, code := range w.codes {
		w.tally.add(code, soup)
	}
	return generation, nil
}

// name reports whether the cells are settled ash, and if so leaves its objects in w.codes.
func (w *worker) name(cells []image.Point) bool {
	w.codes = w.codes[:0]
	return w.namer.Count(cells, func(code string) { w.codes = append(w.codes, code) })
}

// settleOnPlane goes on from the cells of a generation with the general engine.
func (w *worker) settleOnPlane(cells []image.Point, generation int64) (int64, error) {
	engine := sim.NewEngine(context.Background(), sim.Options{Bands: 1})
	defer engine.Close()
	start := grid.Map{}
	for _, cell := range cells {
		start.Add(cell)
	}
	config := tile.Config{Rule: w.search.Rule, Edge: rule.Open, MaxCells: sim.DefaultMaxCells}
	b, err := tile.New(engine, config.WithPattern(start))
	if err != nil {
		return 0, err
	}
	var watch populationWatch
	for generation < MaxGenerations {
		if err := w.stopped(); err != nil {
			return 0, err
		}
		for range watchInterval {
			if err := b.Step(engine); err != nil {
				return 0, err
			}
		}
		generation += watchInterval
		population := b.Population()
		if population > w.search.Recipe.MaxPopulation() {
			break
		}
		if watch.repeats(population) && w.name(b.Cells()) {
			return generation, nil
		}
	}
	return 0, errUnsettled
}

// watchInterval is a multiple of all common periods.
const watchInterval = 120

// A populationWatch sees the population once in each interval, and says when the census is worth a try.
type populationWatch struct {
	seen, saved int64
	previous    int64
}

// repeats notices any period in the end, since it also compares with a population that it saves ever more seldom.
func (p *populationWatch) repeats(population int64) bool {
	again := population == p.previous || population == p.saved
	p.previous = population
	p.seen++
	if p.seen&(p.seen-1) == 0 {
		p.saved = population
	}
	return again
}
