package answers

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// darkCells are the characters that draw no cell. Any one other character draws the lit ones.
const darkCells = " .·_-0░⬛⚫\u00a0\u3000\ufe0f"

// fewestRows make a picture. With fewer, lines such as "1" or "X" are more likely answers.
const fewestRows = 4

// A bitmap is rows of '#' and '.', all of one length.
type bitmap []string

// litCell is the character that draws the lit cells of a row, or 0 if all are dark.
func litCell(row string) (lit rune, isRow bool) {
	for _, cell := range row {
		switch {
		case cell == lit || strings.ContainsRune(darkCells, cell):
		case lit != 0:
			return 0, false
		default:
			lit = cell
		}
	}
	return lit, true
}

// countRows is how many lines at the start are drawn with one character. A blank line between two pictures parts them.
func countRows(texts []string, lit rune) (rows int) {
	tall := smallFont.height()
	for ; rows < len(texts); rows++ {
		own, isRow := litCell(texts[rows])
		if !isRow || own != 0 && own != lit {
			break
		}
		if texts[rows] == "" && rows >= tall-1 && countRows(texts[rows+1:min(rows+1+tall, len(texts))], lit) == tall {
			break
		}
	}
	return rows
}

// withPictures makes one line of each picture, and leaves out blank lines.
func (r Reader) withPictures(texts []string) (lines []line) {
	add := func(text string) {
		if strings.TrimSpace(text) != "" {
			lines = append(lines, line{text: text[len(printersTag().FindString(text)):]})
		}
	}
	for len(texts) > 0 {
		caption, rows, lit := cutRows(texts)
		taken := max(len(rows), 1)
		if rows != nil && !r.Numbers && isPicture(rows, lit) {
			add(caption)
			lines = append(lines, line{picture: bitmapOf(rows).finding()})
		} else {
			for _, text := range texts[:taken] {
				add(text)
			}
		}
		texts = texts[taken:]
	}
	return lines
}

// cutRows returns the rows of cells that start in the first line, if any do, and the text before them.
func cutRows(texts []string) (caption string, rows []string, lit rune) {
	first := texts[0]
	if _, isRow := litCell(first); !isRow {
		colon := strings.LastIndexByte(first, ':')
		caption, first = first[:colon+1], strings.TrimPrefix(first[colon+1:], " ")
	}
	lit, isRow := litCell(first)
	if !isRow || lit == 0 || caption != "" && isWordy(lit) {
		return "", nil, 0
	}
	rows = append([]string{first}, texts[1:1+countRows(texts[1:], lit)]...)
	// The rows may line up with the first, after its caption.
	indent := strings.Repeat(" ", utf8.RuneCountInString(caption)+1)
	if caption != "" && !slices.ContainsFunc(rows[1:], func(row string) bool { return row != "" && !strings.HasPrefix(row, indent) }) {
		rows[0] = indent + first
	}
	return caption, rows, lit
}

// isPicture also takes a whole screen that is printed in one line.
func isPicture(rows []string, lit rune) bool {
	const narrowest, oneLineScreen = 3, 100
	var drawn, width int
	for _, row := range rows {
		if strings.ContainsRune(row, lit) {
			drawn++
			width = max(width, utf8.RuneCountInString(row))
		}
	}
	isRule := strings.Trim(rows[0], string(lit)) == ""
	return drawn >= fewestRows && width >= narrowest || drawn == 1 && width >= oneLineScreen && !isRule && !isWordy(lit)
}

// bitmapOf takes rows that have a lit cell.
func bitmapOf(rows []string) bitmap {
	var b bitmap
	for _, row := range rows {
		b = append(b, strings.Map(func(cell rune) rune {
			switch {
			case cell == '\ufe0f': // it only makes the character before it an emoji
				return -1
			case strings.ContainsRune(darkCells, cell):
				return '.'
			}
			return '#'
		}, row))
	}
	return b
}

// trimmed has no dark margin.
func (b bitmap) trimmed() (inner bitmap) {
	top, bottom, left, right := len(b), 0, math.MaxInt, 0
	for y, row := range b {
		if first := strings.IndexByte(row, '#'); first >= 0 {
			top, bottom = min(top, y), y+1
			left, right = min(left, first), max(right, strings.LastIndexByte(row, '#')+1)
		}
	}
	for _, row := range b[top:bottom] {
		inner = append(inner, (row + strings.Repeat(".", max(right-len(row), 0)))[left:right])
	}
	return inner
}

// narrowed undoes cells that are drawn two characters wide, or with a space after each.
func (b bitmap) narrowed() bitmap {
	doubled, spaced := len(b[0])%2 == 0, true
	halves := make(bitmap, len(b))
	for y, row := range b {
		var half []byte
		for pair := range slices.Chunk([]byte(row), 2) {
			half = append(half, pair[0])
			doubled = doubled && pair[0] == pair[1]
			spaced = spaced && (len(pair) == 1 || pair[1] == '.')
		}
		halves[y] = string(half)
	}
	if doubled || spaced {
		return halves
	}
	return b
}

// wrapped cuts a screen that is printed in one line into the rows of the small font.
func (b bitmap) wrapped() (screen bitmap) {
	if width := len(b[0]) / smallFont.height(); slices.Max(b[1:]) == "" && len(b[0])%smallFont.height() == 0 {
		for row := range slices.Chunk([]byte(b[0]), width) {
			screen = append(screen, string(row))
		}
		return screen
	}
	return b
}

// finding is bare for what may be a line of letters, even damaged ones.
func (b bitmap) finding() *finding {
	b = append(b, "").wrapped().trimmed().narrowed()
	if letters := cmp.Or(smallFont.read(b), largeFont.read(b)); letters != "" {
		return &finding{answers: []string{letters}, strength: bare, isPicture: true}
	}
	f := &finding{answers: []string{strings.Join(b, "\n")}, strength: inSentence, isPicture: true}
	if len(b) > largeFont.height() {
		f.strength = asMap
	} else if len(b) >= smallFont.height() && len(b[0]) >= 2*len(b) {
		f.strength = bare
	}
	return f
}
