//go:build unix

package inputs

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// Without polling, Go treats a named pipe as it does on macOS.
func TestASlowPipeIsWaitedFor(t *testing.T) {
	defer func(was bool) { pollsPipes = was }(pollsPipes)
	for _, pollsPipes = range []bool{pollsPipes, false} {
		path := filepath.Join(t.TempDir(), "pipe")
		if err := syscall.Mkfifo(path, 0o600); err != nil {
			t.Fatal(err)
		}
		writer, err := os.OpenFile(path, os.O_RDWR, 0)
		if err != nil {
			t.Fatal(err)
		}
		time.AfterFunc(50*time.Millisecond, func() {
			_, _ = writer.WriteString("late")
			_ = writer.Close()
		})
		if text, err := ReadFile(t.Context(), path); string(text) != "late" {
			t.Errorf("polling %v: got %q, %v", pollsPipes, text, err)
		}
	}
}
