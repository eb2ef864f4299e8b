package browsertest

import (
	"sync"
	"testing"
)

// pageErrors holds what a page has thrown, which can arrive at any moment, until its test ends.
type pageErrors struct {
	mu       sync.Mutex
	messages []string
}

func (e *pageErrors) add(message string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.messages = append(e.messages, message)
}

func (e *pageErrors) report(tb testing.TB) {
	tb.Helper()
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, message := range e.messages {
		tb.Errorf("the page threw: %s", message)
	}
}
