package output

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/width"
)

const (
	gap = "  "
	// A column that can be shortened keeps at least narrowest, and takes at most widest.
	narrowest, widest = 22, 60
)

// A panel is the rows of a table that are shown under one header.
type panel struct {
	heading string
	widths  []int // 0 for a column that is empty throughout
}

// writeAligned fits a table into so many columns. With 0, it has one panel of any width.
func (t Table) writeAligned(out *bufio.Writer, room int) {
	if t.Length == 0 {
		fmt.Fprintf(out, "%s: none\n", t.Title)
		return
	}
	fmt.Fprintln(out, t.Title)
	grouped := -1
	if room > 0 {
		t = t.forReading()
		grouped = slices.IndexFunc(t.Columns, func(c Column) bool { return c.Role == Heading })
	}
	headingOf := func(r Row) string {
		if grouped < 0 {
			return ""
		}
		return r.Cells[grouped]
	}
	for n, p := range t.measure(headingOf) {
		if n > 0 {
			fmt.Fprintln(out)
		}
		if p.heading != "" {
			p.widths[grouped] = 0
			fmt.Fprintln(out, gap+width.Path(escape.Terminal(p.heading), room-len(gap)-1)+":")
		}
		for i, b := range t.blocks(p, room) {
			if i > 0 {
				fmt.Fprintln(out)
			}
			b.writeLine(out, func(s slot) string { return width.Name(s.Name, s.room) })
			for r := range t.Rows {
				if headingOf(r) == p.heading {
					b.writeRow(out, r)
				}
			}
		}
	}
}

func (t Table) measure(headingOf func(Row) string) (panels []*panel) {
	byHeading := map[string]*panel{}
	for r := range t.Rows {
		p := byHeading[headingOf(r)]
		if p == nil {
			p = &panel{heading: headingOf(r), widths: make([]int, len(t.Columns))}
			byHeading[p.heading] = p
			panels = append(panels, p)
		}
		for k, cell := range r.Cells {
			p.widths[k] = max(p.widths[k], width.Of(escape.Terminal(cell)))
		}
	}
	return panels
}

// A block is the columns of a panel that fit side by side.
type block struct {
	slots []slot
	below []slot // the columns of prose
	room  int    // of the terminal, or 0
	owner string
	line  []byte
}

type slot struct {
	Column
	index, room int
}

// least is how narrow a slot can be made.
func (s slot) least() int {
	switch s.Role {
	case Place, Names:
		return min(s.room, max(s.Keep, narrowest))
	case Label, Owner:
		return min(s.room, narrowest*2/3)
	case Exact, Extra, Heading, Span, Prose:
	}
	return s.room
}

func (s slot) isLabel() bool { return s.Role == Label || s.Role == Owner || s.Role == Place }

// blocks cuts a panel that is too wide. Each block repeats the labels.
func (t Table) blocks(p *panel, room int) (blocks []*block) {
	var slots, below []slot
	for k, c := range t.Columns {
		if room > 0 {
			c.Name = cmp.Or(c.Short, c.Name)
		}
		c.Name = width.Path(escape.Terminal(c.Name), cmp.Or(min(room, narrowest), 1<<20))
		switch {
		case p.widths[k] == 0:
		case c.Role == Prose && room > 0:
			below = append(below, slot{Column: c, index: k})
		case (c.Role == Exact || c.Role == Extra) && room > 0:
			slots = append(slots, slot{c, k, max(p.widths[k], width.Of(c.Name))})
		default:
			slots = append(slots, slot{c, k, max(min(p.widths[k], widest), width.Of(c.Name))})
		}
	}
	if room == 0 {
		return []*block{{slots: slots}}
	}
	labels := slices.DeleteFunc(slices.Clone(slots), func(s slot) bool { return !s.isLabel() })
	blocks = []*block{{slots: slices.Clone(labels), below: below, room: room}}
	extras := slices.DeleteFunc(slices.Clone(slots), func(s slot) bool { return s.Role != Extra })
	needed := slices.DeleteFunc(slots, func(s slot) bool { return s.isLabel() || s.Role == Extra })
	for _, s := range slices.Concat(needed, extras) {
		last := blocks[len(blocks)-1]
		if len(last.slots) > len(labels) && last.sum(slot.least)+len(gap)+s.least() > room {
			if s.Role == Extra {
				continue
			}
			last = &block{slots: slices.Clone(labels), room: room}
			blocks = append(blocks, last)
		}
		last.slots = append(last.slots, s)
	}
	for _, b := range blocks {
		slices.SortFunc(b.slots, func(x, y slot) int { return x.index - y.index })
		b.squeeze()
	}
	return blocks
}

func (b *block) sum(widthOf func(slot) int) (n int) {
	for _, s := range b.slots {
		n += len(gap) + widthOf(s)
	}
	return n
}

// squeeze takes room from the widest of the columns that can be shortened.
func (b *block) squeeze() {
	const unreadable = 4
	for b.sum(func(s slot) int { return s.room }) > b.room {
		var victim *slot
		for i := range b.slots {
			s := &b.slots[i]
			if (s.isLabel() || s.Role == Names) && s.room > unreadable && (victim == nil || s.room-s.least() > victim.room-victim.least()) {
				victim = s
			}
		}
		if victim == nil {
			return
		}
		victim.room--
	}
}

func (b *block) writeRow(out *bufio.Writer, r Row) {
	b.writeLine(out, func(s slot) string { return b.cell(s, r) })
	const indent = gap + gap + gap
	for _, s := range b.below {
		text := escape.Terminal(r.Cells[s.index])
		if text == "" {
			continue
		}
		for _, line := range width.Wrap(s.Name+": "+text, b.room-len(indent)) {
			fmt.Fprintln(out, indent+line)
		}
	}
}

func (b *block) cell(s slot, r Row) string {
	text := escape.Terminal(r.Cells[s.index])
	switch {
	case s.Role == Names:
		list := r.lists[s.index]
		var shown []string
		for _, name := range list[:min(len(list), mostListed)] {
			shown = append(shown, escape.Terminal(name))
		}
		return width.List(shown, len(list), s.room)
	case b.room == 0: // a longer cell pushes only its own row out of line
	case s.Role == Owner && text == b.owner:
		return ""
	case s.Role == Owner:
		b.owner = text
		return width.Name(text, s.room)
	case s.Role == Label:
		return width.Name(text, s.room)
	case s.Role == Place:
		return width.Path(strings.TrimPrefix(text, b.owner+"/"), s.room)
	}
	return text
}

func (b *block) writeLine(out *bufio.Writer, cell func(slot) string) {
	b.line = b.line[:0]
	padding := 0
	for _, s := range b.slots {
		text := cell(s)
		padding += len(gap)
		for ; text != "" && padding > 0; padding-- {
			b.line = append(b.line, ' ')
		}
		b.line = append(b.line, text...)
		padding += max(s.room-width.Of(text), 0)
	}
	_, _ = out.Write(append(b.line, '\n'))
}
