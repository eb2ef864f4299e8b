package match

import (
	"bytes"
	"errors"
	"slices"

	"github.com/puzzlebatch/batch/inputs/text"
)

// MayBe reports whether a file that starts with head could be a list.
func MayBe(head []byte) bool {
	const sample = 4 << 10
	if head = head[:min(len(head), sample)]; bytes.IndexByte(head, 'S') < 0 && bytes.IndexByte(head, 's') < 0 {
		return false
	}
	const longestPreface = 100 // lines: a title, and a tape with attributes of its own
	for line := range text.Lines(head) {
		if startsWithSue(line.Text) {
			return true
		}
		if line.Number > longestPreface {
			break
		}
	}
	return false
}

// Resembles reports whether data that [Solve] refused is a damaged list rather
// than something else: most of its lines, a tape aside, start with Sue and a number.
func Resembles(data []byte) bool {
	const sample = 1 << 20
	var sues, others int
	for line := range text.Lines(data[:min(len(data), sample)]) {
		if startsWithSue(line.Text) && bytes.IndexByte(line.Text, ':') >= 0 {
			sues++
		} else if _, err := parseClues(line); err != nil && !line.Blank() {
			others++
		}
	}
	return sues > others
}

func startsWithSue(line []byte) bool {
	rest, ok := text.CutPrefixFold(line, "Sue")
	rest = text.TrimLeft(rest)
	return ok && len(rest) > 0 && isDigit(rest[0])
}

// A layout says where in a file the list is, and what stands around it.
type layout struct {
	start, end   int
	above, below text.Margin
	tape         *Tape
}

func locate(data []byte) (layout, error) {
	l := layout{start: -1}
	for line := range text.Lines(data) {
		if startsWithSue(line.Text) {
			l.start = line.Start
			break
		}
	}
	if l.start < 0 {
		return l, errors.New(`no line starts with "Sue" and a number`)
	}
	for l.end = len(data); ; {
		start := bytes.LastIndexByte(data[:l.end], '\n') + 1
		if startsWithSue(text.TrimLeft(data[start:l.end])) {
			break
		}
		l.end = start - 1
	}
	if l.start == 0 && len(text.TrimLeft(data[l.end:])) == 0 {
		return l, nil
	}

	list, clues := data[l.start:l.end], map[string]clue{}
	if err := readMargin(&l.above, data[:l.start], 0, list, clues); err != nil {
		return l, err
	}
	if err := readMargin(&l.below, data[l.end:], bytes.Count(data[:l.end], []byte{'\n'}), list, clues); err != nil {
		return l, err
	}
	if len(clues) > 0 {
		l.tape = newTape(clues)
	}
	return l, nil
}

// readMargin sorts the lines on one side of the list into clues and other text.
// A line that is neither plainly one nor the other is a fault.
func readMargin(margin *text.Margin, side []byte, linesBefore int, list []byte, clues map[string]clue) error {
	// "answer: 40" has the form of a clue. It is one only if aunts have such an attribute.
	const sample = 64 << 10
	lowered := bytes.ToLower(list[:min(len(list), sample)])
	isAttribute := func(name string) bool {
		_, known := defaultClues[name]
		return known || mentions(lowered, name)
	}
	for line := range text.Lines(side) {
		line.Number += linesBefore
		parsed, err := parseClues(line)
		switch {
		case line.Blank():
		case slices.ContainsFunc(parsed, func(c namedClue) bool { return isAttribute(c.name) }):
			if err == nil {
				err = addClues(clues, line, parsed)
			}
			if err != nil {
				return err
			}
		case !text.LooksLikeCode(line.Text) && damagedAunt(line, isAttribute):
			_, err := parseAunt(line, nil)
			return err
		default:
			if margin.Add(line); margin.Err() != nil {
				return margin.Err()
			}
		}
	}
	return nil
}

// damagedAunt reports whether a line that does not start with Sue and a number
// once did: an attribute stands after its first colon.
func damagedAunt(line text.Line, isAttribute func(name string) bool) bool {
	const mostFields = 100
	fields := bytes.SplitN(bytes.ToLower(line.Text), []byte{':'}, mostFields)
	for _, field := range fields[min(1, len(fields)-1) : len(fields)-1] {
		if isAttribute(string(text.Trim(field[bytes.LastIndexByte(field, ',')+1:]))) {
			return true
		}
	}
	return isCutOffSue(line.Text)
}

// mentions reports whether name stands in lowered as an attribute: between punctuation and a colon.
func mentions(lowered []byte, name string) bool {
	for name != "" {
		before, after, found := bytes.Cut(lowered, []byte(name))
		if !found {
			break
		}
		before, lowered = text.TrimRight(before), after
		if bytes.HasPrefix(text.TrimLeft(after), []byte{':'}) &&
			(bytes.HasSuffix(before, []byte{':'}) || bytes.HasSuffix(before, []byte{','})) {
			return true
		}
	}
	return false
}
