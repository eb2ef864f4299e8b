package sim

import "sync/atomic"

// CPUs is a budget of processors that jobs and their bands share. A job holds
// one while it runs; its engine borrows idle ones, and returns them between
// generations as soon as another job is waiting.
type CPUs struct {
	busy    chan struct{}
	waiting atomic.Int32
}

// NewCPUs returns a budget of n processors.
func NewCPUs(n int) *CPUs { return &CPUs{busy: make(chan struct{}, n)} }

// Acquire waits for a processor.
func (c *CPUs) Acquire() {
	c.waiting.Add(1)
	c.busy <- struct{}{}
	c.waiting.Add(-1)
}

// Borrow takes up to n idle processors without waiting and says how many it got.
func (c *CPUs) Borrow(n int) int {
	for got := range n {
		select {
		case c.busy <- struct{}{}:
		default:
			return got
		}
	}
	return max(n, 0)
}

// Release returns n processors.
func (c *CPUs) Release(n int) {
	for range n {
		<-c.busy
	}
}
