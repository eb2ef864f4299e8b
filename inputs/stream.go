package inputs

import (
	"bytes"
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

// A pipe is standard input or a named pipe, after its first bytes.
type pipe struct {
	io.Reader
	file *os.File // nil for standard input
}

func (r *Reader) openPipe(ctx context.Context, path string) (first []byte, rest remainder, err error) {
	p := pipe{Reader: r.Stdin}
	switch {
	case path != Stdin:
		p.file, err = openNamedPipe(path)
		if err != nil {
			return nil, nil, err
		}
		p.Reader = p.file
	case p.Reader == nil:
		p.Reader = os.Stdin
	}
	first, err = p.readFirst(ctx)
	if err != nil || len(first) < headSize {
		p.close()
		return first, nil, err
	}
	return first, p, nil
}

// readFirst does not use the Reader's buffer, which a read that is left behind could write to.
func (p pipe) readFirst(ctx context.Context) ([]byte, error) {
	giveUp := time.Now().Add(writerPatience)
	for {
		first, err := io.ReadAll(io.LimitReader(Interruptible(ctx, p), headSize))
		if len(first) > 0 || err != nil || p.file == nil {
			return first, err
		}
		if time.Now().After(giveUp) {
			return nil, NotInput("the pipe is empty, or nothing writes to it")
		}
		time.Sleep(writerPatience / 100)
	}
}

func (p pipe) readAll(ctx context.Context, s *Source, budget Budget) ([]byte, bool, error) {
	data, err := s.readStream(ctx, io.MultiReader(bytes.NewReader(s.first), Interruptible(ctx, p)), 0, budget)
	return data, false, err
}

func (p pipe) close() {
	if p.file != nil {
		_ = p.file.Close()
	}
}

// readStream collects pieces and joins them at the end, so that refusing an
// endless stream takes no more memory than the limit. If the size is known, one piece holds it all.
func (s *Source) readStream(ctx context.Context, stream io.Reader, likelySize int64, budget Budget) ([]byte, error) {
	room := likelySize + 1 // so that the end is seen
	if likelySize == 0 || budget.Hold(room) != nil {
		room = headSize
		if err := budget.Hold(room); err != nil {
			return nil, err
		}
	}
	var pieces [][]byte
	var size, held int64
	for {
		piece, ended, err := readPiece(ctx, stream, room)
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, piece)
		size += int64(len(piece))
		held += room
		if err := s.checkSize(size); err != nil {
			return nil, err
		}
		if ended {
			break
		}
		room = min(size, pieceSize)
		if err := budget.Hold(room); err != nil {
			return nil, err
		}
	}
	if len(pieces) == 1 {
		return pieces[0], nil
	}
	if err := budget.Hold(size); err != nil {
		return nil, err
	}
	data := slices.Concat(pieces...)
	budget.Drop(held)
	return data, nil
}

func readPiece(ctx context.Context, stream io.Reader, room int64) (piece []byte, ended bool, err error) {
	piece = make([]byte, 0, room)
	adviseHugePages(piece[:room])
	for len(piece) < cap(piece) {
		if err := ctx.Err(); err != nil {
			return nil, false, err
		}
		n, err := stream.Read(piece[len(piece):cap(piece)])
		piece = piece[:len(piece)+n]
		if errors.Is(err, io.EOF) {
			return piece, true, nil
		}
		if err != nil {
			return nil, false, err
		}
	}
	return piece, false, nil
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
	switch {
	case err != nil:
	case info.Mode()&fs.ModeNamedPipe != 0:
		file, _ = openNamedPipe(path)
	case isRegular(info.Mode()):
		file, _ = os.Open(path)
		regular = file != nil
	}
	return file, regular
}
