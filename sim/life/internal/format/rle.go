package format

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

var (
	rleHeader     = text.Pattern(`(?i)^x\s*=\s*(-?\d+)\s*,?\s*y\s*=\s*(-?\d+)(?:\s*,\s*[a-z]\s*=\s*-?\d+)*\s*,?\s*(?:rule\s*[=\s](.*))?$`)
	rleBodyStart  = text.Pattern(`^[\d\sa-yA-X.$]*(!|$)`)
	rlePosition   = text.Pattern(`(?i)\bPos\s*=\s*(-?\d{1,11})\s*,\s*(-?\d{1,11})\b`)
	rleGeneration = text.Pattern(`(?i)\bGen\s*=\s*(\d+)\b`)
)

func startsLikeRLEHeader(line text.Line) bool {
	rest, ok := text.CutPrefixFold(line.Text, "x")
	return ok && bytes.HasPrefix(text.TrimLeft(rest), []byte{'='})
}

// isRLEHeader wants a rule or a body too: programs and other puzzles have lines like "x=3, y=4".
func isRLEHeader(data []byte, line text.Line) bool {
	if !startsLikeRLEHeader(line) {
		return false
	}
	found := rleHeader().FindSubmatch(text.Spaced(line.Text))
	if found == nil || found[3] != nil {
		return found != nil && !text.LooksLikeCode(line.Text)
	}
	for next := range text.Lines(data[line.End():]) {
		if !next.Blank() && next.Text[0] != '#' {
			_, wrapped := text.CutPrefixFold(next.Text, "rule")
			return wrapped || rleBodyStart().Match(text.Spaced(next.Text[:min(len(next.Text), 80)])) && bytes.ContainsAny(data[line.End():], "$!")
		}
	}
	return false
}

// An rleReader follows the body's runs. Cells are gathered a word at a time.
type rleReader struct {
	pattern   *Pattern
	left, top int
	x, y      int
	count     int    // the digits read so far
	word      uint64 // of the tile that holds x

	size       image.Point // that the header gives
	hasHeader  bool
	commented  bool // there has been a comment that is not #CXRLE
	placedLate bool // the position came after such a comment, or after the header

	source        []byte
	claimsChecked bool
	headerEnds    bool // with cells, as if its line break were lost
}

func readRLE(p *Pattern, data []byte, first text.Line) error {
	r := rleReader{pattern: p, source: data[first.Start:]}
	if err := r.read(data, first); err != nil {
		return err
	}
	if p.Universe.Edge != rule.Open {
		r.placeLikeGolly()
	}
	return nil
}

// placeLikeGolly centres the size that the header gives if that fits, and otherwise
// starts in the corner. A position counts only above all other comments.
func (r *rleReader) placeLikeGolly() {
	start := image.Pt(r.left, r.top)
	board := r.pattern.Universe.Size
	fits := r.size.X > 0 && r.size.Y > 0 && r.size.X <= board.X && r.size.Y <= board.Y
	switch {
	case r.pattern.Placed && !r.placedLate:
		r.pattern.golly = &placement{centred: true}
	case !r.hasHeader:
		r.pattern.golly = &placement{shift: start.Mul(-1), centred: true}
	case fits:
		r.pattern.golly = &placement{shift: start.Add(r.size.Div(2)).Mul(-1), centred: true}
	default:
		r.pattern.golly = &placement{shift: start.Mul(-1)}
	}
	if dropped := r.pattern.clip(start.Add(board)); dropped > 0 {
		r.pattern.Warnings = append(r.pattern.Warnings, fmt.Sprintf("The pattern is larger than its board: %d cells were left out, as in Golly.", dropped))
	}
}

func (r *rleReader) read(data []byte, first text.Line) error {
	var body text.Line // the body's last line so far
	for line := range text.Lines(data) {
		var err error
		switch {
		case line.Blank():
		case line.Text[0] == '#' && body.Number == 0:
			err = r.comment(line)
		case line.Text[0] == '#':
		case body.Number == 0 && (startsLikeRLEHeader(line) || headerLike().Match(line.Text)):
			err = r.header(line)
		case line.Number < first.Number:
		case text.IsFence(line.Text):
			r.pattern.IgnoredLines++
			return r.finishUnterminated(body)
		default:
			body = line
			err = r.runs(line)
		}
		if errors.Is(err, errEndOfPattern) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return r.finishUnterminated(body)
}

func (r *rleReader) comment(line text.Line) error {
	_, extended := text.CutPrefixFold(line.Text, "#CXRLE")
	r.commented = r.commented || !extended
	if notation, ok := bytes.CutPrefix(line.Text, []byte("#r")); ok {
		return r.pattern.setRule(line, bytes.TrimLeft(bytes.TrimPrefix(notation, []byte("ule")), " ="))
	}
	if !extended {
		return nil
	}
	spaced := text.Spaced(line.Text)
	if found := rlePosition().FindSubmatch(spaced); found != nil {
		r.left, r.top = atoi(found[1]), atoi(found[2])
		r.x, r.y = r.left, r.top
		r.pattern.Placed, r.placedLate = true, r.commented || r.hasHeader
	} else if at := bytes.Index(line.Text, []byte("Pos")); at >= 0 {
		return line.Errorf(at, "expected Pos=x,y, each within the limit of 11 digits")
	}
	if found := rleGeneration().FindSubmatch(spaced); found != nil {
		return r.pattern.setGeneration(line, found[1])
	}
	return nil
}

var cellsInHeader = text.Pattern(`\s[\dbo$]+!`)

func (r *rleReader) header(line text.Line) error {
	if rest, wrapped := text.CutPrefixFold(line.Text, "rule"); wrapped {
		return r.pattern.setRule(line, bytes.TrimLeft(rest, " ="))
	}
	found := rleHeader().FindSubmatch(text.Spaced(line.Text))
	if found == nil {
		return line.Errorf(0, `expected a header such as "x = 3, y = 3, rule = B3/S23"`)
	}
	r.hasHeader, r.headerEnds = true, cellsInHeader().Match(line.Text)
	r.size = image.Pt(min(max(atoi(found[1]), 0), grid.MaxCoordinate), min(max(atoi(found[2]), 0), grid.MaxCoordinate))
	r.pattern.frame = image.Rectangle{Max: r.size}.Add(image.Pt(r.x, r.y))
	if found[3] == nil {
		return nil
	}
	return r.pattern.setRule(line, bytes.TrimLeft(found[3], " ="))
}

// finishUnterminated ends a body that has no '!'.
func (r *rleReader) finishUnterminated(body text.Line) error {
	switch rows := r.y - r.pattern.frame.Min.Y + 1; {
	case body.Number == 0 && r.headerEnds:
		return errors.New("the cells stand in the header's line; start a new line before them")
	case body.Number == 0:
		return errNoBody
	case r.count > 0:
		return body.Errorf(len(body.Text), "the pattern ends in a count; the file may have been cut off")
	case rows < r.size.Y:
		r.pattern.Warnings = append(r.pattern.Warnings, fmt.Sprintf("The pattern has no '!' and only %d of %d rows: the file may have been cut off.", rows, r.size.Y))
	}
	return r.flush()
}

func (r *rleReader) flush() error {
	word := r.word
	r.word = 0
	return r.pattern.addWord(r.x, r.y, word)
}

var errEndOfPattern = errors.New("end of pattern")

func (r *rleReader) runs(line text.Line) error {
	for rest := r.quickRuns(line.Text); len(rest) > 0; rest = r.quickRuns(rest) {
		if trimmed := text.TrimLeft(rest); len(trimmed) < len(rest) {
			rest = trimmed
			continue
		}
		if err := r.item(rest); errors.Is(err, errEndOfPattern) {
			return err
		} else if err != nil {
			return line.Errorf(len(line.Text)-len(rest), "%w", err)
		}
		rest = rest[1:]
	}
	return nil
}

// item takes the first character of rest, whatever it is.
func (r *rleReader) item(rest []byte) error {
	c, n := rest[0], max(r.count, 1)
	if '0' <= c && c <= '9' {
		r.count = r.count*10 + int(c-'0')
		if r.count > grid.MaxCoordinate {
			return r.pattern.tooLarge()
		}
		return nil
	}
	if err := r.flush(); err != nil {
		return err
	}
	r.count = 0
	if r.pattern.history && 'B' <= c && c <= 'E' {
		c = "bo"[(c-'B')%2] // odd states are alive
	}
	switch higher := len(rest) > 1 && 'A' <= rest[1] && rest[1] <= 'X'; {
	case c == '!':
		return errEndOfPattern
	case c == '$':
		r.x, r.y = r.left, min(r.y+n, 2*grid.MaxCoordinate)
	case c == 'b' || c == '.':
		r.x = min(r.x+n, 2*grid.MaxCoordinate)
	case r.pattern.history && c == 'F':
		return errors.New("state 6 of LifeHistory is not supported: it changes the rule")
	case 'B' <= c && c <= 'X', 'p' <= c && c <= 'y' && higher:
		return fmt.Errorf("%s is a state above 1, and only two states are supported (dead is 'b', alive 'o')", text.Found(rest))
	case c == 'o' || c == 'A' || 'p' <= c && c <= 'y': // old files mark some live cells with other letters
		if n >= longRun && !r.claimsChecked {
			r.claimsChecked = true
			if claimedCells(r.source) > r.pattern.MaxCells {
				return r.pattern.tooLarge()
			}
		}
		r.x += n
		return r.pattern.addRun(r.x-n, r.y, n)
	default:
		return fmt.Errorf("%s is not a count, 'b', 'o', '$' or '!'", text.Found(rest))
	}
	return nil
}

// longRun is the length from which a few bytes of text can claim much memory.
const longRun = 1000

// claimedCells adds up the live runs of a text, so that a pattern that is far too large takes no memory.
func claimedCells(data []byte) (cells int64) {
	for line := range text.Lines(data) {
		if line.Blank() || line.Text[0] == '#' {
			continue
		}
		var count int64
		for _, c := range line.Text {
			switch {
			case c == '!':
				return cells
			case '0' <= c && c <= '9':
				count = min(count*10+int64(c-'0'), grid.MaxCoordinate)
				continue
			case c == 'o' || c == 'A':
				cells = min(cells+count, math.MaxInt64/2)
			}
			count = 0
		}
	}
	return cells
}

// quickItems describes digits, 'b' and 'o' by masks, since which comes next in a soup is unpredictable.
var quickItems = func() (table [256]struct{ known, digit, run, alive int8 }) {
	for digit := range int8(10) {
		table['0'+digit].known, table['0'+digit].digit = 1, digit
	}
	table['b'].known, table['b'].run = 1, -1
	table['o'] = table['b']
	table['o'].alive = -1
	return table
}()

// quickRuns takes, without branching on them, the items that stay within the present word.
func (r *rleReader) quickRuns(items []byte) (rest []byte) {
	column, count, word := r.x&(grid.Side-1), r.count, r.word
	start, i := column, 0
	for ; i < len(items); i++ {
		item := &quickItems[items[i]]
		run := (count - (count-1)>>63) & int(item.run) // no count means 1
		next := (count*10 + int(item.digit)) &^ int(item.run)
		if item.known == 0 || (column+run)|next >= grid.Side {
			break
		}
		word |= (1<<(run&63) - 1) << (column & 63) & uint64(item.alive)
		column, count = column+run, next
	}
	r.x, r.count, r.word = r.x+column-start, count, word
	return items[i:]
}
