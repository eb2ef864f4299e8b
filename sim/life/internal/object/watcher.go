package object

import (
	"image"
	"slices"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/tile"
)

// A watcher steps a board and keeps its populations. The populations only say where to look: what is claimed is then proven.
type watcher struct {
	board       *tile.Board
	config      tile.Config
	engine      *sim.Engine
	populations []int64
	work        int64
	reserved    int           // generations, for whose populations there is memory
	start       []image.Point // the cells of generation 0
	returned    *Finding      // set once those cells have come back
	snapshots   []snapshot
}

// runTo stops early if generation 0 comes back.
func (w *watcher) runTo(generation int64) error {
	const bytesEach = 24 // a population, and its copy while the list grows
	more := max(int(generation)-w.reserved, 0)
	if err := w.reserve(int64(more) * bytesEach); err != nil {
		return err
	}
	w.reserved += more
	for w.board.Generation < generation && w.returned == nil {
		if err := w.step(); err != nil {
			return err
		}
	}
	return nil
}

// reserve leaves half of the memory to the run itself.
func (w *watcher) reserve(bytes int64) error {
	if bytes > w.engine.Room()/2 {
		return sim.ErrTooLarge
	}
	return w.engine.Reserve(bytes)
}

func (w *watcher) population() int64 { return w.populations[len(w.populations)-1] }

func (w *watcher) step() error {
	const overhead = 8 // of a generation, in steps of one tile
	w.work += int64(w.board.ActiveTiles()) + overhead
	gain, err := w.board.StepCounting(w.engine)
	population := w.populations[max(len(w.populations)-2, 0)] + gain
	w.populations = append(w.populations, population)
	if err == nil && population == int64(len(w.start)) && w.start != nil && w.returned == nil {
		w.compareWithStart()
	}
	return err
}

func (w *watcher) compareWithStart() {
	now := w.board.Cells()
	shift := now[0].Sub(w.start[0])
	if !slices.EqualFunc(w.start, now, func(was, is image.Point) bool { return was.Add(shift) == is }) {
		return
	}
	w.returned = &Finding{Class: Spaceship, Period: w.board.Generation, Shift: shift}
	w.returned.Population, w.returned.Pieces = int64(len(now)), [][]image.Point{now}
	if shift == (image.Point{}) {
		w.returned.Class = Oscillator
		if w.board.Generation == 1 {
			w.returned.Class = StillLife
		}
	}
}

// A snapshot spares running a board again from its start.
type snapshot struct {
	generation int64
	cells      grid.Map
}

func (w *watcher) keepSnapshot() {
	const kept, maxTiles = 8, 512
	if w.board.Tiles() <= maxTiles {
		w.snapshots = append(w.snapshots[max(0, len(w.snapshots)-kept):], snapshot{w.board.Generation, grid.Collect(w.board.Blocks())})
	}
}
