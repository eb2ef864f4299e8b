package life

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"math"
	"math/bits"
	"strconv"
)

// rleReach is as far as Golly lets a pattern be placed.
var rleReach = image.Rect(-1e9, -1e9, 1e9, 1e9)

var errNotRLE = errors.New("the board is too large for RLE; save it as .mc")

// A heading is what a file says besides the cells.
type heading struct {
	rule       string
	generation int64
	origin     image.Point // in the board's coordinates: files count from the middle of a bounded board
	bounded    bool
}

// headingOf leaves out the conditions that hold less often than not.
func headingOf(c *Config, generation int64) heading {
	var likely Rule
	for n := range likely.Birth {
		likely.Birth[n], likely.Survival[n] = max(c.Rule.Birth[n]-50, 0), max(c.Rule.Survival[n]-50, 0)
	}
	h := heading{rule: likely.String(), generation: generation, bounded: c.Edge != Open}
	if c.Pattern != nil {
		h.generation += min(c.Pattern.Generation, math.MaxInt64-generation)
	}
	if h.bounded {
		h.rule += fmt.Sprintf(":%s%d,%d", map[Edge]string{Torus: "T", Dead: "P"}[c.Edge], c.Width, c.Height)
		h.origin = image.Pt(c.Width/2, c.Height/2)
	}
	return h
}

func writeRLE(w io.Writer, h heading, bounds image.Rectangle, tiles iter.Seq2[image.Point, *block]) error {
	if !bounds.In(rleReach) {
		return errNotRLE
	}
	out := &rleWriter{Writer: bufio.NewWriter(w)} // it keeps the first error for Flush
	corner := bounds.Min.Sub(h.origin)
	fmt.Fprintf(out, "#CXRLE Pos=%d,%d Gen=%d\nx = %d, y = %d, rule = %s\n", corner.X, corner.Y, h.generation, bounds.Dx(), bounds.Dy(), h.rule)
	next := bounds.Min // the cell after the last that was written
	for at, word := range liveRows(tiles) {
		if at.Y > next.Y {
			if _, err := out.Write(nil); err != nil {
				return err
			}
			out.add('$', at.Y-next.Y)
			next = image.Pt(bounds.Min.X, at.Y)
		}
		for word != 0 {
			start := bits.TrailingZeros64(word)
			length := bits.TrailingZeros64(^(word >> start))
			out.add('b', at.X+start-next.X)
			out.add('o', length)
			next.X = at.X + start + length
			word &^= ^uint64(0) >> (tileSide - length) << start
		}
	}
	out.add('!', 1)
	out.add('\n', 1)
	_ = out.WriteByte('\n')
	return out.Flush()
}

// An rleWriter joins runs, and breaks lines between them.
type rleWriter struct {
	*bufio.Writer
	item          byte
	count, column int
}

func (w *rleWriter) add(item byte, count int) {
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
			_ = w.WriteByte('\n')
			w.column = 0
		}
		_, _ = w.WriteString(string(run))
		w.column += len(run)
	}
	w.item, w.count = item, count
}
