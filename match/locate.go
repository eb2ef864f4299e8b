package match

import (
	"bytes"
	"errors"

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

	v, clues := vocabularyOf(data[l.start:l.end]), map[string]clue{}
	above := side{lines: data[:l.start]}
	if first, _ := parseAunt(text.LineAt(data, l.start, 0), nil); first.number > 1 { // or no aunt is missing there
		above.touching = bytes.Count(above.lines, []byte{'\n'})
	}
	if err := above.read(v, &l.above, clues); err != nil {
		return l, err
	}
	before := bytes.Count(data[:l.end], []byte{'\n'})
	below := side{lines: data[l.end:], linesBefore: before, touching: before + 2}
	if err := below.read(v, &l.below, clues); err != nil {
		return l, err
	}
	if len(clues) > 0 {
		l.tape = newTape(clues)
	}
	return l, nil
}
