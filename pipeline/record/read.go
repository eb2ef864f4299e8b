package record

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/goccy/go-json"
	"golang.org/x/sync/errgroup"

	"github.com/puzzlebatch/batch/inputs/text"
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

	Unterminated bool // the record is whole, but the log ends before its line does
	// Offset and Length say which bytes of the log are the record, for [Decode].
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
	done    chan struct{}
}

var spareBlocks = sync.Pool{New: func() any { return new(block) }}

// Read calls visit for each record of a log in JSON Lines, in order. Fields and
// events that it does not know are passed over, and so is a torn last line.
func Read(ctx context.Context, r io.Reader, visit func(Entry)) (tail Tail, err error) {
	group, ctx := errgroup.WithContext(ctx)
	blocks := make(chan *block, runtime.GOMAXPROCS(0))
	group.Go(func() error {
		for b := range blocks {
			<-b.done
			for _, entry := range b.entries {
				visit(entry)
			}
			if b.err != nil {
				return b.err
			}
			spareBlocks.Put(b)
		}
		return nil
	})
	group.Go(func() error {
		defer close(blocks)
		in := bufio.NewScanner(r)
		in.Buffer(make([]byte, blockSize), maxLine)
		in.Split(wholeLines)
		for line := 1; in.Scan(); {
			b := spareBlocks.Get().(*block)
			*b = block{lines: append(b.lines[:0], in.Bytes()...), number: line, offset: tail.Whole, entries: b.entries[:0], done: make(chan struct{})}
			line += bytes.Count(b.lines, []byte{'\n'})
			if endsLine(b.lines) {
				tail.Whole += int64(len(b.lines))
			} else if b.decode() != nil {
				tail.Torn = true
				break
			}
			select {
			case blocks <- b:
			case <-ctx.Done():
				return context.Cause(ctx)
			}
			group.Go(func() error {
				b.err = b.decode()
				close(b.done)
				return nil
			})
		}
		return in.Err()
	})
	err = group.Wait()
	return tail, err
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

// A resultLine is a result as it is written. Nearly every line is one, so every line is first read as one.
type resultLine struct {
	V     int    `json:"v"`
	Event string `json:"event"`
	Result

	PathBytes  []byte `json:"path_base64"`
	JobBytes   []byte `json:"job_base64"`
	OwnerBytes []byte `json:"owner_base64"`
	ElapsedUS  int64  `json:"elapsed_us"`
}

func (b *block) decode() error {
	b.entries = b.entries[:0]
	number, offset := b.number, b.offset
	for line := range bytes.Lines(b.lines) {
		for piece := range bytes.SplitAfterSeq(line, []byte{'\r'}) {
			if trimmed := text.Trim(piece); len(trimmed) > 0 && !text.IsFence(trimmed) {
				entry, err := Decode(trimmed)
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

var errNotRecord = errors.New("not a record of a result log")

// Decode reads one record. It keeps no reference to the line.
func Decode(line []byte) (Entry, error) {
	var r resultLine
	err := json.Unmarshal(line, &r)
	switch {
	case r.V >= 1 && r.Event != "":
	case err != nil:
		return Entry{}, fmt.Errorf("%w: %w", errNotRecord, err)
	default:
		return Entry{}, errNotRecord
	}
	switch r.Event {
	case "start":
		e := Entry{Start: new(Start)}
		return e, json.Unmarshal(line, e.Start)
	case "summary":
		e := Entry{Summary: new(Summary)}
		return e, json.Unmarshal(line, e.Summary)
	case "check", "run":
		var c LoggedCheck
		err := json.Unmarshal(line, &c)
		if r.Event == "run" {
			return Entry{Unjudged: c.Check}, err
		}
		return Entry{Check: c.Check}, err
	case "result":
		restore(&r.Path, r.PathBytes)
		restore(&r.Job, r.JobBytes)
		restore(&r.Owner, r.OwnerBytes)
		r.Elapsed = time.Duration(r.ElapsedUS) * time.Microsecond
		if r.Job == "" {
			r.Job = r.Path
		}
		return Entry{Result: &r.Result}, err
	}
	return Entry{}, nil // an unknown event may use known names for other types
}

func restore(name *string, exact []byte) {
	if exact != nil {
		*name = string(exact)
	}
}
