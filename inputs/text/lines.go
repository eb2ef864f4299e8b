// Package text gives every parser the same idea of a line, of blank space, of
// the notes that people keep around an input, and of an error's position.
//
// It expects UTF-8 with LF line ends, which is what package inputs delivers.
package text

import (
	"bytes"
	"iter"
	"unicode"
	"unicode/utf8"
)

// A Line is one line of a text, without its line end. It aliases the text.
type Line struct {
	Number int    // from 1
	Start  int    // offset of the line in the text
	Raw    []byte // as written
	Indent int    // offset of Text in Raw
	Text   []byte // Raw without the blank space around it
}

// LineAt returns the line that starts at the given offset and has the given number.
func LineAt(data []byte, start, number int) Line {
	raw := data[start:]
	if end := bytes.IndexByte(raw, '\n'); end >= 0 {
		raw = raw[:end]
	}
	rest := TrimLeft(raw)
	return Line{Number: number, Start: start, Raw: raw, Indent: len(raw) - len(rest), Text: TrimRight(rest)}
}

// Lines yields every line of data. A final line end starts no further line.
func Lines(data []byte) iter.Seq[Line] { return LinesFrom(data, Line{Number: 1}) }

// LinesFrom yields the lines of data from the given one on.
func LinesFrom(data []byte, first Line) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for start, number := first.Start, first.Number; start < len(data); number++ {
			line := LineAt(data, start, number)
			if !yield(line) {
				return
			}
			start = line.End() + 1
		}
	}
}

// End is the offset of the line's end in the text.
func (l Line) End() int { return l.Start + len(l.Raw) }

// Blank reports whether the line shows nothing.
func (l Line) Blank() bool { return len(l.Text) == 0 }

// Trim removes blank space from both ends of b.
func Trim(b []byte) []byte { return TrimRight(TrimLeft(b)) }

// TrimLeft removes leading blank space: whatever shows as nothing, such as the
// non-breaking and zero-width spaces that come with text copied from a page.
func TrimLeft(b []byte) []byte {
	for len(b) > 0 && !visibleASCII(b[0]) {
		r, size := utf8.DecodeRune(b)
		if !blank(r) {
			break
		}
		b = b[size:]
	}
	return b
}

// TrimRight removes trailing blank space.
func TrimRight(b []byte) []byte {
	for len(b) > 0 && !visibleASCII(b[len(b)-1]) {
		r, size := utf8.DecodeLastRune(b)
		if !blank(r) {
			break
		}
		b = b[:len(b)-size]
	}
	return b
}

// Spaced returns b with every kind of blank space but the tab and the line end
// replaced by a plain space, for parsers that know no other. Columns stay put.
func Spaced(b []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && blank(r) {
			return ' '
		}
		return r
	}, b)
}

func visibleASCII(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

func blank(r rune) bool {
	const zeroWidthSpace, wordJoiner, byteOrderMark = '\u200b', '\u2060', '\ufeff'
	return unicode.IsSpace(r) || r == zeroWidthSpace || r == wordJoiner || r == byteOrderMark
}

// CutPrefixFold is [bytes.CutPrefix] without regard to letter case.
func CutPrefixFold(b []byte, prefix string) (rest []byte, found bool) {
	if len(b) < len(prefix) || !bytes.EqualFold(b[:len(prefix)], []byte(prefix)) {
		return b, false
	}
	return b[len(prefix):], true
}
