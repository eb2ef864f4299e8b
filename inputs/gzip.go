package inputs

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"io"
)

func isPacked(data []byte) bool { return hasPrefix(data, "\x1F\x8B\x08") }

// A gzipError says that packed data cannot be unpacked.
type gzipError struct{ cause error }

func (e gzipError) endsEarly() bool { return errors.Is(e.cause, io.ErrUnexpectedEOF) }

func (e gzipError) Error() string {
	if e.endsEarly() {
		return "the gzip data ends early: the download may have been cut off"
	}
	return "the gzip data is damaged: " + e.cause.Error()
}

// An unpacker reads all members of gzip data. Like gzip itself, it passes over
// the zeros with which a tape or a block device pads them.
type unpacker struct {
	packed *bytes.Buffer
	member *gzip.Reader
}

func newUnpacker(packed []byte) *unpacker { return &unpacker{packed: bytes.NewBuffer(packed)} }

func (u *unpacker) Read(p []byte) (n int, err error) {
	if u.member == nil {
		if len(bytes.TrimLeft(u.packed.Bytes(), "\x00")) == 0 {
			return 0, io.EOF
		}
		member, err := gzip.NewReader(u.packed)
		if err != nil {
			return 0, gzipError{err}
		}
		member.Multistream(false)
		u.member = member
	}
	n, err = u.member.Read(p)
	switch {
	case errors.Is(err, io.EOF):
		u.member = nil
	case err != nil:
		return n, gzipError{err}
	}
	return n, nil
}

// unpackHead returns as much of the head as the first bytes of a file give. Unless they are all of it, they end early by nature.
func unpackHead(first []byte, all bool) (head []byte, damage error) {
	head, err := io.ReadAll(io.LimitReader(newUnpacker(first), headSize))
	if fault, ok := errors.AsType[gzipError](err); ok && fault.endsEarly() && !all {
		return head, nil
	}
	return head, err
}

// unpack takes the size from the trailer, which spares joining pieces. The
// trailer of a damaged file is any number, so it is never grounds for an error.
func (s *Source) unpack(ctx context.Context, packed []byte, budget Budget) ([]byte, error) {
	const greatestRatio = 1032
	var announced int64
	if len(packed) >= 4 {
		announced = int64(binary.LittleEndian.Uint32(packed[len(packed)-4:]))
	}
	if announced > min(s.maxSize, greatestRatio*int64(len(packed))) {
		announced = 0
	}
	return s.readStream(ctx, newUnpacker(packed), announced, budget)
}
