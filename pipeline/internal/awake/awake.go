// Package awake has a clock that stands still while this process is suspended, as by Ctrl-Z.
package awake

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// A state is replaced whole, so that reading the clock takes no lock.
type state struct {
	slept time.Duration
	since time.Time // zero unless we are suspended
}

var (
	current   atomic.Pointer[state]
	followers sync.Map // of *func(suspended bool)
)

// Now is only good for differences.
func Now() time.Time {
	now, s := time.Now(), current.Load()
	switch {
	case s == nil:
		return now
	case !s.since.IsZero():
		now = s.since
	}
	return now.Add(-s.slept)
}

// Since takes a time from [Now].
func Since(t time.Time) time.Duration { return Now().Sub(t) }

// Limit calls expire once a clock that may lag has reached the limit, unless ctx ends before.
func Limit(ctx context.Context, limit time.Duration, used func() time.Duration, expire func()) {
	left := limit - used()
	if left <= 0 {
		expire()
		return
	}
	timer := time.AfterFunc(max(left, time.Millisecond), func() {
		if ctx.Err() == nil {
			Limit(ctx, limit, used, expire)
		}
	})
	context.AfterFunc(ctx, func() { timer.Stop() })
}

// Follow has a function told of each suspension and of its end, until stop is called.
func Follow(tell func(suspended bool)) (stop func()) {
	followers.Store(&tell, nil)
	return func() { followers.Delete(&tell) }
}

// during stops the clock and the followers while sleep runs. It is for one goroutine.
func during(sleep func()) {
	tellAll := func(suspended bool) {
		for key := range followers.Range {
			tell, _ := key.(*func(bool))
			(*tell)(suspended)
		}
	}
	asleep := state{since: time.Now()}
	if s := current.Load(); s != nil {
		asleep.slept = s.slept
	}
	current.Store(&asleep)
	tellAll(true)
	sleep()
	tellAll(false)
	current.Store(&state{slept: asleep.slept + time.Since(asleep.since)})
}
