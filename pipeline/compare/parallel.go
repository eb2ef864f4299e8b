package compare

import (
	"iter"
	"runtime"
	"sync"
)

// batchSize is how many results make a piece of work for one goroutine.
const batchSize = 512

// inParallel yields what work makes of each item, in order, and works a few items ahead.
func inParallel[In, Out any](items iter.Seq[In], work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ahead := make(chan chan Out, 2*runtime.GOMAXPROCS(0))
		for item := range items {
			if len(ahead) == cap(ahead) {
				oldest := <-ahead
				if !yield(<-oldest) {
					return
				}
			}
			done := make(chan Out, 1)
			ahead <- done
			workers.Go(func() { done <- work(item) })
		}
		close(ahead)
		for done := range ahead {
			if !yield(<-done) {
				return
			}
		}
	}
}

func inBatches[T any](items iter.Seq[T]) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		var batch []T
		for item := range items {
			if len(batch) == batchSize {
				if !yield(batch) {
					return
				}
				batch = nil
			}
			batch = append(batch, item)
		}
		if batch != nil {
			yield(batch)
		}
	}
}
