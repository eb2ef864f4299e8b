package text

import (
	"fmt"
	"strconv"
	"unicode/utf8"
)

// An Error is a fault at a place in a text.
type Error struct {
	Line, Column int // from 1; columns count characters
	Cause        error
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Cause)
}

func (e *Error) Unwrap() error { return e.Cause }

// Errorf reports a fault at the given byte offset of l.Text.
func (l Line) Errorf(offset int, format string, args ...any) error {
	before := l.Raw[:min(l.Indent+offset, len(l.Raw))]
	return &Error{Line: l.Number, Column: utf8.RuneCount(before) + 1, Cause: fmt.Errorf(format, args...)}
}

// Found describes the first character of rest for an error message.
func Found(rest []byte) string {
	r, size := utf8.DecodeRune(rest)
	switch {
	case size == 0:
		return "the end of the line"
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("byte 0x%02X", rest[0])
	}
	return strconv.QuoteRune(r)
}

// Quote quotes a piece of input for a message, shortened if it is long.
func Quote(s string) string {
	const most = 60
	if utf8.RuneCountInString(s) > most {
		return fmt.Sprintf("%.*q…", most, s)
	}
	return strconv.Quote(s)
}
