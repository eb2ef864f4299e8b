package format

import (
	"bytes"
	"cmp"
	"image"
	"strconv"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
)

// A trailer is the other text below a pattern. That text is a fault if more of the pattern follows.
type trailer struct {
	margin text.Margin
	first  error
}

func (t *trailer) add(p *Pattern, line text.Line, fault error) error {
	if headerLike().Match(line.Text) {
		return line.Errorf(0, "this looks like a header, which this format does not have")
	}
	if t.first == nil {
		t.first = fault
	}
	p.IgnoredLines++
	t.margin.Add(line)
	return t.margin.Err()
}

// readRow reads a line of '.', 'O' and '*' whose first cell is at the given place.
func (p *Pattern) readRow(line text.Line, at image.Point) error {
	for x, c := range line.Text {
		if c != '.' && c != 'O' && c != 'o' && c != '*' {
			return line.Errorf(x, "%s is not '.', 'O' or '*'", text.Found(line.Text[x:]))
		}
	}
	for x, c := range line.Text {
		if c == '.' {
			continue
		}
		if err := p.addRun(at.X+x, at.Y, 1); err != nil {
			return line.Errorf(x, "%w", err)
		}
	}
	return nil
}

// A rowReader reads the rows of the two plain formats.
type rowReader struct {
	pattern *Pattern
	at      image.Point
	indent  int // of the first row; -1 before it
	below   trailer
}

func (r *rowReader) finish() error {
	if r.indent < 0 {
		return cmp.Or(r.below.first, errNoBody)
	}
	return nil
}

func (r *rowReader) row(line text.Line) error {
	fault := r.pattern.readRow(line, r.at)
	switch {
	case fault != nil && isOtherText(line):
		return r.below.add(r.pattern, line, fault)
	case r.below.first != nil && r.indent >= 0:
		return r.below.first
	case fault == nil && r.indent >= 0 && line.Indent != r.indent:
		return line.Errorf(0, "this row is indented differently from the first; write '.' for a dead cell")
	}
	r.at.Y++
	r.indent = line.Indent
	r.below = trailer{} // text before the first row was a title
	return fault
}

func readCells(p *Pattern, data []byte, first text.Line) error {
	r := rowReader{pattern: p, indent: -1}
	for line := range text.LinesFrom(data, first) {
		switch {
		case line.Blank() && r.indent >= 0:
			r.at.Y++ // inside the pattern, an empty line is a row of dead cells
		case !line.Blank() && line.Text[0] != '!' && !bytes.HasPrefix(line.Text, []byte("#C")):
			if err := r.row(line); err != nil {
				return err
			}
		}
	}
	return r.finish()
}

// readCountedRows reads David Bell's format, whose rows are like "23.O15.3O".
func readCountedRows(p *Pattern, data []byte, first text.Line) error {
	r := rleReader{pattern: p, claimsChecked: true}
	var claimed int64
	for line := range text.LinesFrom(data, first) {
		claimed += claimedCells(bytes.ReplaceAll(line.Text, []byte{'O'}, []byte{'o'}))
		if claimed > p.MaxCells {
			return line.Errorf(0, "%w", p.tooLarge())
		}
	}
	for line := range text.LinesFrom(data, first) {
		if !line.Blank() && line.Text[0] == '!' {
			continue
		}
		if !line.Blank() && !countedRow().Match(line.Text) {
			return line.Errorf(0, "expected a row of '.' and 'O', each perhaps with a count")
		}
		line.Text = append(bytes.ReplaceAll(line.Text, []byte{'O'}, []byte{'o'}), '$')
		if err := r.runs(line); err != nil {
			return err
		}
	}
	return nil
}

func readLife105(p *Pattern, data []byte, first text.Line) (err error) {
	r := rowReader{pattern: p, indent: -1}
	p.golly = &placement{centred: true}
	for line := range text.Lines(data) {
		position, isBlock := text.CutPrefixFold(line.Text, "#P")
		switch {
		case isBlock && len(text.TrimLeft(position)) == 0: // as in Golly, the rows go on
		case isBlock:
			p.Placed = true
			r.at, err = readPoint(line, position)
		case isComment(line) && r.indent >= 0 && len(bytes.Trim(line.Text, "#.*")) == 0 && bytes.ContainsAny(line.Text, ".*"):
			err = r.row(line) // a row with '#' for its cells is no comment
		case isComment(line):
			err = p.readDirective(line)
		case line.Blank() || line.Number < first.Number:
		default:
			err = r.rowOrCell(line)
		}
		if err != nil {
			return err
		}
	}
	return r.finish()
}

// rowOrCell also takes a line of Life 1.06: Golly does not tell the two versions apart.
func (r *rowReader) rowOrCell(line text.Line) error {
	if c := line.Text[0]; c == '-' || '0' <= c && c <= '9' {
		if cell, err := readPoint(line, line.Text); err == nil {
			r.indent = max(r.indent, line.Indent)
			return r.pattern.addRun(cell.X, cell.Y, 1)
		}
	}
	return r.row(line)
}

// readDirective takes the rule from a "#R" line, or Conway's from a bare "#N".
func (p *Pattern) readDirective(line text.Line) error {
	if notation, ok := text.CutPrefixFold(line.Text, "#R"); ok {
		return p.setRule(line, notation)
	}
	if string(line.Text) == "#N" {
		p.Universe = DefaultUniverse
	}
	return nil
}

func readLife106(p *Pattern, data []byte, first text.Line) error {
	p.Placed = true
	var below trailer
	for line := range text.LinesFrom(data, first) {
		if line.Blank() || isComment(line) {
			if err := p.readDirective(line); err != nil {
				return err
			}
			continue
		}
		cell, err := readPoint(line, line.Text)
		switch {
		case err != nil && isOtherText(line):
			err = below.add(p, line, err)
		case below.first != nil:
			err = below.first
		case err == nil:
			if err = p.addRun(cell.X, cell.Y, 1); err != nil {
				err = line.Errorf(0, "%w", err)
			}
		}
		if err != nil {
			return err
		}
	}
	if len(p.Tiles) == 0 {
		return cmp.Or(below.first, errNoBody)
	}
	return nil
}

// readPoint reads the two numbers that end a line.
func readPoint(line text.Line, numbers []byte) (image.Point, error) {
	if fields := bytes.Fields(text.Spaced(numbers)); len(fields) == 2 {
		x, errX := strconv.Atoi(string(fields[0]))
		y, errY := strconv.Atoi(string(fields[1]))
		if errX == nil && errY == nil && max(x, y) <= grid.MaxCoordinate && min(x, y) >= -grid.MaxCoordinate {
			return image.Pt(x, y), nil
		}
	}
	return image.Point{}, line.Errorf(len(line.Text)-len(text.TrimLeft(numbers)), "expected two whole numbers, x and y, within the limit of %d", grid.MaxCoordinate)
}
