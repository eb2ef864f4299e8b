package ordered

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"
)

var errEnough = errors.New("the loop has ended")

// mostAhead bounds the sizes of the items in work, whatever the number of processors. A larger item is worked on alone.
const mostAhead = 2 << 20

// Map yields what work makes of each item, in order, and works a few items ahead: fewer if size gives them many bytes.
// It ranges over items on a goroutine of its own. No goroutine outlives the loop.
func Map[In, Out any](items iter.Seq[In], size func(In) int64, work func(In) Out) iter.Seq[Out] {
	type result struct {
		value  Out
		weight int64
	}
	return func(yield func(Out) bool) {
		results := NewLane[result](2*runtime.GOMAXPROCS(0), true)
		room := semaphore.NewWeighted(mostAhead)
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		workers.Go(func() {
			defer results.Close()
			for item := range items {
				weight := min(size(item), mostAhead)
				place := results.Reserve(1)
				if room.Acquire(ctx, weight) != nil {
					place.Close()
					return
				}
				workers.Go(func() {
					defer place.Close()
					place.Send(result{work(item), weight})
				})
			}
		})
		_ = results.Drain(Reader[result]{Take: func(r result) error {
			if !yield(r.value) {
				stop()
				return errEnough
			}
			room.Release(r.weight)
			return nil
		}})
	}
}
