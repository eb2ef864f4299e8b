package budget

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

// request starts to take bytes, and returns once it has them or waits for them.
func request(ctx context.Context, p *pool, holds, wants int64) (granted func() bool) {
	done := make(chan error, 1)
	go func() { done <- p.take(ctx, holds, wants) }()
	synctest.Wait()
	return func() bool {
		synctest.Wait()
		return len(done) == 1 && <-done == nil
	}
}

func TestANewJobDoesNotPassOneThatWaits(t *testing.T) {
	for name, holds := range map[string]int64{"new": 0, "growing": 2} {
		synctest.Test(t, func(t *testing.T) {
			p := newPool(10)
			p.tryTake(0, 7)
			large := request(t.Context(), p, holds, 8) // the growing job then needs the whole pool
			if p.tryTake(0, 1) || request(t.Context(), p, 0, 1)() {
				t.Errorf("a small job has passed a %s one", name)
			}
			p.put(7 - holds)
			if !large() {
				t.Errorf("the %s job did not get its memory", name)
			}
		})
	}
}

func TestACancelledJobLeavesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(10)
		p.tryTake(0, 7)
		ctx, cancel := context.WithCancel(t.Context())
		request(ctx, p, 0, 8)
		small := request(t.Context(), p, 0, 1)
		cancel()
		if !small() {
			t.Error("the job behind it still waits")
		}
	})
}

// With both the grant and the end of the context at hand, take may see either.
func TestACancelledJobKeepsNoMemory(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for range 100 {
		p := newPool(10)
		if err := p.take(ctx, 0, 4); errors.Is(err, context.Canceled) && p.free != 10 {
			t.Fatalf("%d of 10 bytes are free", p.free)
		}
	}
}

func TestAGrowingJobComesBeforeAnEarlierNewOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(10)
		p.tryTake(0, 9)
		fresh := request(t.Context(), p, 0, 3)
		growing := request(t.Context(), p, 2, 6)
		p.put(3)
		if fresh() {
			t.Error("the new job has taken memory that the growing one waits for")
		}
		p.put(2)
		if !growing() {
			t.Error("the growing job did not get its memory")
		}
	})
}
