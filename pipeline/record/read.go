package record

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"sync"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/ordered"
)

// An Entry is one record of a log. Only one pointer is set, and none for an
// event that a reader of results has no use for or does not know.
type Entry struct {
	Start   *Start
	Result  *Result
	Summary *Summary
	Check   *Check
	// Unjudged is a solver's run that had to wait for its verdict; see [Journal].
	Unjudged *Check
	Reads    *Reads

	Unterminated bool // the record is whole, but the log ends before its line does
	// Offset and Length say which bytes of the log are the record, for [Decoder.Decode].
	Offset int64
	Length int
}

// A Tail says how a log ends.
type Tail struct {
	Whole int64 // bytes up to and including the last line end
	Torn  bool  // what follows them is not a whole record
}

const (
	blockSize = 256 << 10
	// maxLine is far above any record but one that lists a hundred million matches.
	maxLine = 1 << 30
)

// A block is a run of whole lines, decoded by a goroutine of its own.
type block struct {
	lines   []byte
	number  int // of the first
	offset  int64
	entries []Entry
	err     error
}

var spareBlocks = sync.Pool{New: func() any { return new(block) }}

// Read calls visit for each record of a log in JSON Lines, in order. Fields and
// events that it does not know are passed over, and so is a torn last line.
func (d Decoder) Read(ctx context.Context, r io.Reader, visit func(Entry)) (tail Tail, err error) {
	in := bufio.NewScanner(r)
	in.Buffer(make([]byte, blockSize), maxLine)
	in.Split(wholeLines)
	decode := func(b *block) *block {
		b.err = b.decode(d)
		return b
	}
	size := func(b *block) int64 { return int64(len(b.lines)) }
	for b := range ordered.Map(blocksOf(in), size, decode) {
		if endsLine(b.lines) {
			tail.Whole += int64(len(b.lines))
		} else if b.err != nil {
			tail.Torn = true
			continue
		}
		for _, entry := range b.entries {
			visit(entry)
		}
		if err := cmp.Or(b.err, context.Cause(ctx)); err != nil {
			return tail, err
		}
		clear(b.entries) // or a spare block would keep its results in memory
		spareBlocks.Put(b)
	}
	return tail, in.Err()
}

func blocksOf(in *bufio.Scanner) iter.Seq[*block] {
	return func(yield func(*block) bool) {
		line, offset := 1, int64(0)
		for in.Scan() {
			b := spareBlocks.Get().(*block)
			b.lines, b.number, b.offset = append(b.lines[:0], in.Bytes()...), line, offset
			line += bytes.Count(b.lines, []byte{'\n'})
			offset += int64(len(b.lines))
			if !yield(b) {
				return
			}
		}
	}
}

func endsLine(b []byte) bool { return b[len(b)-1] == '\n' || b[len(b)-1] == '\r' }

// wholeLines is a [bufio.SplitFunc] that takes all complete lines at once, and at the end what is left.
func wholeLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.LastIndexByte(data, '\n') + 1
	if end == 0 {
		end = bytes.LastIndexByte(data, '\r') + 1
	}
	if end == 0 && atEOF {
		end = len(data)
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

func (b *block) decode(d Decoder) error {
	b.entries = b.entries[:0]
	number, offset := b.number, b.offset
	for line := range bytes.Lines(b.lines) {
		for piece := range bytes.SplitAfterSeq(line, []byte{'\r'}) {
			if trimmed := text.Trim(piece); len(trimmed) > 0 && !text.IsFence(trimmed) {
				entry, err := d.Decode(trimmed)
				if err != nil {
					return fmt.Errorf("line %d: %w", number, err)
				}
				entry.Unterminated = !endsLine(b.lines)
				entry.Offset, entry.Length = offset+int64(len(piece)-len(text.TrimLeft(piece))), len(trimmed)
				b.entries = append(b.entries, entry)
			}
			offset += int64(len(piece))
		}
		number++
	}
	return nil
}
