package budget

import (
	"context"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/awake"
)

// A clock measures a job, without its waits for memory.
type clock struct {
	timeout time.Duration
	started time.Time // moved on by every pause
	cancel  context.CancelCauseFunc
	disarm  context.CancelFunc
}

// start returns a context that ends with a [TimeoutError] if the job takes too long. used is from its earlier attempts.
func (c *clock) start(ctx context.Context, timeout, used time.Duration) context.Context {
	*c = clock{timeout: timeout, started: awake.Now().Add(-used)}
	if timeout == 0 {
		return ctx
	}
	ctx, cancel := context.WithCancelCause(ctx)
	c.cancel = cancel
	c.arm()
	return ctx
}

func (c *clock) arm() {
	if now := *c; now.timeout > 0 {
		armed, disarm := context.WithCancel(context.Background())
		c.disarm = disarm
		awake.Limit(armed, now.timeout, func() time.Duration { return awake.Since(now.started) }, func() { now.cancel(TimeoutError{After: now.timeout}) })
	}
}

func (c *clock) pause() (resume func()) {
	used := awake.Since(c.started)
	if c.disarm != nil {
		c.disarm()
	}
	return func() {
		c.started = awake.Now().Add(-used)
		c.arm()
	}
}

func (c *clock) stop() (elapsed time.Duration) {
	if c.disarm != nil {
		c.disarm()
		c.cancel(nil)
	}
	return awake.Since(c.started)
}
