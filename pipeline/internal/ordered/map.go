package ordered

import (
	"errors"
	"iter"
	"runtime"
	"sync"
)

var errEnough = errors.New("the loop has ended")

// Map yields what work makes of each item, in order, and works a few items ahead.
// It ranges over items on a goroutine of its own. No goroutine outlives the loop.
func Map[In, Out any](items iter.Seq[In], work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		results := NewLane[Out](2*runtime.GOMAXPROCS(0), true)
		var workers sync.WaitGroup
		defer workers.Wait()
		workers.Go(func() {
			defer results.Close()
			for item := range items {
				place := results.Reserve(1)
				select {
				case <-results.abandoned:
					return
				default:
				}
				workers.Go(func() {
					defer place.Close()
					place.Send(work(item))
				})
			}
		})
		_ = results.Drain(Reader[Out]{Take: func(result Out) error {
			if !yield(result) {
				return errEnough
			}
			return nil
		}})
	}
}
