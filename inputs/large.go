package inputs

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"
)

var errChanged = errors.New("the file changed size while it was read")

func (r *Reader) openRegular(ctx context.Context, path string) (first []byte, rest remainder, err error) {
	if r.buffer == nil {
		r.buffer = make([]byte, headSize) // large enough to start on a page, which the kernel copies to fastest
	}
	file, err := openRegular(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	n, err := file.fill(r.buffer, 0)
	if err != nil || n < len(r.buffer) {
		file.close()
		return r.buffer[:n], nil, err
	}
	return r.buffer, file, nil
}

// readAll shares the work among idle processors: most of it is the kernel clearing and copying pages.
func (f regular) readAll(ctx context.Context, s *Source, budget Budget) (data []byte, plain bool, err error) {
	size, err := f.size()
	if err != nil {
		return nil, false, err
	}
	if err := s.checkSize(size); err != nil {
		return nil, false, err
	}
	if err := budget.Hold(size); err != nil {
		return nil, false, err
	}
	data = make([]byte, size)
	adviseHugePages(data)

	helpers, release := budget.Borrow(int(size / pieceSize))
	defer release()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(1 + helpers)
	var needsDecoding atomic.Bool
	for offset := int64(0); offset < size; offset += pieceSize {
		group.Go(func() error {
			plain, err := f.fillPiece(ctx, data[offset:min(offset+pieceSize, size)], offset)
			if !plain {
				needsDecoding.Store(true)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, false, err
	}
	if now, err := f.size(); err == nil && now != size {
		return nil, false, errChanged
	}
	return data, !needsDecoding.Load() && !hasWideMark(data), nil
}

// fillPiece also reports whether the piece is UTF-8 without a carriage return. It
// looks at each step while that is in the cache. A character cut in two only costs a second look.
func (f regular) fillPiece(ctx context.Context, piece []byte, offset int64) (plain bool, err error) {
	const stepSize = 256 << 10
	if err := ctx.Err(); err != nil {
		return false, err
	}
	plain = true
	for step := range slices.Chunk(piece, stepSize) {
		n, err := f.fill(step, offset)
		if err != nil {
			return false, err
		}
		if n < len(step) {
			return false, errChanged
		}
		plain = plain && bytes.IndexByte(step, '\r') < 0 && utf8.Valid(step)
		offset += stepSize
	}
	return plain, nil
}
