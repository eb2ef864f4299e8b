package life

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"strconv"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/sim"
)

// A macrocell file lists squares, each made of earlier ones by their numbers from 1. The smallest have 8×8 cells.
// The origin is the cell north-east of the middle, so a file lies one row lower than a tree.
const cellLevel = 3

// A macrocell is one line of such a file.
type macrocell struct {
	level int
	cells uint64 // at cellLevel: row y in byte y
	id    id     // above it
}

// mostUnpacked is how many tiles a macrocell pattern may have and still be kept like any other.
const mostUnpacked = 1 << 12

func readMacrocell(p *Pattern, data []byte, first text.Line) error {
	var granted int64
	var refusal error
	s := newStore(func(bytes int64) bool {
		if p.reserve != nil && bytes > granted {
			refusal = p.reserve(bytes - granted)
			granted = bytes
		}
		return refusal == nil
	})
	squares := []macrocell{{}}
	for line := range text.LinesFrom(data, first) {
		var err error
		switch {
		case line.Blank() || line.Number == first.Number:
		case line.Text[0] == '#':
			err = p.readMacrocellComment(line)
		case text.IsFence(line.Text):
			p.IgnoredLines++
		default:
			var square macrocell
			square, err = readSquare(s, line, squares)
			squares = append(squares, square)
		}
		if err := cmp.Or(err, refusal, p.stopped()); err != nil {
			return err
		}
	}
	t, err := rootOf(s, squares[len(squares)-1]).trimmed().shifted(1)
	switch {
	case err != nil:
		return err
	case s.full:
		return cmp.Or(refusal, ErrNoMemory)
	case t.level > maxLevel-2:
		return fmt.Errorf("the pattern is %w of 2^%d cells a side", errTooMany, maxLevel-2)
	}
	return p.take(t)
}

// take keeps a small or bounded pattern as tiles.
func (p *Pattern) take(t tree) error {
	o, err := t.outline()
	if err != nil {
		return err
	}
	p.placed = true
	inReach := max(o.bounds.Max.X, o.bounds.Max.Y, -o.bounds.Min.X, -o.bounds.Min.Y) < maxCoordinate
	if p.Edge == Open && (t.tileCount() > min(mostUnpacked, p.maxCells/tileCells) || !inReach) {
		p.tree, p.bounds = &t, o.bounds
		return nil
	}
	if t.tileCount() > p.maxCells/tileCells+1 {
		return p.tooLarge()
	}
	for at, word := range liveRows(t.tiles()) {
		if err := p.addWord(at.X, at.Y, word); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pattern) readMacrocellComment(line text.Line) error {
	if notation, ok := bytes.CutPrefix(line.Text, []byte("#R")); ok {
		return p.setRule(line, notation)
	}
	if number, ok := bytes.CutPrefix(line.Text, []byte("#G")); ok {
		p.Generation = int64(max(atoi(text.Trim(number)), 0))
	}
	if bytes.HasPrefix(line.Text, []byte("#FRAME")) {
		return line.Errorf(0, "a timeline of several frames is not supported")
	}
	return nil
}

func readSquare(s *store, line text.Line, earlier []macrocell) (macrocell, error) {
	if c := line.Text[0]; c < '0' || c > '9' {
		return readCellSquare(line)
	}
	var numbers [5]int
	count := 0
	for field := range bytes.FieldsSeq(text.Spaced(line.Text)) {
		n, err := strconv.Atoi(string(field))
		if err != nil || n < 0 || count == len(numbers) {
			count = -1
			break
		}
		numbers[count] = n
		count++
	}
	const highest = 1 << 10
	level := numbers[0]
	switch {
	case count != len(numbers) || level > highest:
		return macrocell{}, line.Errorf(0, "expected a level and the numbers of four squares; the file may have been cut off")
	case level <= cellLevel:
		return macrocell{}, line.Errorf(0, "a macrocell file of more than two states is not supported")
	}
	var q [4]macrocell
	for k, n := range numbers[1:] {
		if n >= len(earlier) || n > 0 && earlier[n].level != level-1 {
			return macrocell{}, line.Errorf(0, "square %d is not an earlier one of level %d", n, level-1)
		}
		q[k] = earlier[n]
	}
	if level > leafLevel {
		return macrocell{level: level, id: s.join(q[0].id, q[1].id, q[2].id, q[3].id)}, nil
	}
	var l leaf
	for y := range leafSide {
		west, east := q[y/8*2].cells>>(y%8*8), q[y/8*2+1].cells>>(y%8*8)
		l.addRow(y, west&0xFF|east<<8)
	}
	return macrocell{level: level, id: s.addLeaf(&l)}, nil
}

func readCellSquare(line text.Line) (macrocell, error) {
	square := macrocell{level: cellLevel}
	x, y := 0, 0
	for i, c := range line.Text {
		switch {
		case c != '.' && c != '*' && c != '$':
			return square, line.Errorf(i, "%s is not '.', '*' or '$'", text.Found(line.Text[i:]))
		case c == '$':
			x, y = 0, y+1
			continue
		case x > 7 || y > 7:
			return square, line.Errorf(i, "this cell lies outside its square of 8×8")
		case c == '*':
			square.cells |= 1 << (8*y + x)
		}
		x++
	}
	return square, nil
}

// rootOf puts the middle of the last square at the origin.
func rootOf(s *store, last macrocell) tree {
	if last.level > leafLevel {
		return tree{s, last.id, last.level}
	}
	side := 1 << max(last.level, 1)
	var quarters [4]leaf
	for y := range side {
		row := last.cells >> (y % 8 * 8) & 0xFF
		if last.level == leafLevel {
			row = s.leaf(last.id).row(y)
		}
		row <<= leafSide - side/2
		at := y + leafSide - side/2
		quarters[at/leafSide*2].addRow(at%leafSide, row)
		quarters[at/leafSide*2+1].addRow(at%leafSide, row>>leafSide)
	}
	return tree{s, s.join(s.addLeaf(&quarters[0]), s.addLeaf(&quarters[1]), s.addLeaf(&quarters[2]), s.addLeaf(&quarters[3])), leafLevel + 1}
}

func writeMacrocell(w io.Writer, h heading, t tree) error {
	if h.bounded {
		return errors.New("a bounded board is saved as .rle")
	}
	t, err := t.shifted(-1)
	if t.full {
		err = ErrNoMemory
	}
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	fmt.Fprintf(out, "[M2] (puzzlebatch)\n#R %s\n#G %d\n", h.rule, h.generation)
	lines := 0
	join := func(level int, q [4]int) int {
		fmt.Fprintln(out, level, q[0], q[1], q[2], q[3])
		lines++
		return lines
	}
	smallest, leaves := map[uint64]int{0: 0}, map[id]int{}
	fold(t, leafLevel, func(i id) int {
		if leaves[i] != 0 {
			return leaves[i]
		}
		var q [4]int
		for k := range q {
			var cells uint64
			for y := range 8 {
				cells |= t.leaf(i).row(k/2*8+y) >> (k % 2 * 8) & 0xFF << (8 * y)
			}
			if _, written := smallest[cells]; !written {
				writeCellSquare(out, cells)
				lines++
				smallest[cells] = lines
			}
			q[k] = smallest[cells]
		}
		leaves[i] = join(leafLevel, q)
		return leaves[i]
	}, join)
	return out.Flush()
}

func writeCellSquare(out *bufio.Writer, cells uint64) {
	for ; cells != 0; cells >>= 8 {
		for x := range bits.Len8(uint8(cells)) {
			_ = out.WriteByte(".*"[cells>>x&1])
		}
		_ = out.WriteByte('$')
	}
	_ = out.WriteByte('\n')
}

// checkUnpackable refuses a tree that tiles cannot hold.
func (p *Pattern) checkUnpackable(maxCells int64) error {
	if b := p.bounds; p.tree.tileCount() > maxCells/tileCells || max(b.Max.X, b.Max.Y, -b.Min.X, -b.Min.Y) >= maxCoordinate {
		return fmt.Errorf("as tiles, the pattern is %w of %d cells", sim.ErrTooLarge, maxCells)
	}
	return nil
}
