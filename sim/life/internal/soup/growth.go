package soup

import (
	"context"
	"image"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
)

// patience is for how many generations a soup that has left the board is followed before [worker.neverSettles] is asked.
const patience = 8 * watchInterval

// neverSettles looks ahead with HashLife, to which a replicator or a puffer is little work. Settled ash would stay so. So a soup
// is lost if at its last looks it cannot be named, and has not the population of long before. If that is not shown, it says false.
func (w *worker) neverSettles(tiles grid.Blocks, generation int64) bool {
	const (
		long          = 231 * watchInterval // a multiple of nearly every period
		mostWork      = 1 << 20             // squares, which keeps chaos from taking long
		largestGrowth = 16 << 20            // of the store, in bytes
	)
	left := (MaxGenerations - generation) / watchInterval * watchInterval
	if left < long+watchInterval {
		return false
	}
	engine := sim.NewEngine(context.Background(), sim.Options{Bands: 1, Room: func() int64 { return largestGrowth }})
	defer engine.Close()
	stepper := hashlife.NewStepper(engine, w.search.Rule)
	stepper.Limit(mostWork)
	tree, err := stepper.Load(func(s *hashlife.Store) hashlife.Tree { return s.TreeOf(tiles) })
	after := func(generations int64) []image.Point {
		if err == nil {
			err = stepper.Advance(tree, generations)
		}
		if err != nil {
			return nil
		}
		return grid.CellsOf(tree.Blocks())
	}
	before := len(after(left - long - watchInterval))
	late := after(long)
	return len(late) != before && !w.name(late) && !w.name(after(watchInterval)) && err == nil
}
