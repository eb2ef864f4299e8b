package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/inputs"
)

// A File is a path with the hash of what was written there.
type File struct {
	Path   string
	Digest [16]byte
}

// Intact reports whether the file still holds what was written.
func (f File) Intact() bool {
	digest, err := digestOf(f.Path, math.MaxInt64)
	return err == nil && digest == f.Digest
}

// Add is like [Write], for a name that the program has chosen. Another file of
// that name stays, and the new one then has a part of its digest after the stem.
func Add(ctx context.Context, guard *inputs.Guard, stem, extension string, write func(io.Writer) error) (File, error) {
	path := stem + extension
	partial := partialBeside(path)
	hash := xxh3.New()
	err := fill(ctx, path, partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, func(out io.Writer) error {
		return write(io.MultiWriter(out, hash))
	})
	digest := hash.Sum128().Bytes()
	if err == nil && !canReplace(guard, path, partial) {
		path = fmt.Sprintf("%s-%x%s", stem, digest[:6], extension)
		if !canReplace(guard, path, partial) {
			err = guard.CheckOutput(path)
		}
	}
	if err == nil {
		err = rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial) // the first failure is the one to report
		return File{}, err
	}
	return File{path, digest}, nil
}

// canReplace reports whether nothing is lost at path: there is no file, or the same one, or its start and no input.
func canReplace(guard *inputs.Guard, path, partial string) bool {
	old, err := os.Lstat(path)
	if err != nil || !old.Mode().IsRegular() {
		return errors.Is(err, fs.ErrNotExist)
	}
	start, err := digestOf(partial, old.Size())
	if err != nil || !(File{path, start}).Intact() {
		return false
	}
	written, err := os.Stat(partial)
	return err == nil && (written.Size() == old.Size() || guard.CheckOutput(path) == nil)
}

// digestOf hashes at most so many bytes of a file.
func digestOf(path string, size int64) ([16]byte, error) {
	file, regular := inputs.OpenStream(path)
	if file == nil {
		return [16]byte{}, fs.ErrNotExist
	}
	defer file.Close()
	if !regular {
		return [16]byte{}, fs.ErrInvalid
	}
	hash := xxh3.New()
	_, err := io.Copy(hash, io.LimitReader(file, size))
	return hash.Sum128().Bytes(), err
}
