package budget

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const mib = 1 << 20

// do runs a job on an account of its own.
func do(ctx context.Context, b *Budget, job func(context.Context, *Account) error) (time.Duration, error) {
	a := b.NewAccount(nil)
	defer a.Rest()
	return a.Do(ctx, func(ctx context.Context) error { return job(ctx, a) })
}

// A deadlock here fails at once: synctest sees that every goroutine is blocked.
func TestGrowingJobsAllFinishWithinTheLimit(t *testing.T) {
	for seed := range uint64(50) {
		synctest.Test(t, func(t *testing.T) {
			const limit = 7 * mib
			b := New(Limits{CPUs: 1 + int(seed%5), Memory: limit})
			var inUse atomic.Int64
			var jobs sync.WaitGroup
			for job := range uint64(12) {
				jobs.Go(func() {
					_, err := do(t.Context(), b, func(_ context.Context, a *Account) error {
						random := rand.New(rand.NewPCG(seed, job))
						for range 3 {
							bytes := mib + 1 + random.Int64N(mib)
							if err := a.Hold(bytes); err != nil {
								return err
							}
							defer inUse.Add(-bytes)
							if now := inUse.Add(bytes); now > limit {
								t.Errorf("%d bytes are in use", now)
							}
							time.Sleep(time.Duration(random.IntN(9)))
						}
						return nil
					})
					if err != nil {
						t.Error(err)
					}
				})
			}
			jobs.Wait()
			if b.memory.free != limit {
				t.Errorf("%d bytes are free at the end", b.memory.free)
			}
		})
	}
}

// occupy holds memory for an hour.
func occupy(t *testing.T, b *Budget, bytes int64) {
	t.Helper()
	if err := b.memory.take(t.Context(), 0, bytes); err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(time.Hour, func() { b.memory.put(bytes) })
}

func TestWaitingForMemoryIsOffTheClock(t *testing.T) {
	for name, holds := range map[string][]int64{"first": {5 * mib}, "when growing": {2 * mib, 3 * mib}} {
		synctest.Test(t, func(t *testing.T) {
			b := New(Limits{CPUs: 1, Memory: 7 * mib, Timeout: time.Minute})
			occupy(t, b, 4*mib)
			var working time.Time
			elapsed, err := do(t.Context(), b, func(ctx context.Context, a *Account) error {
				time.Sleep(time.Second)
				for _, bytes := range holds {
					if err := a.Hold(bytes); err != nil {
						return err
					}
				}
				working = time.Now()
				<-ctx.Done()
				return ctx.Err()
			})
			if !errors.Is(err, TimeoutError{time.Minute}) || elapsed != time.Minute || time.Since(working) != time.Minute-time.Duration(len(holds))*time.Second || b.memory.free != 7*mib {
				t.Errorf("%s: got %v after %s, with %d bytes free", name, err, elapsed, b.memory.free)
			}
		})
	}
}

func TestAWaitingJobLeavesItsProcessor(t *testing.T) {
	for _, holds := range [][]int64{{5 * mib}, {2 * mib, 3 * mib}} {
		synctest.Test(t, func(t *testing.T) {
			b := New(Limits{CPUs: 1, Memory: 7 * mib})
			occupy(t, b, 4*mib)
			var large sync.WaitGroup
			large.Go(func() {
				_, _ = do(t.Context(), b, func(_ context.Context, a *Account) (err error) {
					for _, bytes := range holds {
						err = a.Hold(bytes)
					}
					return err
				})
			})
			synctest.Wait()
			start := time.Now()
			if _, err := do(t.Context(), b, func(_ context.Context, a *Account) error { return a.Hold(mib) }); err != nil || time.Since(start) > 0 {
				t.Errorf("a small job waited %s: %v", time.Since(start), err)
			}
			large.Wait()
		})
	}
}

func TestOfTwoPipesThatCannotBothGrowOneFinishes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(Limits{CPUs: 2, Memory: 7 * mib})
		errs := make(chan error)
		for range 2 {
			go func() {
				_, err := do(t.Context(), b, func(_ context.Context, a *Account) error {
					a.Pin()
					first := a.Hold(3 * mib)
					time.Sleep(time.Second)
					return errors.Join(first, a.Hold(3*mib))
				})
				errs <- err
			}()
		}
		if first, second := <-errs, <-errs; (first == nil) == (second == nil) || !IsLimit(errors.Join(first, second)) {
			t.Errorf("got %v and %v", first, second)
		}
	})
}

func TestAJobThatCanNeverFitNamesTheLimit(t *testing.T) {
	_, err := do(t.Context(), New(Limits{CPUs: 1, Memory: 7 * mib}), func(_ context.Context, a *Account) error { return a.Hold(8 * mib) })
	if err == nil || !strings.HasSuffix(err.Error(), "needs at least 8.0 MiB, which is past the limit on memory of 7.0 MiB (see --max-memory)") {
		t.Errorf("got %v", err)
	}
}
