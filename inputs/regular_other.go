//go:build !unix

package inputs

import (
	"errors"
	"io"
	"os"
)

const openNonBlocking = 0

type regular struct{ file *os.File }

func openRegular(path string) (regular, error) {
	file, err := os.Open(path)
	return regular{file}, err
}

// fill reads until buffer is full or the file ends.
func (f regular) fill(buffer []byte, offset int64) (int, error) {
	n, err := f.file.ReadAt(buffer, offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}

func (f regular) size() (int64, error) { return f.file.Seek(0, io.SeekEnd) }

func (f regular) close() { _ = f.file.Close() }
