// Package match solves Advent of Code 2015, day 16: which of a list of aunts,
// each known by a few attributes, fit the clues on a tape.
//
// Every line is validated and every match reported. Nearly all lines of a real
// list are ruled out, and a vector kernel skims those (skim.go); the rest go
// through an ordinary parser (aunt.go).
package match

import (
	"bytes"
	"context"
	"fmt"

	"github.com/puzzlebatch/batch/inputs/text"
)

// Options adjust [Solve]. The zero value is ready to use.
type Options struct {
	// Tape overrides a tape pasted beside the list, and the default one.
	Tape *Tape
	// Shards is how many pieces of the list are matched in parallel; at least one.
	Shards int
	// Budget, if set, is asked before an untidy list is copied. An error from it ends the solving.
	Budget Budget
}

// A Budget grants memory.
type Budget interface{ Hold(bytes int64) error }

// A Solution is what a list gave.
type Solution struct {
	Aunts        int
	Part1, Part2 Matches
	Tape         *Tape    // the one that was used
	Warnings     []string // what may be amiss, as sentences
	IgnoredLines int      // of other text above and below
	// Text is the list alone in its standard spelling, with no final line end.
	// It aliases the data where that was already so.
	Text []byte
}

// Matches are the numbers of the aunts who are not ruled out, in file order.
type Matches []int64

// An Outcome says whether a part has an answer.
type Outcome string

// The outcomes.
const (
	Unique    Outcome = "unique"
	None      Outcome = "none"
	Ambiguous Outcome = "ambiguous"
)

// Outcome classifies m. If it is [Unique], m[0] is the puzzle's answer.
func (m Matches) Outcome() Outcome {
	switch len(m) {
	case 0:
		return None
	case 1:
		return Unique
	}
	return Ambiguous
}

// Solve parses a list and matches it in both parts. It passes over letter case,
// loose spacing, blank lines and a few lines of other text above and below. The
// first fault in the list is returned as a [*text.Error].
func Solve(ctx context.Context, data []byte, opts Options) (Solution, error) {
	l, err := locate(data)
	if err != nil {
		return Solution{}, err
	}
	s := Solution{Tape: DefaultTape(), IgnoredLines: l.above.Lines + l.below.Lines, Text: data[l.start:l.end]}
	switch {
	case opts.Tape != nil:
		s.Tape = opts.Tape
		if l.tape != nil && l.tape.String() != opts.Tape.String() {
			s.Warnings = append(s.Warnings, "The tape in the file differs from the one given, which was used.")
		}
	case l.tape != nil:
		s.Tape = l.tape
	}

	found, err := matchShards(ctx, data, l.start, l.end, s.Tape, opts.Shards)
	if err != nil {
		return Solution{}, err
	}
	s.Aunts, s.Part1, s.Part2 = found.aunts, found.part1, found.part2
	if found.untidy {
		if s.Text, err = tidy(ctx, s.Text, opts.Budget); err != nil {
			return Solution{}, err
		}
	}
	if last := text.TrimRight(data[:l.end]); last[len(last)-1] == ',' && endsShort(s.Text) {
		line := text.LineAt(data, bytes.LastIndexByte(last, '\n')+1, bytes.Count(last, []byte{'\n'})+1)
		return Solution{}, line.Errorf(len(line.Text), "expected an attribute's name, but the line ends; it may have been cut off")
	}
	for _, name := range found.unknown[:min(len(found.unknown), maxUnknown)] {
		s.Warnings = append(s.Warnings, fmt.Sprintf("The tape has no clue for %s, so it rules no one out: it may be a typo.", text.Quote(name)))
	}
	if len(found.unknown) > maxUnknown {
		s.Warnings = append(s.Warnings, "The tape lacks further attributes too.")
	}
	if l.end == len(data) && endsShort(s.Text) {
		s.Warnings = append(s.Warnings, "The last aunt has fewer attributes than the others and no line end: the file may have been cut off.")
	}
	return s, nil
}

// endsShort reports whether the last line has fewer attributes than the ten
// before it, which agree, or none at all. A list cut off after a number still parses.
func endsShort(list []byte) bool {
	if bytes.HasSuffix(list, []byte{':'}) {
		return true
	}
	var counts [11]int
	for i := range counts {
		start := bytes.LastIndexByte(list, '\n')
		counts[i] = bytes.Count(list[start+1:], []byte{':'})
		if start < 0 || i > 0 && (counts[i] <= counts[0] || counts[i] != counts[1]) {
			return false
		}
		list = list[:start]
	}
	return true
}
