package format

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"math/bits"
	"strconv"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// RLERange is as far as Golly lets a pattern be placed.
var RLERange = image.Rect(-1e9, -1e9, 1e9, 1e9)

// ErrNotRLE is for a board that only a macrocell file can hold.
var ErrNotRLE = errors.New("the board is too large for RLE; save it as .mc")

// A Header is what a file says besides the cells.
type Header struct {
	Universe   rule.Universe
	Generation int64
}

// notation leaves out the conditions that hold less often than not.
func (h Header) notation() string {
	u := h.Universe
	for n := range u.Rule.Birth {
		u.Rule.Birth[n] -= 50
		u.Rule.Survival[n] -= 50
	}
	if u.Edge == rule.Open {
		return u.Rule.String()
	}
	letter := map[rule.Edge]string{rule.Torus: "T", rule.Dead: "P"}[u.Edge]
	return fmt.Sprintf("%s:%s%d,%d", u.Rule, letter, u.Size.X, u.Size.Y)
}

// WriteRLE saves tiles, whose live cells have the given bounds.
func WriteRLE(w io.Writer, h Header, bounds image.Rectangle, tiles grid.Blocks) error {
	if !bounds.In(RLERange) {
		return ErrNotRLE
	}
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	runs := runWriter{out: out}
	corner := bounds.Min.Sub(h.Universe.Size.Div(2)) // files count from the middle of a bounded board
	fmt.Fprintf(out, "#CXRLE Pos=%d,%d Gen=%d\nx = %d, y = %d, rule = %s\n", corner.X, corner.Y, h.Generation, bounds.Dx(), bounds.Dy(), h.notation())
	next := bounds.Min // the cell after the last that was written
	for at, word := range grid.LiveRows(tiles) {
		if at.Y > next.Y {
			if _, err := out.Write(nil); err != nil {
				return err
			}
			runs.add('$', at.Y-next.Y)
			next = image.Pt(bounds.Min.X, at.Y)
		}
		for word != 0 {
			start := bits.TrailingZeros64(word)
			length := bits.TrailingZeros64(^(word >> start))
			runs.add('b', at.X+start-next.X)
			runs.add('o', length)
			next.X = at.X + start + length
			word &^= ^uint64(0) >> (grid.Side - length) << start
		}
	}
	runs.add('!', 1)
	runs.add('\n', 1)
	_ = out.WriteByte('\n')
	return out.Flush()
}

// A runWriter joins runs, and breaks lines between them.
type runWriter struct {
	out           *bufio.Writer
	item          byte
	count, column int
}

func (w *runWriter) add(item byte, count int) {
	const width = 70
	if item == w.item || count == 0 {
		w.count += count
		return
	}
	if w.count > 0 {
		var room [24]byte
		run := room[:0]
		if w.count > 1 {
			run = strconv.AppendInt(run, int64(w.count), 10)
		}
		run = append(run, w.item)
		if w.column+len(run) > width {
			_ = w.out.WriteByte('\n')
			w.column = 0
		}
		_, _ = w.out.WriteString(string(run))
		w.column += len(run)
	}
	w.item, w.count = item, count
}
