package match

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/puzzlebatch/batch/inputs/text"
)

const (
	// maxUnknown is how many attributes without a clue get a warning of their own.
	maxUnknown = 10
	// skimLength is how much text is skimmed between looks at the context.
	skimLength = 1 << 20
	// minSkim is the size of list below which building a phrasebook does not pay.
	minSkim = 512
)

// findings are what a run of whole lines gave.
type findings struct {
	aunts        int
	part1, part2 Matches
	unknown      []string // attributes without a clue, as they first appear
	untidy       bool     // some line is not in the standard spelling
}

// matchShards matches data[start:end] in n pieces cut at line ends.
func matchShards(ctx context.Context, data []byte, start, end int, tape *Tape, n int) (findings, error) {
	if n <= 1 {
		return matchLines(ctx, data, start, end, tape)
	}
	// A fault must not cancel the shards before it: one of them may hold an earlier fault.
	var group sync.WaitGroup
	shards, faults := make([]findings, n), make([]error, n)
	for i := range n {
		from, to := start, start+(end-start)/(n-i)
		if rest := bytes.IndexByte(data[to:end], '\n'); rest >= 0 {
			to += rest + 1
		} else {
			to = end
		}
		start = to
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					faults[i] = fmt.Errorf("panic in shard %d: %v", i, cause)
				}
			}()
			shards[i], faults[i] = matchLines(ctx, data, from, to, tape)
		})
	}
	group.Wait()
	var all findings
	for i, shard := range shards {
		if faults[i] != nil {
			return all, faults[i]
		}
		all.aunts += shard.aunts
		all.part1, all.part2 = append(all.part1, shard.part1...), append(all.part2, shard.part2...)
		all.untidy = all.untidy || shard.untidy
		for _, name := range shard.unknown {
			all.noteUnknown(name)
		}
	}
	return all, nil
}

// matchLines matches the lines that start in data[at:end].
func matchLines(ctx context.Context, data []byte, at, end int, tape *Tape) (f findings, err error) {
	var book *phrasebook
	if end-at >= minSkim {
		book = tape.book()
	}
	var room [8]attribute
	var spelling [2 * skimWindow]byte
	for at < end {
		if err := ctx.Err(); err != nil {
			return f, err
		}
		if last := min(at+skimLength, end-1, len(data)-skimWindow); book != nil && at >= phraseSize && at <= last {
			next, lines := skim(data, at, last, book)
			f.aunts += lines
			if at = next; at >= end {
				break
			}
		}
		line := text.LineAt(data, at, 0)
		at = line.End() + 1
		if line.Blank() {
			f.untidy = true
			continue
		}
		if book != nil && book.rulesOutCopy(line.Raw) {
			f.aunts++
			continue
		}
		a, err := parseAunt(line, room[:0])
		if fault, ok := errors.AsType[*text.Error](err); ok {
			// Only a fault needs its line number, so only then are lines counted.
			fault.Line = bytes.Count(data[:line.Start], []byte{'\n'}) + 1
			return f, fault
		}
		f.untidy = f.untidy || !bytes.Equal(a.appendTo(spelling[:0]), line.Raw)
		f.add(a, tape)
	}
	return f, nil
}

func (f *findings) add(a aunt, tape *Tape) {
	f.aunts++
	fits1, fits2 := true, true
	for _, attr := range a.attributes {
		c, known := tape.clues[string(attr.name)]
		if !known {
			f.noteUnknown(string(attr.name))
			continue
		}
		part1, part2 := c.allows(attr.value)
		fits1, fits2 = fits1 && part1, fits2 && part2
	}
	if fits1 {
		f.part1 = append(f.part1, a.number)
	}
	if fits2 {
		f.part2 = append(f.part2, a.number)
	}
}

func (f *findings) noteUnknown(name string) {
	if len(f.unknown) <= maxUnknown && !slices.Contains(f.unknown, name) {
		f.unknown = append(f.unknown, name)
	}
}
