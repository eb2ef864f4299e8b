// Package atomicfile writes files that are either complete or not there.
package atomicfile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/puzzlebatch/batch/inputs"
)

// An Error says that a file could not be written, as opposed to its content not being made.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Write gives a file its name only once write has filled it. An earlier file of
// that name stays until then, and passes on its permissions. A link is written
// through, and a device or a pipe is simply written to. A protected file is refused.
func Write(ctx context.Context, guard *inputs.Guard, path string, write func(io.Writer) error) error {
	if err := guard.CheckOutput(path); err != nil {
		return &Error{path, err}
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	earlier, err := os.Stat(path)
	if err == nil && !earlier.Mode().IsRegular() {
		return fill(ctx, path, path, os.O_WRONLY, write)
	}
	partial := partialBeside(path)
	err = fill(ctx, path, partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, write)
	if err == nil && earlier != nil {
		_ = os.Chmod(partial, earlier.Mode().Perm()) // not every file system has permissions
	}
	if err == nil {
		err = rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial) // the first failure is the one to report
	}
	return err
}

func partialBeside(path string) string {
	return filepath.Join(filepath.Dir(path), fmt.Sprintf(".batch-%016x.part", rand.Uint64()))
}

func rename(partial, path string) error {
	if failure, ok := errors.AsType[*os.LinkError](os.Rename(partial, path)); ok {
		return &Error{path, failure.Err}
	}
	return nil
}

// Bytes is [Write] for data that is at hand.
func Bytes(ctx context.Context, guard *inputs.Guard, path string, data []byte) error {
	return Write(ctx, guard, path, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

// fill writes the file at path, but names it by shown in errors.
func fill(ctx context.Context, shown, path string, flags int, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, flags, 0o666)
	if err == nil {
		out := bufio.NewWriter(stoppable{ctx, file})
		err = write(out)
		if err == nil {
			err = out.Flush()
		}
		if closeErr := file.Close(); err == nil {
			err = closeErr
		}
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == path {
		return &Error{shown, failure.Err}
	}
	return err
}

// stoppable lets an encoder that knows no context be cancelled.
type stoppable struct {
	ctx context.Context
	io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := context.Cause(s.ctx); err != nil {
		return 0, err
	}
	return s.Writer.Write(p)
}
