package sim

import (
	"testing"
	"time"
)

// Each side posts just as the other is about to park.
func TestAGateLosesNoWakeUp(t *testing.T) {
	const turns = 20_000
	there, back := newGate(), newGate()
	ended := make(chan struct{})
	go func() {
		for turn := uint64(1); turn <= turns; turn++ {
			there.await(turn, true)
			back.post()
		}
	}()
	go func() {
		defer close(ended)
		for turn := uint64(1); turn <= turns; turn++ {
			there.post()
			for range turn % 32 {
				back.posts.Load() // only takes time
			}
			back.await(turn, false)
		}
	}()
	for posts := uint64(0); ; posts = back.posts.Load() {
		select {
		case <-ended:
			return
		case <-time.After(5 * time.Second):
		}
		if back.posts.Load() == posts {
			t.Fatalf("stuck after %d turns", posts)
		}
	}
}
