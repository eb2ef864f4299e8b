//go:build !unix

package inputs

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
)

const openNonBlocking = 0

// isRegular takes in what Windows calls irregular: a file that OneDrive or deduplication looks after.
func isRegular(mode fs.FileMode) bool { return (mode &^ fs.ModeIrregular).IsRegular() }

type regular struct{ file *os.File }

func openRegular(_ context.Context, path string) (regular, error) {
	file, err := os.Open(path)
	return regular{file}, err
}

func openNamedPipe(path string) (*os.File, error) { return os.Open(path) }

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
