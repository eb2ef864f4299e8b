package seating

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/inputs/text"
)

// Parse reads a grid. It passes over indentation, trailing space, letter case,
// double spacing and a few lines of other text above and below. A fault in the
// grid is a [*text.Error].
func Parse(data []byte) (*Grid, error) {
	g := new(Grid)
	if err := g.Parse(context.Background(), data); err != nil {
		return nil, err
	}
	return g, nil
}

// Parse is like the function [Parse], but reuses g's memory, and gives up on a huge untidy grid when ctx ends.
func (g *Grid) Parse(ctx context.Context, data []byte) error {
	g.IgnoredLines = 0
	if loaded, err := g.load(bytes.TrimRight(data, "\n")); loaded || err != nil {
		return err
	}
	b := findBlock(data)
	if b.first.Number == 0 {
		return errors.New("no line is a row of '.', 'L' and '#'")
	}
	if err := cmp.Or(b.above.Err(), b.below.Err()); err != nil {
		return err
	}
	g.IgnoredLines = b.above.Lines + b.below.Lines
	rows := data[b.first.Start:b.last.End()]
	if loaded, err := g.load(rows); loaded || err != nil {
		return err
	}
	if err := g.reserve(len(rows)); err != nil {
		return err
	}
	tidy, err := b.tidy(ctx, data)
	if err != nil {
		return err
	}
	_, err = g.load(tidy)
	return err
}

// MayBe reports whether a file that starts with head could be a grid.
func MayBe(head []byte) bool {
	lines := 0
	for line := range text.Lines(head) {
		if line.Blank() {
			continue
		}
		if rowLike(line.Text) {
			return true
		}
		// Look past the margin, so that a long preface earns an error and not silence.
		if lines++; lines > 3*text.MaxMargin {
			break
		}
	}
	return false
}

// Resembles reports whether data that [Parse] refused is a damaged grid rather
// than something else: 95 % of it are cells, and a fifth empty seats.
func Resembles(data []byte) bool {
	data = bytes.TrimRight(data, "\x00") // the part of a download that never came
	b := findBlock(data)
	if b.first.Number == 0 {
		return false
	}
	if b.above.Err() == nil && b.below.Err() == nil {
		data = data[b.first.Start:b.last.End()]
	}
	const sample = 16 << 20
	var chars, cells, seats int
	for line := range text.Lines(data[:min(len(data), sample)]) {
		chars += utf8.RuneCount(line.Text)
		cells += countCells(line.Text)
		seats += bytes.Count(line.Text, []byte{empty}) + bytes.Count(line.Text, []byte{'l'})
	}
	return cells*100 >= chars*95 && seats*5 >= chars
}

// cellOf maps each way of writing a cell to the standard one, and all else to 0.
var cellOf = [256]byte{floor: floor, empty: empty, 'l': empty, occupied: occupied}

func countCells(line []byte) (n int) {
	for _, c := range line {
		if cellOf[c] != 0 {
			n++
		}
	}
	return n
}

// rowLike reports whether a line is a row, perhaps a damaged one.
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
	var previous text.Line
	for line := range text.Lines(data) {
		switch {
		case b.first.Number == 0 && rowLike(line.Text):
			b.first, b.last = line, line
			if damagedRow(previous, line) {
				b.first = previous
			}
		case rowLike(line.Text), b.last.Number > 0 && b.last.Number == line.Number-1 && damagedRow(line, b.last):
			b.last = line
		}
		previous = line
	}
	if b.first.Number == 0 {
		return b
	}
	for line := range text.Lines(data[:b.first.Start]) {
		b.above.Add(line)
	}
	for line := range text.LinesFrom(data, text.Line{Start: b.last.End(), Number: b.last.Number}) {
		b.below.Add(line)
	}
	return b
}

// damagedRow reports whether a line that touches a row is too like one to be
// passed over as a title, although most of it is not cells: it is as wide as
// the row and partly cells, or has a whole row run into other text.
func damagedRow(line, row text.Line) bool {
	width := len(row.Text)
	if utf8.RuneCount(line.Text) == width {
		return width == 1 || countCells(line.Text)*3 >= width
	}
	const tellingRun = 4
	run := 0
	for _, c := range line.Text {
		if run++; cellOf[c] == 0 {
			run = 0
		}
		if run >= max(width, tellingRun) {
			return true
		}
	}
	return false
}

// tidy returns the block's rows as load wants them, or the first fault.
func (b block) tidy(ctx context.Context, data []byte) ([]byte, error) {
	lines := data[b.first.Start:b.last.End()]
	width := usualWidth(lines)
	tidy := make([]byte, 0, len(lines)+1)
	var firstBlank text.Line
	touching, previous := false, -1
	for line := range text.LinesFrom(data[:b.last.End()], b.first) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if line.Blank() {
			if firstBlank.Number == 0 {
				firstBlank = line
			}
			continue
		}
		row := tidy[len(tidy):][:len(line.Text)]
		for x, c := range line.Text {
			row[x] = cellOf[c]
		}
		if x := bytes.IndexByte(row, 0); x >= 0 {
			return nil, b.stray(line, x)
		}
		tidy = append(tidy[:len(tidy)+len(row)], '\n')

		// Blank lines are double spacing only if they part every two rows.
		touching, previous = touching || line.Number == previous+1, line.Number
		switch got := len(line.Text); {
		case touching && firstBlank.Number != 0:
			return nil, firstBlank.Errorf(0, "a blank line splits the grid; a file holds one grid")
		case got < width && line.Number == b.last.Number:
			return nil, line.Errorf(got, "the last row has %d cells, not %d; the file may have been cut off", got, width)
		case got != width:
			return nil, line.Errorf(min(got, width), "this row has %d cells, not %d", got, width)
		}
	}
	return tidy[:len(tidy)-1], nil
}

func (b block) stray(line text.Line, x int) error {
	fault := fmt.Errorf("%s is not '.', 'L' or '#'", text.Found(line.Text[x:]))
	if line.Number == b.first.Number && text.LooksLikeCode(line.Text) {
		return line.Errorf(x, "%w: %w", text.ErrQuoted, fault)
	}
	return line.Errorf(x, "%w", fault)
}

// usualWidth is the width on which the first three rows agree most, so that a
// short first row is blamed and not the one after it.
func usualWidth(lines []byte) int {
	var widths []int
	for line := range text.Lines(lines) {
		if !line.Blank() {
			widths = append(widths, len(line.Text))
		}
		if len(widths) == 3 {
			if widths[1] == widths[2] {
				return widths[1]
			}
			break
		}
	}
	return widths[0]
}
