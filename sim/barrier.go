package sim

import "sync/atomic"

// spinLimit is about 100 µs of polling: roughly what parking a thread and
// waking it again costs, and longer than bands of equal work drift apart.
const spinLimit = 200_000

// A gate counts events for a single waiter. The barrier is made of them: one
// for each helper to start at, and one at which the leader collects them all.
type gate struct {
	_      [64]byte // keeps the polled word off other cache lines
	posts  atomic.Uint64
	parked atomic.Bool
	wake   chan struct{}
	_      [64]byte
}

func newGate() *gate { return &gate{wake: make(chan struct{}, 1)} }

func (g *gate) post() {
	g.posts.Add(1)
	if g.parked.Load() && g.parked.CompareAndSwap(true, false) {
		g.wake <- struct{}{}
	}
}

// await returns once the gate has had n posts in all.
func (g *gate) await(n uint64, spin bool) {
	for i := 0; spin && i < spinLimit; i++ {
		if g.posts.Load() >= n {
			return
		}
	}
	for g.posts.Load() < n {
		g.parked.Swap(true) // not Store: under qemu the load below could overtake that, and a wake-up be lost
		// Whoever clears the flag settles the race: if a poster did, its wake-up is on the way.
		if g.posts.Load() >= n && g.parked.CompareAndSwap(true, false) {
			return
		}
		<-g.wake
	}
}
