//go:build unix

package inputs

import (
	"errors"
	"syscall"
)

// openNonBlocking keeps an open from hanging if a pipe has taken a file's place.
const openNonBlocking = syscall.O_NONBLOCK

// A regular is a bare descriptor: os.Open would double a small file's system calls.
type regular int

func openRegular(path string) (regular, error) {
	for {
		fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|openNonBlocking, 0)
		if !errors.Is(err, syscall.EINTR) {
			return regular(fd), err
		}
	}
}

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
