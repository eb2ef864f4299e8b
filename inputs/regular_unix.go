//go:build unix

package inputs

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"time"
)

// openNonBlocking keeps an open from hanging if a pipe has taken a file's place.
const openNonBlocking = syscall.O_NONBLOCK

func isRegular(mode fs.FileMode) bool { return mode.IsRegular() }

// A regular is a bare descriptor: os.Open would double a small file's system calls.
type regular int

func openRegular(ctx context.Context, path string) (regular, error) {
	for {
		fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|openNonBlocking, 0)
		switch {
		case errors.Is(err, syscall.EINTR):
		case errors.Is(err, syscall.EWOULDBLOCK) && ctx.Err() == nil:
			// A file server has a lease. Our attempt has asked for it back, and the kernel ends it in time.
			time.Sleep(10 * time.Millisecond)
		default:
			return regular(fd), err
		}
	}
}

// openNamedPipe does not wait for a writer: without one, the pipe is at its end.
// Reading does wait, which on macOS it would not if the pipe stayed non-blocking.
func openNamedPipe(path string) (*os.File, error) {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|openNonBlocking, 0)
	if err != nil {
		return nil, err
	}
	if !pollsPipes {
		if err := syscall.SetNonblock(fd, false); err != nil {
			return nil, errors.Join(err, syscall.Close(fd))
		}
	}
	return os.NewFile(uintptr(fd), path), nil
}

// pollsPipes says whether Go can wait for a named pipe, and end the wait by closing it.
var pollsPipes = runtime.GOOS == "linux"

// fill reads until buffer is full or the file ends. On a network file system a
// short read is not the end, so only an empty one counts as that.
func (f regular) fill(buffer []byte, offset int64) (filled int, err error) {
	for filled < len(buffer) {
		n, err := syscall.Pread(int(f), buffer[filled:], offset+int64(filled))
		switch {
		case n > 0:
			filled += n
		case !errors.Is(err, syscall.EINTR):
			return filled, err
		}
	}
	return filled, nil
}

func (f regular) size() (int64, error) {
	var info syscall.Stat_t
	err := syscall.Fstat(int(f), &info)
	return info.Size, err
}

func (f regular) close() { _ = syscall.Close(int(f)) }
