package sim

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestEveryRowOnceInEveryGeneration(t *testing.T) {
	for bands := range 10 {
		e := NewEngine(t.Context(), Options{Bands: bands})
		visits := make([]int, 40)
		want := make([]int, len(visits))
		for generation := range 400 {
			rows := generation % (len(visits) + 1)
			err := e.Each(rows, time.Duration(generation)*time.Microsecond, func(b Band) {
				for row := b.Lo; row < b.Hi; row++ {
					visits[row]++
				}
			})
			if err != nil {
				t.Fatal(err)
			}
			for row := range visits {
				if row < rows {
					want[row]++
				}
				if visits[row] != want[row] {
					t.Fatalf("%d bands, generation %d: row %d had %d visits, want %d", bands, generation, row, visits[row], want[row])
				}
			}
		}
		e.Close()
	}
}

func TestPanicInOneBandReleasesTheOthers(t *testing.T) {
	for victim := range 4 {
		e := NewEngine(t.Context(), Options{Bands: 4})
		err := e.Each(4, time.Microsecond, func(b Band) {
			if b.Lo == victim {
				panic("boom")
			}
		})
		e.Close()
		if err == nil || !strings.Contains(err.Error(), "boom") {
			t.Errorf("panic in band %d: got %v", victim, err)
		}
	}
}

func TestCancelStopsInsideAGeneration(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	e := NewEngine(ctx, Options{Bands: 3})
	defer e.Close()
	var calls atomic.Int32
	err := e.Each(3000, maxSliceTime, func(Band) {
		cancel()
		calls.Add(1)
	})
	if !errors.Is(err, context.Canceled) || calls.Load() > 3 {
		t.Errorf("got %v after %d calls, want cancellation after at most one call a band", err, calls.Load())
	}
}

func TestBorrowsIdleCPUsAndYieldsThem(t *testing.T) {
	cpus := NewCPUs(3)
	cpus.Acquire()
	e := NewEngine(t.Context(), Options{CPUs: cpus})
	defer e.Close()
	bands := func() int {
		if err := e.Each(9, minBandTime, func(Band) {}); err != nil {
			t.Fatal(err)
		}
		return e.round.bands
	}
	if got := bands(); got != 3 {
		t.Fatalf("with two idle CPUs: %d bands, want 3", got)
	}
	admitted := make(chan struct{})
	go func() { cpus.Acquire(); close(admitted) }()
	for waiting := true; waiting; {
		select {
		case <-admitted:
			waiting = false
		default:
			bands()
		}
	}
	if got := bands(); got != 2 {
		t.Errorf("beside another job: %d bands, want 2", got)
	}
}

func TestNoSpinningWithMoreBandsThanCPUs(t *testing.T) {
	e := NewEngine(t.Context(), Options{Bands: 3, CPUs: NewCPUs(1)})
	defer e.Close()
	if err := e.Each(3, time.Second, func(Band) {}); err != nil || e.round.spin {
		t.Errorf("error %v, spinning %v", err, e.round.spin)
	}
}
