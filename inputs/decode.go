package inputs

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const (
	utf8Mark = "\xEF\xBB\xBF"
	ctrlZ    = "\x1A"
)

func hasPrefix(data []byte, prefix string) bool {
	return len(data) >= len(prefix) && string(data[:len(prefix)]) == prefix
}

// decode turns text as it was saved into UTF-8 with LF line ends. Every
// character keeps its line and column. It may overwrite data; clean text is
// returned as it is.
func decode(data []byte) []byte {
	text, _ := decodeWithin(data, unlimited{}) // only a budget can fail
	return text
}

// decodeWithin is [decode] for data so large that a copy of it counts.
func decodeWithin(data []byte, budget Budget) (text []byte, err error) {
	if wide := wideEncoding(data); wide != nil {
		data, err = toUTF8(data, wide, budget)
		if err != nil {
			return nil, err
		}
	}
	text = withoutCtrlZ(unixLineEnds(withoutMark(data)))
	if utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 || looksEncryptedWithGPG(text) {
		return text, nil
	}
	return toUTF8(text, charmap.Windows1252, budget) // the "ANSI" of Notepad and Excel
}

// toUTF8 is the one place where bytes become text. The decoders put U+FFFD for
// what is invalid, and the parsers then point to it.
func toUTF8(data []byte, from encoding.Encoding, budget Budget) ([]byte, error) {
	legacy := from == charmap.Windows1252
	room := decodedSize(data, legacy)
	if err := budget.Hold(room); err != nil {
		return nil, err
	}
	pieces := slices.Values([][]byte{data})
	if legacy {
		pieces = bytes.Lines(data) // a title typed in one editor may stand above an input pasted from another
	}
	decoder := from.NewDecoder()
	text := make([]byte, 0, room)
	for piece := range pieces {
		if legacy && utf8.Valid(piece) {
			text = append(text, piece...)
		} else {
			text, _, _ = transform.Append(decoder, text, piece)
		}
	}
	budget.Drop(int64(len(data)))
	return text, nil
}

// decodedSize is at least the length of data in UTF-8, and close to it for mostly ASCII.
func decodedSize(data []byte, oneByteEach bool) int64 {
	var ascii, others int64
	for _, c := range data {
		switch {
		case c >= utf8.RuneSelf:
			others++
		case c != 0:
			ascii++
		}
	}
	if !oneByteEach {
		ascii += ascii / 2 // two such bytes may be one character of three
	}
	return ascii + 3*others + utf8.UTFMax
}

func withoutMark(data []byte) []byte {
	for hasPrefix(data, utf8Mark) {
		data = data[len(utf8Mark):]
	}
	return data
}

func withoutCtrlZ(data []byte) []byte {
	if end := bytes.TrimRight(data, "\n"); bytes.HasSuffix(end, []byte(ctrlZ)) {
		data = bytes.TrimRight(end, ctrlZ)
	}
	return data
}

func hasWideMark(data []byte) bool { return hasPrefix(data, "\xFF\xFE") || hasPrefix(data, "\xFE\xFF") }

// wideEncoding goes by the byte order mark or, for UTF-16 without one, by where ASCII leaves zero bytes.
func wideEncoding(head []byte) encoding.Encoding {
	switch {
	case hasPrefix(head, "\xFF\xFE\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case hasPrefix(head, "\x00\x00\xFE\xFF"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case hasPrefix(head, "\xFF\xFE"), zeroEveryOther(head, 1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case hasPrefix(head, "\xFE\xFF"), zeroEveryOther(head, 0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

func zeroEveryOther(head []byte, parity int) bool {
	const telling = 8
	for i, c := range head[:min(len(head), telling)] {
		if (c == 0) != (i%2 == parity) {
			return false
		}
	}
	return len(head) >= 2
}

// unixLineEnds rewrites CRLF, CR, and the CRCRLF of a file converted twice, in place.
func unixLineEnds(data []byte) []byte {
	next := bytes.IndexByte(data, '\r')
	if next < 0 {
		return data
	}
	out, rest := data[:next], data[next:]
	for len(rest) > 0 {
		returns := 1
		for returns < len(rest) && rest[returns] == '\r' {
			returns++
		}
		rest = rest[returns:]
		if len(rest) > 0 && rest[0] == '\n' {
			returns = 0
		}
		for range returns {
			out = append(out, '\n')
		}
		next = bytes.IndexByte(rest, '\r')
		if next < 0 {
			next = len(rest)
		}
		out = append(out, rest[:next]...)
		rest = rest[next:]
	}
	return out
}

// FromLegacy returns text that is neither UTF-8 nor binary as if it were Windows-1252, and reports whether it did so.
//
// Deprecated: A [Reader] has done this already.
func FromLegacy(text []byte) ([]byte, bool) {
	if utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return text, false
	}
	converted, err := charmap.Windows1252.NewDecoder().Bytes(text)
	return converted, err == nil
}

// Stream undoes compression and character encoding for a text too long to hold. Line ends stay.
func Stream(r io.Reader) (io.Reader, error) {
	in := bufio.NewReader(r)
	// A failed Peek fails again in the first Read.
	if head, _ := in.Peek(8); isPacked(head) {
		unpacked, err := gzip.NewReader(in)
		if err != nil {
			return nil, err
		}
		in = bufio.NewReader(unpacked)
	}
	head, _ := in.Peek(8)
	if wide := wideEncoding(head); wide != nil {
		return wide.NewDecoder().Reader(in), nil
	}
	return in, nil
}
