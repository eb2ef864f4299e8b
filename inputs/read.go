package inputs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/dustin/go-humanize"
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

// A Budget is the memory and the processors that reading may use.
type Budget interface {
	// Hold asks for so many more bytes, before they are allocated.
	Hold(bytes int64) error
	// Drop says that so many of the bytes held are no longer in use.
	Drop(bytes int64)
	// Borrow takes up to n idle processors, until release is called.
	Borrow(n int) (got int, release func())
}

// A Reader opens one file after another, with a buffer that it reuses.
type Reader struct {
	MaxSize int64     // 0 means [DefaultMaxSize]
	Stdin   io.Reader // nil means [os.Stdin]
	KeepRaw bool      // fill [Content.Raw]

	buffer []byte
}

// Content is what was read. It is valid until the Reader opens the next file.
type Content struct {
	Text []byte // UTF-8 with LF line ends
	Raw  []byte // the file's own bytes
}

// A Source is a file of which only the head has been read, so that most files
// that are no input need never be read whole.
type Source struct {
	Head []byte // the start of the text: all of it, or about 64 KiB
	Once bool   // it is a pipe, and cannot be read again
	Err  error  // why it cannot be read; it does not repeat the path

	maxSize int64
	keepRaw bool
	first   []byte    // the file's first bytes
	rest    remainder // nil if those are all
	whole   *Content  // set if the head is all of the text
	damage  error     // of packed data, seen in the head
}

// A remainder is a file that goes on after its first bytes.
type remainder interface {
	// readAll returns all of the file's bytes, and whether they are known to need no decoding.
	readAll(ctx context.Context, s *Source, budget Budget) (data []byte, plain bool, err error)
	close()
}

// Open reads the head of a file. The source must be closed.
func (r *Reader) Open(ctx context.Context, file File) *Source {
	s := r.newSource()
	var err error
	switch {
	case file.Err != nil:
		err = file.Err
	case file.pipe:
		s.Once = true
		s.first, s.rest, err = r.openPipe(ctx, file.Path)
	default:
		s.first, s.rest, err = r.openRegular(ctx, file.Path)
	}
	if err != nil {
		s.Err = withoutPath(err)
		return s
	}
	s.decodeHead()
	return s
}

// OpenBytes is like [Reader.Open] for a file that is in memory. data is left unchanged.
func (r *Reader) OpenBytes(data []byte) *Source {
	s := r.newSource()
	s.first = bytes.Clone(data[:min(len(data), headSize)])
	if len(data) > headSize {
		s.rest = inMemory(data)
	}
	s.decodeHead()
	return s
}

func (r *Reader) newSource() *Source {
	s := &Source{maxSize: r.MaxSize, keepRaw: r.KeepRaw}
	if s.maxSize <= 0 {
		s.maxSize = DefaultMaxSize
	}
	return s
}

func (s *Source) decodeHead() {
	switch {
	case isPacked(s.first):
		var head []byte
		head, s.damage = unpackHead(s.first, s.rest == nil)
		s.Head = decode(head)
	case s.rest != nil:
		s.Head = decode(bytes.Clone(s.first))
	default:
		s.whole = new(Content)
		if s.keepRaw {
			s.whole.Raw = bytes.Clone(s.first)
		}
		s.Head = decode(s.first) // in place
		s.whole.Text = s.Head
	}
}

// Diagnose returns a [NotInput] if the head shows what stands in an input's place.
func (s *Source) Diagnose() error {
	if s.damage != nil {
		return NotInput(s.damage.Error())
	}
	return Diagnose(s.Head)
}

// Read reads and decodes the whole file, once.
func (s *Source) Read(ctx context.Context, budget Budget) (Content, error) {
	if s.Err != nil {
		return Content{}, s.Err
	}
	if err := s.checkSize(int64(len(s.first))); err != nil {
		return Content{}, err
	}
	if s.whole != nil {
		return *s.whole, nil
	}
	content, err := s.readLong(ctx, budget)
	return content, withoutPath(err)
}

func (s *Source) readLong(ctx context.Context, budget Budget) (c Content, err error) {
	data, plain := s.first, false
	if s.rest != nil {
		data, plain, err = s.rest.readAll(ctx, s, budget)
		if err != nil {
			return c, err
		}
	}
	if s.keepRaw {
		if err := budget.Hold(int64(len(data))); err != nil {
			return c, err
		}
		c.Raw = bytes.Clone(data)
	}
	if isPacked(data) {
		packedSize := int64(len(data))
		data, err = s.unpack(ctx, data, budget)
		if err != nil {
			return c, err
		}
		if s.rest != nil {
			budget.Drop(packedSize)
		}
	}
	if plain {
		c.Text = withoutCtrlZ(withoutMark(data))
		return c, nil
	}
	c.Text, err = decodeWithin(data, budget)
	return c, err
}

// Close releases the file.
func (s *Source) Close() {
	if s.rest != nil {
		s.rest.close()
	}
}

func (s *Source) checkSize(size int64) error {
	if size > s.maxSize {
		return fmt.Errorf("the file's size is %w of %s", ErrTooLarge, humanize.IBytes(uint64(s.maxSize)))
	}
	return nil
}

type inMemory []byte

func (m inMemory) readAll(_ context.Context, s *Source, budget Budget) ([]byte, bool, error) {
	if err := s.checkSize(int64(len(m))); err != nil {
		return nil, false, err
	}
	if err := budget.Hold(int64(len(m))); err != nil {
		return nil, false, err
	}
	return bytes.Clone(m), false, nil
}

func (inMemory) close() {}

// ReadFile returns the decoded text of a small file that comes with the inputs, such as a tape.
func ReadFile(ctx context.Context, path string) ([]byte, error) {
	file := File{Path: path, pipe: path == Stdin}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		file.pipe = true
	}
	return readSmall(ctx, file, DefaultMaxSize)
}

func readSmall(ctx context.Context, file File, limit int64) ([]byte, error) {
	source := (&Reader{MaxSize: limit}).Open(ctx, file)
	defer source.Close()
	content, err := source.Read(ctx, unlimited{})
	if err == nil && isUndecoded(content.Text) {
		err = ErrUndecoded
	}
	return content.Text, err
}

type unlimited struct{}

func (unlimited) Hold(int64) error         { return nil }
func (unlimited) Drop(int64)               {}
func (unlimited) Borrow(int) (int, func()) { return 0, func() {} }
