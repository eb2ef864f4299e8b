package match

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A Tape is a set of clues. It is safe for concurrent use.
type Tape struct {
	clues    map[string]clue
	spelling string
	book     func() *phrasebook // built on first use
}

type clue struct {
	value      int64
	comparison byte // part 2's: '<', '=' or '>'
}

// allows reports whether an aunt with this value fits the clue in each part.
func (c clue) allows(value int64) (part1, part2 bool) {
	switch c.comparison {
	case '<':
		return value == c.value, value < c.value
	case '>':
		return value == c.value, value > c.value
	}
	return value == c.value, value == c.value
}

var defaultClues = map[string]clue{
	"children": {3, '='}, "cats": {7, '>'}, "samoyeds": {2, '='}, "pomeranians": {3, '<'}, "akitas": {0, '='},
	"vizslas": {0, '='}, "goldfish": {5, '<'}, "trees": {3, '>'}, "cars": {2, '='}, "perfumes": {1, '='},
}

var defaultTape = newTape(defaultClues)

// DefaultTape returns the puzzle's own clues.
func DefaultTape() *Tape { return defaultTape }

func newTape(clues map[string]clue) *Tape {
	t := &Tape{clues: clues}
	var spelling strings.Builder
	for _, name := range t.names() {
		fmt.Fprintf(&spelling, "%s: %c%d\n", name, clues[name].comparison, clues[name].value)
	}
	t.spelling = spelling.String()
	t.book = sync.OnceValue(func() *phrasebook { return newPhrasebook(t) })
	return t
}

func (t *Tape) names() []string { return slices.Sorted(maps.Keys(t.clues)) }

// String spells the tape out so that [ParseTape] reads it back. Equal tapes give
// equal strings, in every release: result logs depend on that.
func (t *Tape) String() string { return t.spelling }

// ParseTape reads clues such as "cats: 7", on lines of their own or parted by
// commas. "cats: >7", "cats: <7" and "cats: =7" set the comparison for part 2.
// A few lines of other text may stand above and below.
func ParseTape(data []byte) (*Tape, error) {
	clues := map[string]clue{}
	var margin text.Margin
	var between error // of the first other line below a clue: a fault if more clues follow
	for line := range text.Lines(data) {
		parsed, err := parseClues(line)
		switch {
		case line.Blank():
		case err == nil && between == nil:
			if err := addClues(clues, line, parsed); err != nil {
				return nil, err
			}
		case err == nil:
			return nil, between
		case clueLike(line):
			return nil, err
		default:
			margin.Add(line)
			if len(clues) > 0 && between == nil {
				between = err
			}
		}
	}
	if len(clues) == 0 {
		return nil, errors.New(`no line is a clue such as "cats: 7"`)
	}
	if err := margin.Err(); err != nil {
		return nil, err
	}
	return newTape(clues), nil
}

type namedClue struct {
	clue
	name   string
	offset int
}

// tapeLabel matches a heading such as "My ticker tape:". Any other word might be a clue that has lost its number.
var tapeLabel = text.Pattern(`(?i)^[\pL ]*\b(?:tape|clues|mfcsam|message)\b[\pL ]*:\s*(?:$|\pL)`)

func parseClues(line text.Line) (clues []namedClue, err error) {
	s := scan(line)
	_ = s.accept('-') || s.accept('*') // a list item in Markdown
	if tapeLabel().Match(s.rest) {
		s.advance(bytes.IndexByte(s.rest, ':') + 1)
	}
	for first := true; first || s.more(); first = false {
		c := namedClue{offset: s.offset(), name: string(s.name())}
		c.comparison = cmp.Or(defaultClues[c.name].comparison, '=')
		s.expect(':')
		if s.more() && strings.IndexByte("<=>", s.rest[0]) >= 0 {
			c.comparison = s.rest[0]
			s.advance(1)
		}
		c.value = s.number()
		if s.more() {
			s.expect(',')
		}
		clues = append(clues, c)
	}
	return clues, s.err
}

// clueLike reports whether a line that does not parse was meant as a clue: it
// starts with one of the puzzle's attributes, or is just a name, a colon and one word.
func clueLike(line text.Line) bool {
	s := scan(line)
	if _, known := defaultClues[string(s.name())]; known {
		return true
	}
	if !s.accept(':') {
		return false
	}
	if !s.more() {
		return !tapeLabel().Match(line.Text)
	}
	return strings.IndexByte("<=>-0123456789", s.rest[0]) >= 0 || !slices.Contains(s.rest, ' ')
}

func addClues(to map[string]clue, line text.Line, clues []namedClue) error {
	for _, c := range clues {
		if earlier, twice := to[c.name]; twice && earlier != c.clue {
			return line.Errorf(c.offset, "the tape gives %s twice", text.Quote(c.name))
		}
		to[c.name] = c.clue
	}
	return nil
}
