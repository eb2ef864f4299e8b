package inputs

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/errgroup"
)

// DefaultMaxSize is the limit on a file's size, unpacked, where none is given.
const DefaultMaxSize = 512 << 20

const (
	// headSize holds any real input whole.
	headSize = 64 << 10
	// pieceSize is how much of a large file is read between looks at the context.
	pieceSize = 2 << 20
)

// ErrTooLarge is wrapped by the error for a file past [Reader.MaxSize].
var ErrTooLarge = errors.New("past the limit")

// A Host is the job that a [Reader] reads for. It is consulted only about files longer than 64 KiB.
type Host interface {
	// Wants says whether a file with this decoded head is worth reading on.
	Wants(head []byte) bool
	// Reserve waits until there is memory for a text of this size.
	Reserve(ctx context.Context, size int64) error
	// Borrow takes up to n idle processors, until release is called.
	Borrow(n int) (got int, release func())
}

// A Reader reads one file after another into a buffer that it reuses.
type Reader struct {
	MaxSize int64     // 0 means [DefaultMaxSize]
	Host    Host      // nil reads everything, at once, on one processor
	Stdin   io.Reader // nil means [os.Stdin]
	KeepRaw bool      // fill [Content.Raw]

	buffer    []byte
	noReturns bool // the file in hand is known to have no carriage return
}

// Content is what was read. It is valid until the Reader's next Read.
type Content struct {
	Text    []byte // UTF-8 with LF line ends
	Raw     []byte // the file's own bytes
	Partial bool   // the host did not want more than the head
}

// ReadFile returns the decoded text of a small file that comes with the inputs, such as a tape.
func ReadFile(ctx context.Context, path string) ([]byte, error) {
	file := File{Path: path, pipe: path == Stdin}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		file.pipe = true
	}
	content, err := new(Reader).Read(ctx, file)
	if err != nil {
		return nil, err
	}
	text, _ := FromLegacy(content.Text)
	return text, nil
}

// Read reads and decodes a file. Its errors do not repeat the path.
func (r *Reader) Read(ctx context.Context, file File) (c Content, err error) {
	if file.Err != nil {
		return c, file.Err
	}
	if r.buffer == nil {
		r.buffer = make([]byte, headSize) // large enough to start on a page, which the kernel copies to fastest
	}
	var data []byte
	if r.noReturns = false; file.pipe {
		data, c.Partial, err = r.readPipe(ctx, file.Path)
	} else {
		data, c.Partial, err = r.readRegular(ctx, file.Path)
	}
	if err != nil {
		return c, withoutPath(err)
	}
	if c.Partial {
		return Content{Text: decodeHead(data), Partial: true}, nil
	}
	if r.KeepRaw {
		c.Raw = bytes.Clone(data)
	}
	if hasPrefix(data, gzipMark) {
		if data, c.Partial, err = r.unpack(ctx, data); err != nil {
			return c, err
		}
	} else if r.noReturns {
		c.Text = withoutCtrlZ(narrow(data))
		return c, nil
	}
	c.Text = decode(data)
	return c, nil
}

// decodeHead decodes as much as can be had from the start of a file, leaving that unchanged.
func decodeHead(head []byte) []byte {
	if !hasPrefix(head, gzipMark) {
		return decode(bytes.Clone(head))
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return nil
	}
	text, _ := io.ReadAll(io.LimitReader(unpacked, headSize)) // a head is cut off by nature
	return decode(text)
}

func (r *Reader) wants(head []byte) bool { return r.Host == nil || r.Host.Wants(decodeHead(head)) }

func (r *Reader) checkSize(size int64) error {
	limit := r.MaxSize
	if limit <= 0 {
		limit = DefaultMaxSize
	}
	if size > limit {
		return fmt.Errorf("the file's size is %w of %s", ErrTooLarge, humanize.IBytes(uint64(limit)))
	}
	return nil
}

func (r *Reader) admit(ctx context.Context, size int64) error {
	if err := r.checkSize(size); err != nil || r.Host == nil {
		return err
	}
	return r.Host.Reserve(ctx, size)
}

func (r *Reader) readRegular(ctx context.Context, path string) (data []byte, partial bool, err error) {
	file, err := openRegular(path)
	if err != nil {
		return nil, false, err
	}
	defer file.close()
	n, err := file.fill(r.buffer, 0)
	switch {
	case err != nil:
		return nil, false, err
	case n < len(r.buffer):
		return r.buffer[:n], false, r.checkSize(int64(n))
	case !r.wants(r.buffer):
		return r.buffer, true, nil
	}
	size, err := file.size()
	if err == nil {
		err = r.admit(ctx, size)
	}
	if err != nil {
		return nil, false, err
	}
	data, err = r.readLarge(ctx, file, size)
	return data, false, err
}

var errChanged = errors.New("the file changed size while it was read")

// readLarge shares the work among idle processors: most of it is the kernel clearing and copying pages.
func (r *Reader) readLarge(ctx context.Context, file regular, size int64) ([]byte, error) {
	data := make([]byte, size)
	adviseHugePages(data)
	var returns atomic.Bool
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(1)
	if r.Host != nil {
		helpers, release := r.Host.Borrow(int(size / pieceSize))
		defer release()
		group.SetLimit(1 + helpers)
	}
	for offset := int64(0); offset < size; offset += pieceSize {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			piece := data[offset:min(offset+pieceSize, size)]
			n, err := file.fill(piece, offset)
			if err == nil && n < len(piece) {
				return errChanged
			}
			if bytes.IndexByte(piece, '\r') >= 0 { // cheap while the piece is in the cache
				returns.Store(true)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if now, err := file.size(); err == nil && now != size {
		return nil, errChanged
	}
	r.noReturns = !returns.Load()
	return data, nil
}
