package ordered

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func counting(yield func(int) bool) {
	i := 0
	for yield(i) {
		i++
	}
}

// synctest also fails a test that leaves a goroutine behind.
func TestMapKeepsTheOrderAndStopsWithItsLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		delays := rand.New(rand.NewPCG(1, 2)).Perm(100)
		slowDouble := func(i int) int {
			time.Sleep(time.Duration(delays[i%len(delays)]) * time.Second)
			return 2 * i
		}
		want := 0
		for got := range Map(counting, func(i int) int64 { return int64(i%4) * mostAhead / 2 }, slowDouble) {
			if got != want {
				t.Fatalf("got %d, want %d", got, want)
			}
			if want += 2; want == 400 {
				break
			}
		}
	})
}

func TestPlacesKeepTheOrderOnlyIfAsked(t *testing.T) {
	for keepOrder, want := range map[bool][]string{true: {"a1", "a2", "b"}, false: {"b", "a2", "a1"}} {
		lane := NewLane[string](4, keepOrder)
		a := lane.Reserve(2)
		first := a.Reserve(1)
		lane.Send("b")
		a.Send("a2")
		first.Send("a1")
		first.Close()
		a.Close()
		lane.Close()
		var got []string
		err := lane.Drain(Reader[string]{Take: func(s string) error {
			got = append(got, s)
			return nil
		}})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("with keepOrder %t: got %v, %v, want %v", keepOrder, got, err, want)
		}
	}
}

func TestAFailedReaderFreesTheSenders(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		full := errors.New("the disk is full")
		lane := NewLane[int](1, false)
		ticks := 0
		idle := func() error {
			if ticks == 3 {
				return full
			}
			return nil
		}
		if err := lane.Drain(Reader[int]{Idle: idle, Tick: func() { ticks++ }, TickEvery: time.Minute}); !errors.Is(err, full) {
			t.Errorf("got %v", err)
		}
		lane.Send(1)
		lane.Send(2) // there is no room for this one
	})
}
