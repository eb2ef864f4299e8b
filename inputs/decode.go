package inputs

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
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
func decodeWithin(data []byte, budget Budget) ([]byte, error) {
	if isBinary := bytes.IndexByte(data, 0) >= 0 || looksEncryptedWithGPG(data); hasWideMark(data) || !utf8.Valid(data) && !isBinary {
		room := int64(len(data))
		if err := budget.Hold(2 * room); err != nil {
			return nil, err
		}
		defer budget.Drop(2 * room)
		// Windows-1252 is the "ANSI" of Notepad and Excel. What is invalid becomes U+FFFD, and the parsers point to it.
		data, _, _ = transform.Append(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), make([]byte, 0, room+room/8), data)
	}
	return withoutCtrlZ(unixLineEnds(withoutMark(data))), nil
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
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop)), nil
}
