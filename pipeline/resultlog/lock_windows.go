package resultlog

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

func openDevice(path string) (*os.File, error) { return os.OpenFile(path, os.O_WRONLY, 0) }

// lock takes one byte far beyond the end: Windows would keep readers from a locked range.
func lock(file *os.File) error {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1 << 30})
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return ErrInUse
	}
	return nil
}
