package match

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/inputs/text"
)

// maxDigits keeps every number inside an int64.
const maxDigits = 18

// A scanner reads the words of one line. The first fault sticks, and after it
// nothing more is read.
type scanner struct {
	line text.Line
	rest []byte
	err  error
}

func scan(line text.Line) scanner { return scanner{line: line, rest: line.Text} }

func (s *scanner) offset() int { return len(s.line.Text) - len(s.rest) }

func (s *scanner) advance(n int) { s.rest = text.TrimLeft(s.rest[n:]) }

func (s *scanner) more() bool { return s.err == nil && len(s.rest) > 0 }

func (s *scanner) fail(offset int, format string, args ...any) {
	if s.err == nil {
		s.err, s.rest = s.line.Errorf(offset, format, args...), nil
	}
}

func (s *scanner) expected(what string) {
	if len(s.rest) == 0 {
		s.fail(s.offset(), "expected %s, but the line ends; it may have been cut off", what)
		return
	}
	s.fail(s.offset(), "expected %s, found %s", what, text.Found(s.rest))
}

func (s *scanner) accept(c byte) bool {
	if len(s.rest) == 0 || s.rest[0] != c {
		return false
	}
	s.advance(1)
	return true
}

func (s *scanner) expect(c byte) {
	if !s.accept(c) {
		s.expected("'" + string(c) + "'")
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (s *scanner) number() (n int64) {
	digits := 0
	for ; digits < len(s.rest) && isDigit(s.rest[digits]); digits++ {
		n = n*10 + int64(s.rest[digits]-'0')
	}
	switch {
	case digits == 0:
		s.expected("a number")
	case digits > maxDigits:
		s.fail(s.offset(), "a number may have at most %d digits", maxDigits)
	default:
		s.advance(digits)
	}
	return n
}

// name reads an attribute's name, in lower case. It may alias the line.
func (s *scanner) name() []byte {
	length, lower := 0, true
	for length < len(s.rest) {
		if c := s.rest[length]; 'a' <= c && c <= 'z' || length > 0 && (isDigit(c) || c == '_' || c == '-') {
			length++
			continue
		}
		r, size := utf8.DecodeRune(s.rest[length:])
		if !unicode.IsLetter(r) {
			break
		}
		length, lower = length+size, false
	}
	if length == 0 {
		s.expected("an attribute's name")
		return nil
	}
	name := s.rest[:length]
	s.advance(length)
	if !lower {
		return bytes.ToLower(name)
	}
	return name
}
