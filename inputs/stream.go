package inputs

import (
	"context"
	"io"
	"io/fs"
	"os"
)

// Interruptible returns a reader that gives up when ctx ends, even if r never
// answers. Standard input cannot be made to, so a Read that is under way is then
// left behind, and may still write to the buffer that it was given.
func Interruptible(ctx context.Context, r io.Reader) io.Reader { return interruptible{ctx, r} }

type interruptible struct {
	ctx    context.Context
	source io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := context.Cause(r.ctx); err != nil {
		return 0, err
	}
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = r.source.Read(p)
		done <- err
	}()
	select {
	case err := <-done:
		return n, err
	case <-r.ctx.Done():
		return 0, context.Cause(r.ctx)
	}
}

// OpenStream opens a regular file or a pipe without hanging. For anything else, and on any failure, it returns nil.
func OpenStream(path string) (file *os.File, regular bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() && info.Mode()&fs.ModeNamedPipe == 0 {
		return nil, false
	}
	if file, err = os.OpenFile(path, os.O_RDONLY|openNonBlocking, 0); err != nil {
		return nil, false
	}
	return file, info.Mode().IsRegular()
}
