//go:build unix

package runlog

import (
	"errors"
	"os"
	"syscall"
)

// openDevice fails instead of hanging if a pipe has no reader. Writing does wait,
// which on macOS it would not if the pipe stayed non-blocking.
func openDevice(path string) (*os.File, error) {
	fd, err := syscall.Open(path, syscall.O_WRONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	if err := syscall.SetNonblock(fd, false); err != nil {
		return nil, errors.Join(err, syscall.Close(fd))
	}
	return os.NewFile(uintptr(fd), path), nil
}

const lockSuffix = ""
