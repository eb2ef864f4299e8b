package match

import (
	"bytes"
	"context"
	"slices"
	"strconv"

	"github.com/puzzlebatch/batch/inputs/text"
)

// maxAttributes bounds the search for an attribute that a line gives twice.
const maxAttributes = 1000

type aunt struct {
	number     int64
	attributes []attribute
}

type attribute struct {
	name  []byte
	value int64
}

// parseAunt reads a line such as "Sue 12: cars: 9, akitas: 3", appending to room.
func parseAunt(line text.Line, room []attribute) (aunt, error) {
	s := scan(line)
	if _, ok := text.CutPrefixFold(s.rest, "Sue"); ok {
		s.advance(len("Sue"))
	} else if isCutOffSue(s.rest) {
		s.fail(len(s.rest), `expected "Sue", but the line ends; it may have been cut off`)
	} else {
		word, _, _ := bytes.Cut(s.rest, []byte{' '})
		s.fail(0, `expected "Sue", found %s`, text.Quote(string(word)))
	}
	a := aunt{number: s.number(), attributes: room}
	s.expect(':')
	for s.more() {
		if len(a.attributes) > 0 {
			s.expect(',')
			if !s.more() {
				break // a comma may end the line
			}
		}
		at, name := s.offset(), s.name()
		s.expect(':')
		value := s.number()
		if slices.ContainsFunc(a.attributes, func(other attribute) bool { return bytes.Equal(other.name, name) }) {
			s.fail(at, "%s is given twice", text.Quote(string(name)))
		}
		if len(a.attributes) == maxAttributes {
			s.fail(at, "an aunt may have at most %d attributes", maxAttributes)
		}
		a.attributes = append(a.attributes, attribute{name, value})
	}
	return a, s.err
}

func isCutOffSue(line []byte) bool {
	return len(line) <= len("Sue") && bytes.EqualFold(line, []byte("Sue")[:len(line)])
}

// appendTo writes a in the standard spelling.
func (a aunt) appendTo(b []byte) []byte {
	b = append(strconv.AppendInt(append(b, "Sue "...), a.number, 10), ':')
	for i, attr := range a.attributes {
		if i > 0 {
			b = append(b, ',')
		}
		b = attr.appendTo(b)
	}
	return b
}

func (a attribute) appendTo(b []byte) []byte {
	b = append(append(append(b, ' '), a.name...), ": "...)
	return strconv.AppendInt(b, a.value, 10)
}

// tidy rewrites a valid list in the standard spelling.
func tidy(ctx context.Context, list []byte, budget Budget) ([]byte, error) {
	// At most a space is added to "Sue", and to each colon and comma.
	size := len(list) + 2*bytes.Count(list, []byte{':'}) + 1
	if budget != nil {
		if err := budget.Hold(int64(size)); err != nil {
			return nil, err
		}
	}
	out := make([]byte, 0, size)
	var room [8]attribute
	for line := range text.Lines(list) {
		if line.Blank() {
			continue
		}
		a, err := parseAunt(line, room[:0])
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		out = append(a.appendTo(out), '\n')
	}
	return out[:len(out)-1], nil
}
