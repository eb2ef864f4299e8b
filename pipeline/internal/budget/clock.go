package budget

import (
	"context"
	"time"
)

// A clock measures a job, without its waits for memory.
type clock struct {
	timeout  time.Duration
	started  time.Time // moved on by every pause
	deadline *time.Timer
	cancel   context.CancelCauseFunc
}

// start returns a context that ends with a [TimeoutError] if the job takes too long. used is from its earlier attempts.
func (c *clock) start(ctx context.Context, timeout, used time.Duration) context.Context {
	*c = clock{timeout: timeout, started: time.Now().Add(-used)}
	if timeout == 0 {
		return ctx
	}
	ctx, cancel := context.WithCancelCause(ctx)
	c.cancel = cancel
	c.deadline = time.AfterFunc(timeout-used, func() { cancel(TimeoutError{After: timeout}) })
	return ctx
}

func (c *clock) pause() (resume func()) {
	used := time.Since(c.started)
	wasRunning := c.deadline != nil && c.deadline.Stop()
	return func() {
		c.started = time.Now().Add(-used)
		if wasRunning {
			c.deadline.Reset(c.timeout - used)
		}
	}
}

func (c *clock) stop() (elapsed time.Duration) {
	if c.deadline != nil {
		c.deadline.Stop()
		c.cancel(nil)
	}
	return time.Since(c.started)
}
