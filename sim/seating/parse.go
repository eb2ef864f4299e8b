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
		lines++
		if lines > 3*text.MaxMargin {
			break
		}
	}
	return false
}

// Resembles reports whether data that [Parse] refused is a damaged grid rather
// than something else: but for one row, 95 % of it are cells, and a fifth empty seats.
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
	var all, worst tally
	lines := 0
	for line := range text.Lines(data[:min(len(data), sample)]) {
		t := tallyOf(line.Text)
		all = tally{all.chars + t.chars, all.cells + t.cells, all.seats + t.seats}
		if t.chars-t.cells > worst.chars-worst.cells {
			worst = t
		}
		lines += min(t.chars, 1)
	}
	// In a small grid, one spoilt row is more than 5 %.
	others := tally{all.chars - worst.chars, all.cells - worst.cells, all.seats - worst.seats}
	return all.likeGrid() || lines > 3 && worst.chars*(lines-1) <= 2*others.chars && others.likeGrid()
}

type tally struct{ chars, cells, seats int }

func tallyOf(line []byte) tally {
	return tally{utf8.RuneCount(line), countCells(line), bytes.Count(line, []byte{empty}) + bytes.Count(line, []byte{'l'})}
}

func (t tally) likeGrid() bool { return t.cells*100 >= t.chars*95 && t.seats*5 >= t.chars }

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
		touching = touching || line.Number == previous+1
		previous = line.Number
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
	// A typo strikes one row. Code quotes or ends every one.
	const punctuation = "\"'`,;\\"
	everyRow := b.last.Number > b.first.Number && bytes.ContainsAny(line.Text, punctuation) && bytes.ContainsAny(b.last.Text, punctuation)
	if line.Number == b.first.Number && (everyRow || text.LooksLikeCode(line.Text)) {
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
