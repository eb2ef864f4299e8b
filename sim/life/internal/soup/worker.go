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
	board   *board
	namer   *census.Namer
	tally   tally
	cells   []image.Point
	codes   []string // of the latest ash
}

func newWorker(s *Search, stopped func() error) *worker {
	return &worker{search: s, stopped: stopped, board: newBoard(s.Rule), namer: census.NewNamer(s.Rule), tally: tally{}}
}

// count adds a soup's ash to the tally, and returns a generation by which it had settled.
func (w *worker) count(soup int64) (int64, error) {
	w.cells = w.search.Recipe.Append(w.cells[:0], soup)
	generation, err := w.settle()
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
	w.cells, w.codes = cells, w.codes[:0]
	return w.namer.Count(cells, w.note)
}

// nameApart is like name for a board whose gliders are known to hit nothing, which spares the census that proof.
func (w *worker) nameApart() bool {
	named := w.name(w.board.appendTiles(w.cells[:0]))
	for _, g := range w.board.gliders {
		named = named && w.namer.Count(g.appendCells(w.cells[:0]), w.note)
	}
	return named
}

func (w *worker) note(code string) { w.codes = append(w.codes, code) }

// settle runs w.cells on the fixed board for as long as they fit.
func (w *worker) settle() (int64, error) {
	b := w.board
	if !b.start(w.cells) {
		return w.settleOnPlane(w.cells, 0)
	}
	var watch populationWatch
	var lastAwake int64
	for tried := false; b.step(); {
		if !b.asleep() {
			lastAwake, tried = b.generation, false
		} else if !tried && b.glidersAreGone() {
			if w.nameApart() {
				return lastAwake + stride, nil
			}
			tried = true
		}
		if b.generation%watchInterval != 0 {
			continue
		}
		population := b.population()
		if err := w.giveUp(b.generation, population); err != nil {
			return 0, err
		}
		if watch.repeats(population) && w.name(b.appendCells(w.cells[:0])) {
			return b.generation, nil
		}
	}
	return w.settleOnPlane(b.appendCells(w.cells[:0]), b.generation)
}

// hasSettledBefore is far quicker than a lifespan, but may say false of a soup that has.
func (w *worker) hasSettledBefore(soup, generation int64) bool {
	b := w.board
	fits := b.start(w.search.Recipe.Append(w.cells[:0], soup))
	for fits && b.generation+stride < generation {
		fits = b.step()
	}
	return fits && b.generation < generation && w.name(b.appendCells(w.cells[:0]))
}

// lifespan is exact. The slow measure is spared all but the end of a long life.
func (w *worker) lifespan(bound Life) (int64, error) {
	const lead, margin = 1024, 128 // generations
	start := w.search.Recipe.Append(nil, bound.Soup)
	if b := w.board; bound.Generations > lead && b.start(start) {
		for b.generation < bound.Generations-lead {
			if !b.step() {
				break
			}
		}
		if rest, err := w.search.Lifespan(b.appendCells(nil)); err != nil || rest > margin {
			return b.generation + rest, err
		}
	}
	return w.search.Lifespan(start)
}

// giveUp bounds the cost of a soup that grows for ever.
func (w *worker) giveUp(generation, population int64) error {
	const largestAsh = 1 << 14 // cells, of a small soup
	if generation > MaxGenerations || population > largestAsh+2*w.search.Recipe.Area() {
		return errUnsettled
	}
	return w.stopped()
}

// settleOnPlane goes on from the cells of a generation with the general engine.
func (w *worker) settleOnPlane(cells []image.Point, generation int64) (int64, error) {
	engine := sim.NewEngine(context.Background(), sim.Options{Bands: 1})
	defer engine.Close()
	b, err := newPlane(engine, w.search.Rule, cells)
	if err != nil {
		return 0, err
	}
	var watch populationWatch
	for start := generation; ; {
		if generation == start+patience && w.neverSettles(b.Blocks(), generation) {
			return 0, errUnsettled
		}
		for range watchInterval {
			if err := b.Step(engine); err != nil {
				return 0, err
			}
		}
		generation += watchInterval
		population := b.Population()
		if err := w.giveUp(generation, population); err != nil {
			return 0, err
		}
		if watch.repeats(population) && w.name(b.Cells()) {
			return generation, nil
		}
	}
}

func newPlane(engine *sim.Engine, r rule.Rule, cells []image.Point) (*tile.Board, error) {
	start := grid.Map{}
	for _, cell := range cells {
		start.Add(cell)
	}
	config := tile.Config{Rule: r, Edge: rule.Open, MaxCells: sim.DefaultMaxCells}
	return tile.New(engine, config.WithPattern(start))
}

// watchInterval is a multiple of all common periods.
const watchInterval = 120

// A populationWatch sees the population once in each interval, and says when the census is worth a try.
type populationWatch struct {
	seen          int
	latest, saved [2]int64 // one population alone repeats too often by chance
}

// repeats notices any period in the end, since it also compares with populations that it saves ever more seldom.
func (p *populationWatch) repeats(population int64) bool {
	pair := [2]int64{p.latest[1], population}
	again := pair == p.latest || pair == p.saved
	p.latest = pair
	p.seen++
	if p.seen&(p.seen-1) == 0 {
		p.saved = pair
	}
	return again
}
