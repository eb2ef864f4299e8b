package view

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/fit"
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
func (t Table) writeAligned(out *bufio.Writer, width int) {
	if t.Length == 0 {
		fmt.Fprintf(out, "%s: none\n", t.Title)
		return
	}
	fmt.Fprintln(out, t.Title)
	grouped := -1
	if width > 0 {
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
			fmt.Fprintln(out, gap+fit.Path(escape.Terminal(p.heading), width-len(gap)-1)+":")
		}
		for i, b := range t.blocks(p, width) {
			if i > 0 {
				fmt.Fprintln(out)
			}
			b.writeLine(out, func(s slot) string { return fit.Name(s.Name, s.width) })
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
			p.widths[k] = max(p.widths[k], fit.Width(escape.Terminal(cell)))
		}
	}
	return panels
}

// A block is the columns of a panel that fit side by side.
type block struct {
	slots []slot
	below []slot // the columns of prose
	width int    // of the terminal, or 0
	owner string
	line  []byte
}

type slot struct {
	Column
	index, width int
}

// least is how narrow a slot can be made.
func (s slot) least() int {
	switch s.Role {
	case Place, Names:
		return min(s.width, max(s.Keep, narrowest))
	case Label, Owner:
		return min(s.width, narrowest*2/3)
	case Exact, Extra, Heading, Span, Prose:
	}
	return s.width
}

func (s slot) isLabel() bool { return s.Role == Label || s.Role == Owner || s.Role == Place }

// blocks cuts a panel that is too wide. Each block repeats the labels.
func (t Table) blocks(p *panel, width int) (blocks []*block) {
	var slots, below []slot
	for k, c := range t.Columns {
		if width > 0 {
			c.Name = cmp.Or(c.Short, c.Name)
		}
		c.Name = fit.Path(escape.Terminal(c.Name), cmp.Or(min(width, narrowest), 1<<20))
		switch {
		case p.widths[k] == 0:
		case c.Role == Prose && width > 0:
			below = append(below, slot{Column: c, index: k})
		case (c.Role == Exact || c.Role == Extra) && width > 0:
			slots = append(slots, slot{c, k, max(p.widths[k], fit.Width(c.Name))})
		default:
			slots = append(slots, slot{c, k, max(min(p.widths[k], widest), fit.Width(c.Name))})
		}
	}
	if width == 0 {
		return []*block{{slots: slots}}
	}
	labels := slices.DeleteFunc(slices.Clone(slots), func(s slot) bool { return !s.isLabel() })
	blocks = []*block{{slots: slices.Clone(labels), below: below, width: width}}
	extras := slices.DeleteFunc(slices.Clone(slots), func(s slot) bool { return s.Role != Extra })
	needed := slices.DeleteFunc(slots, func(s slot) bool { return s.isLabel() || s.Role == Extra })
	for _, s := range slices.Concat(needed, extras) {
		last := blocks[len(blocks)-1]
		if len(last.slots) > len(labels) && last.sum(slot.least)+len(gap)+s.least() > width {
			if s.Role == Extra {
				continue
			}
			last = &block{slots: slices.Clone(labels), width: width}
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
	for b.sum(func(s slot) int { return s.width }) > b.width {
		var victim *slot
		for i := range b.slots {
			s := &b.slots[i]
			if (s.isLabel() || s.Role == Names) && s.width > unreadable && (victim == nil || s.width-s.least() > victim.width-victim.least()) {
				victim = s
			}
		}
		if victim == nil {
			return
		}
		victim.width--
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
		for _, line := range fit.Wrap(s.Name+": "+text, b.width-len(indent)) {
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
		return fit.List(shown, len(list), s.width)
	case b.width == 0: // a longer cell pushes only its own row out of line
	case s.Role == Owner && text == b.owner:
		return ""
	case s.Role == Owner:
		b.owner = text
		return fit.Name(text, s.width)
	case s.Role == Label:
		return fit.Name(text, s.width)
	case s.Role == Place:
		return fit.Path(strings.TrimPrefix(text, b.owner+"/"), s.width)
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
		padding += max(s.width-fit.Width(text), 0)
	}
	_, _ = out.Write(append(b.line, '\n'))
}
