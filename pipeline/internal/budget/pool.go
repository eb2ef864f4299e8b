package budget

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// A pool hands out bytes. Jobs under way come first, since they free memory by
// finishing; new ones queue, so that a large one is not passed for ever.
type pool struct {
	mu      sync.Mutex
	size    int64
	free    int64
	waiters []*waiter
}

type waiter struct {
	holds, wants int64
	granted      chan struct{}
}

// errPinned means that the memory is held by jobs that are themselves waiting for more.
var errPinned = errors.New("other pipes hold the memory")

func newPool(size int64) *pool { return &pool{size: size, free: size} }

// tryTake takes more bytes for a job that holds some already, or none, if that needs no wait.
func (p *pool) tryTake(holds, wants int64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if wants > p.free || holds == 0 && len(p.waiters) > 0 {
		return false
	}
	p.free -= wants
	return true
}

// take waits for the bytes.
func (p *pool) take(ctx context.Context, holds, wants int64) error {
	w := &waiter{holds: holds, wants: wants, granted: make(chan struct{})}
	if err := p.enqueue(w); err != nil {
		return err
	}
	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
		p.withdraw(w)
		return context.Cause(ctx)
	}
}

func (p *pool) enqueue(w *waiter) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if w.holds > 0 {
		// The latest to wait can then always go on, once the running jobs have ended.
		needed := w.holds + w.wants
		for _, other := range p.waiters {
			needed += other.holds
		}
		if needed > p.size {
			return errPinned
		}
	}
	p.waiters = append(p.waiters, w)
	p.grant()
	return nil
}

func (p *pool) withdraw(w *waiter) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if at := slices.Index(p.waiters, w); at >= 0 {
		p.waiters = slices.Delete(p.waiters, at, at+1)
	} else {
		p.free += w.wants // it was granted meanwhile
	}
	p.grant()
}

func (p *pool) put(bytes int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free += bytes
	p.grant()
}

// grant serves any waiter that holds memory and fits. The others are served in order, and only after those.
func (p *pool) grant() {
	p.waiters = slices.DeleteFunc(p.waiters, func(w *waiter) bool { return w.holds > 0 && p.serve(w) })
	if slices.ContainsFunc(p.waiters, func(w *waiter) bool { return w.holds > 0 }) {
		return
	}
	for len(p.waiters) > 0 && p.serve(p.waiters[0]) {
		p.waiters = p.waiters[1:]
	}
}

func (p *pool) serve(w *waiter) bool {
	if w.wants > p.free {
		return false
	}
	p.free -= w.wants
	close(w.granted)
	return true
}
