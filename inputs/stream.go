package inputs

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"
)

// writerPatience is how long a named pipe may go without a writer.
const writerPatience = 2 * time.Second

func (r *Reader) readPipe(ctx context.Context, path string) (data []byte, partial bool, err error) {
	source := r.Stdin
	if path != Stdin {
		// Without a writer, a pipe opened this way is at its end instead of waiting for ever.
		pipe, err := os.OpenFile(path, os.O_RDONLY|openNonBlocking, 0)
		if err != nil {
			return nil, false, err
		}
		defer pipe.Close()
		source = pipe
	} else if source == nil {
		source = os.Stdin
	}
	for patience := time.Now().Add(writerPatience); ; time.Sleep(writerPatience / 100) {
		data, partial, err = r.readStream(ctx, Interruptible(ctx, source))
		if len(data) > 0 || err != nil || path == Stdin {
			return data, partial, err
		}
		if time.Now().After(patience) {
			return nil, false, NotInput("the pipe is empty, or nothing writes to it")
		}
	}
}

func (r *Reader) unpack(ctx context.Context, packed []byte) (data []byte, partial bool, err error) {
	stream, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		data, partial, err = r.readStream(ctx, stream)
	}
	if err == nil || ctx.Err() != nil || errors.Is(err, ErrTooLarge) {
		return data, partial, err
	}
	cause := "the gzip data is damaged: " + err.Error()
	if errors.Is(err, io.ErrUnexpectedEOF) {
		cause = "the gzip data ends early: the download may have been cut off"
	}
	if r.wants(packed) {
		return nil, false, errors.New(cause)
	}
	return nil, false, NotInput(cause)
}

// readStream collects pieces and joins them at the end, so that refusing an
// endless stream takes no more memory than the limit.
func (r *Reader) readStream(ctx context.Context, stream io.Reader) (data []byte, partial bool, err error) {
	var pieces [][]byte
	var size int64
	for length := int64(headSize); ; length = min(2*length, pieceSize) {
		piece := bytes.NewBuffer(make([]byte, 0, length+bytes.MinRead))
		n, err := piece.ReadFrom(io.LimitReader(stream, length))
		pieces, size = append(pieces, piece.Bytes()), size+n
		if err == nil {
			err = ctx.Err()
		}
		if err == nil && len(pieces) == 1 && n == length && !r.wants(pieces[0]) {
			return pieces[0], true, nil
		}
		if err == nil {
			err = r.admit(ctx, size)
		}
		if err != nil {
			return nil, false, err
		}
		if n < length {
			return slices.Concat(pieces...), false, nil
		}
	}
}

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
