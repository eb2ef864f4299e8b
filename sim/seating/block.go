package seating

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/inputs/text"
)

// rowLike reports whether a line is a row, perhaps a damaged one, whatever stands around it.
func rowLike(line []byte) bool {
	sample := line[:min(len(line), 256)]
	const ellipsis = "…" // what autocorrection makes of three cells of floor
	return (countCells(sample)+len(ellipsis)*bytes.Count(sample, []byte(ellipsis)))*2 > len(sample)
}

// A block is the run of lines from the first row to the last.
type block struct {
	first, last  text.Line
	above, below text.Margin
}

func findBlock(data []byte) (b block) {
	// The other lines that are nearest to the rows: more than a margin may have is a fault anyway.
	const nearest = text.MaxMargin + 2
	var above, below []text.Line
	for line := range text.Lines(data) {
		switch {
		case line.Blank():
		case rowLike(line.Text):
			if b.first.Number == 0 {
				b.first = line
			}
			b.last, below = line, below[:0]
		case b.first.Number == 0:
			above = append([]text.Line{line}, above[:min(len(above), nearest)]...)
		case len(below) < nearest:
			below = append(below, line)
		}
	}
	if b.first.Number == 0 {
		return b
	}
	b.first = outermostRow(b.first, above, bytes.HasSuffix)
	b.last = outermostRow(b.last, below, bytes.HasPrefix)
	for line := range text.Lines(data[:b.first.Start]) {
		b.above.Add(line)
	}
	for line := range text.LinesFrom(data, text.Line{Start: b.last.End(), Number: b.last.Number}) {
		b.below.Add(line)
	}
	return b
}

// outermostRow goes outwards from a row for as long as the lines may be rows too.
// faces tests the end of such a line that is towards the grid.
func outermostRow(row text.Line, outwards []text.Line, faces func(line, part []byte) bool) text.Line {
	outermost := row
	for _, line := range outwards {
		// Dashes could only have been a row without floor, which a grid with floor hardly has.
		underlines := isRule(line.Text) && bytes.Count(row.Text, []byte{floor}) >= 2
		if underlines || !mayBeRow(line, row) && !holdsRow(line.Text, len(row.Text), faces) {
			break
		}
		outermost = line
	}
	return outermost
}

// mayBeRow reports whether a line that is mostly not cells is still too like a
// row to be passed over. Words have many different letters. A row has no more than
// three, whatever was typed for them, and is about as wide as the others.
func mayBeRow(line, row text.Line) bool {
	width, length, cells := len(row.Text), utf8.RuneCount(line.Text), countCells(line.Text)
	switch {
	case text.IsFence(line.Text):
		return false
	case length == width:
		return cells*3 >= width || fewSigns(line.Text)
	}
	signs, few := signsIn(line.Text)
	const telling = 3 // characters for each sign: a short word has few too
	if cells == 0 {
		return signs == 1 && length > telling && unicode.IsLetter(bytes.Runes(line.Text[:min(len(line.Text), utf8.UTFMax)])[0])
	}
	return few && max(length, len(line.Raw)-row.Indent) >= telling*(signs+1) // spaces may have been typed for cells, at its ends too
}

func fewSigns(line []byte) bool {
	_, few := signsIn(line)
	return few
}

// signsIn counts the different characters that stand in for cells, if they are at most two.
func signsIn(line []byte) (signs int, few bool) {
	var first, second rune
	for _, r := range string(line) {
		switch {
		case r < utf8.RuneSelf && cellOf[r] != 0, unicode.IsSpace(r), r == first, r == second:
		case first == 0:
			first, signs = r, 1
		case second == 0:
			second, signs = r, 2
		default:
			return 0, false
		}
	}
	return signs, true
}

// holdsRow reports whether a whole row has been run into other text: anywhere
// if chance cannot explain it, and otherwise where a lost line end would leave it.
func holdsRow(line []byte, width int, faces func(line, part []byte) bool) bool {
	const tellingRun, tellingWidth = 4, 8
	if width >= tellingWidth && len(line) > width {
		for _, end := range [][]byte{line[:width], line[len(line)-width:]} {
			if signs, few := signsIn(end); few && signs <= 1 && countCells(end) > 0 && bytes.Count(end, []byte{' '}) <= 1 && len(bytes.Trim(end, "#.-=_*~ ")) > 0 {
				return true
			}
		}
	}
	run := 0
	for i, c := range line {
		run++
		if cellOf[c] == 0 {
			run = 0
		}
		if run >= width && (run >= tellingRun || width > 1 && faces(line, line[i+1-width:i+1])) {
			return true
		}
	}
	return false
}

func isRule(line []byte) bool { return len(bytes.Trim(line, "-=_*~")) == 0 }
