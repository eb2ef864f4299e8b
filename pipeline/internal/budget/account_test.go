package budget

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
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

// holdEach asks for memory in steps.
func holdEach(a *Account, steps ...int64) error {
	for _, bytes := range steps {
		if err := a.Hold(bytes); err != nil {
			return err
		}
	}
	return nil
}

func TestAJobMayTakeTheWholeLimit(t *testing.T) {
	const limit = 7*mib + 1 // no multiple of the step in which shares grow
	for _, steps := range [][]int64{{limit}, {4 * mib, limit - 4*mib}} {
		synctest.Test(t, func(t *testing.T) {
			b := New(Limits{CPUs: 1, Memory: limit})
			occupy(t, b, mib)
			if _, err := do(t.Context(), b, func(_ context.Context, a *Account) error { return holdEach(a, steps...) }); err != nil {
				t.Errorf("%v: %v", steps, err)
			}
		})
	}
}

func TestAJobStartsAgainWithTwiceItsShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(Limits{CPUs: 1, Memory: 16 * mib})
		occupy(t, b, 12*mib)
		var shares []int64
		_, err := do(t.Context(), b, func(_ context.Context, a *Account) error {
			shares = append(shares, a.share)
			err := holdEach(a, 4*mib, mib)
			if err != nil && (!IsLimit(err) || a.Hold(0) == nil) {
				t.Errorf("after %q, the job could blame its input or go on", err)
			}
			return err
		})
		if err != nil || !slices.Equal(shares, []int64{0, 8 * mib}) {
			t.Errorf("it started with %v: %v", shares, err)
		}
	})
}

func TestAPinnedJobWaitsInsteadOfStartingAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(Limits{CPUs: 1, Memory: 7 * mib})
		occupy(t, b, 4*mib)
		starts := 0
		_, err := do(t.Context(), b, func(_ context.Context, a *Account) error {
			starts++
			a.Pin()
			err := holdEach(a, 2*mib, 3*mib)
			if idle, _ := a.Borrow(1); idle > 0 {
				t.Error("after its wait, the job runs without a processor")
			}
			return err
		})
		if err != nil || starts != 1 {
			t.Errorf("%d starts: %v", starts, err)
		}
	})
}

func TestTheNextJobInheritsNothing(t *testing.T) {
	a := New(Limits{CPUs: 1, Memory: 7 * mib}).NewAccount(nil)
	_, err := a.Do(t.Context(), func(context.Context) error {
		a.Pin()
		a.Sim().Progress(5, 9)
		return a.Hold(2 * mib)
	})
	if err != nil || a.Reached() != 5 {
		t.Fatalf("it reached generation %d: %v", a.Reached(), err)
	}
	_, _ = a.Do(t.Context(), func(context.Context) error {
		if a.pinned || a.Reached() != 0 || a.Held() != 0 {
			t.Errorf("pinned %t, at generation %d, with %d bytes", a.pinned, a.Reached(), a.Held())
		}
		return nil
	})
}

func TestDroppedMemoryCanBeHeldAgain(t *testing.T) {
	_, err := do(t.Context(), New(Limits{CPUs: 1, Memory: 7 * mib}), func(_ context.Context, a *Account) error {
		first := a.Hold(6 * mib)
		a.Drop(4 * mib)
		if room := a.Sim().Room(); room != 5*mib {
			t.Errorf("there is room for %d bytes", room)
		}
		return errors.Join(first, a.Hold(5*mib))
	})
	if err != nil {
		t.Error(err)
	}
}

func TestLargeMemoryIsReclaimedBeforeOthersGetIt(t *testing.T) {
	for bytes, want := range map[int64]int{2 * mib: 0, 20 * mib: 2} {
		var b *Budget
		calls := 0
		b = New(Limits{CPUs: 1, Memory: bytes, Reclaim: func() {
			calls++
			if b.memory.free > 0 {
				t.Error("the memory is back in the pool already")
			}
		}})
		_, err := do(t.Context(), b, func(_ context.Context, a *Account) error {
			defer a.Drop(bytes)
			return a.Hold(bytes)
		})
		if err != nil || calls != want {
			t.Errorf("%d bytes: %d calls, %v", bytes, calls, err)
		}
	}
}

func TestBorrowedProcessorsComeBack(t *testing.T) {
	_, _ = do(t.Context(), New(Limits{CPUs: 3}), func(_ context.Context, a *Account) error {
		for range 2 {
			got, release := a.Borrow(9)
			if got != 2 {
				t.Errorf("it borrowed %d of 2 idle processors", got)
			}
			release()
		}
		return nil
	})
}

func TestUsableIsTheLeastKnownLimit(t *testing.T) {
	unknown := func() (uint64, error) { return 1, memlimit.ErrNoLimit }
	if got := least(memlimit.Limit(9), unknown, memlimit.Limit(5), memlimit.Limit(math.MaxUint64), memlimit.Limit(7)); got != 5 {
		t.Errorf("got %d", got)
	}
}
