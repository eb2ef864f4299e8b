package solver

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

// A child that inherits the open copy makes it "text file busy". That is too rare to wait for, so this test plays the fork.
func TestAProgramIsNotOpenForWritingDuringAFork(t *testing.T) {
	dir := fixture.Tree(t, map[string]string{"program": ""})
	copied := filepath.Join(dir, "copy")
	done := make(chan error)

	syscall.ForkLock.Lock()
	go func() { done <- copyFile(filepath.Join(dir, "program"), copied, 0o700) }()
	time.Sleep(50 * time.Millisecond)
	_, missing := os.Stat(copied)
	syscall.ForkLock.Unlock()

	if err := <-done; err != nil || missing == nil {
		t.Errorf("the copy was opened during the fork, or has failed: %v", err)
	}
}
