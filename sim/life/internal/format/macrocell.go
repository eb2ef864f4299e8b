package format

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strconv"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/hashlife"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// A macrocell file lists squares, each made of earlier ones by their numbers from 1. The smallest have 8×8 cells.
// The origin is the cell north-east of the middle, so a file lies one row lower than a tree.
const cellLevel = 3

// A macrocell is one line of a macrocell file.
type macrocell struct {
	level int
	cells uint64      // at cellLevel: row y in byte y
	id    hashlife.ID // above cellLevel
	used  bool        // a later square is made of it
}

// maxUnpacked is how many tiles a macrocell pattern may have and still be kept like any other.
const maxUnpacked = 1 << 12

func readMacrocell(p *Pattern, data []byte, first text.Line) error {
	var granted int64
	var refusal error
	s := hashlife.NewStore(func(bytes int64) bool {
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
	// A whole file ends with the square that holds all others.
	if len(squares) > 1 && slices.ContainsFunc(squares[1:len(squares)-1], func(square macrocell) bool { return !square.used }) {
		p.Warnings = append(p.Warnings, "Some squares are no part of the last one, and were left out: the file may have been cut off.")
	}
	t, err := rootOf(s, squares[len(squares)-1]).Trimmed().Shifted(1)
	switch {
	case err != nil:
		return err
	case s.Full():
		return cmp.Or(refusal, hashlife.ErrNoMemory)
	case t.Level > hashlife.MaxLevel-2:
		return fmt.Errorf("the pattern is %w of 2^%d cells a side", hashlife.ErrTooMany, hashlife.MaxLevel-2)
	}
	return p.setTree(t)
}

// setTree keeps a small or bounded pattern as tiles.
func (p *Pattern) setTree(t hashlife.Tree) error {
	o, err := t.Outline()
	if err != nil {
		return err
	}
	p.Placed = true
	if p.Universe.Edge == rule.Open && (t.TileCount() > min(maxUnpacked, p.MaxCells/grid.Area) || !grid.InRange(o.Bounds)) {
		p.Tree, p.Bounds = &t, o.Bounds
		return nil
	}
	if t.TileCount() > p.MaxCells/grid.Area+1 {
		return p.tooLarge()
	}
	for at, word := range grid.LiveRows(t.Blocks()) {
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
		return p.setGeneration(line, text.Trim(number))
	}
	if bytes.HasPrefix(line.Text, []byte("#FRAME")) {
		return line.Errorf(0, "a timeline of several frames is not supported")
	}
	return nil
}

func readSquare(s *hashlife.Store, line text.Line, earlier []macrocell) (macrocell, error) {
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
		earlier[n].used = true
		q[k] = earlier[n]
	}
	if level > hashlife.LeafLevel {
		return macrocell{level: level, id: s.Join(q[0].id, q[1].id, q[2].id, q[3].id)}, nil
	}
	var l hashlife.Leaf
	for y := range hashlife.LeafSide {
		west, east := q[y/8*2].cells>>(y%8*8), q[y/8*2+1].cells>>(y%8*8)
		l.AddRow(y, west&0xFF|east<<8)
	}
	return macrocell{level: level, id: s.AddLeaf(&l)}, nil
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
func rootOf(s *hashlife.Store, last macrocell) hashlife.Tree {
	if last.level > hashlife.LeafLevel {
		return hashlife.Tree{Store: s, Root: last.id, Level: last.level}
	}
	side := 1 << max(last.level, 1)
	var quarters [4]hashlife.Leaf
	for y := range side {
		row := last.cells >> (y % 8 * 8) & 0xFF
		if last.level == hashlife.LeafLevel {
			row = s.Leaf(last.id).Row(y)
		}
		row <<= hashlife.LeafSide - side/2
		at := y + hashlife.LeafSide - side/2
		quarters[at/hashlife.LeafSide*2].AddRow(at%hashlife.LeafSide, row)
		quarters[at/hashlife.LeafSide*2+1].AddRow(at%hashlife.LeafSide, row>>hashlife.LeafSide)
	}
	root := s.Join(s.AddLeaf(&quarters[0]), s.AddLeaf(&quarters[1]), s.AddLeaf(&quarters[2]), s.AddLeaf(&quarters[3]))
	return hashlife.Tree{Store: s, Root: root, Level: hashlife.LeafLevel + 1}
}

// WriteMacrocell saves a board on the open plane.
func WriteMacrocell(w io.Writer, h Header, t hashlife.Tree) error {
	if h.Universe.Edge != rule.Open {
		return errors.New("a bounded board is saved as .rle")
	}
	t, err := t.Shifted(-1)
	if t.Store.Full() {
		err = hashlife.ErrNoMemory
	}
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	fmt.Fprintf(out, "[M2] (puzzlebatch)\n#R %s\n#G %d\n", h.notation(), h.Generation)
	lines := 0
	join := func(level int, q [4]int) int {
		fmt.Fprintln(out, level, q[0], q[1], q[2], q[3])
		lines++
		return lines
	}
	smallest, leaves := map[uint64]int{0: 0}, map[hashlife.ID]int{}
	hashlife.Fold(t, hashlife.LeafLevel, func(i hashlife.ID) int {
		if leaves[i] != 0 {
			return leaves[i]
		}
		var q [4]int
		for k := range q {
			var cells uint64
			for y := range 8 {
				cells |= t.Store.Leaf(i).Row(k/2*8+y) >> (k % 2 * 8) & 0xFF << (8 * y)
			}
			if _, written := smallest[cells]; !written {
				writeCellSquare(out, cells)
				lines++
				smallest[cells] = lines
			}
			q[k] = smallest[cells]
		}
		leaves[i] = join(hashlife.LeafLevel, q)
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
