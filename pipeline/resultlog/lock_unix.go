//go:build unix

package resultlog

import (
	"errors"
	"os"
	"syscall"
)

// openNonBlocking makes opening a pipe that has no reader fail instead of hang.
const openNonBlocking = syscall.O_NONBLOCK

// lock lasts until the file is closed or the process dies, so it is never stale.
// A file system that has no locks does not stop the run.
func lock(file *os.File) error {
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return ErrInUse
	}
	return nil
}
