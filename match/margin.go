package match

import (
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A vocabulary is the attributes that a list uses, and the puzzle's own. Only by
// them can a clue or a damaged aunt be told from a note such as "answer: 40".
type vocabulary struct {
	names      map[string]bool
	mostInLine int
}

func vocabularyOf(list []byte) vocabulary {
	const sample = 64 << 10
	v := vocabulary{names: map[string]bool{}}
	for name := range defaultClues {
		v.names[name] = true
	}
	var room [8]attribute
	for line := range text.Lines(list[:min(len(list), sample)]) {
		a, _ := parseAunt(line, room[:0]) // matching reports any fault
		v.mostInLine = max(v.mostInLine, len(a.attributes))
		for _, attr := range a.attributes {
			v.names[string(attr.name)] = true
		}
	}
	delete(v.names, "")
	return v
}

// endsName reports whether a word is an attribute that has lost its start.
func (v vocabulary) endsName(word string) bool {
	for name := range v.names {
		if strings.HasSuffix(name, word) {
			return true
		}
	}
	return false
}

// A side is the lines above or below a list.
type side struct {
	lines       []byte
	linesBefore int
	touching    int // the number of the line that touches the list, if an aunt may have stood there
}

// read sorts the lines into clues and other text. A line that is neither plainly one nor the other is a fault.
func (s side) read(v vocabulary, margin *text.Margin, clues map[string]clue) error {
	for line := range text.Lines(s.lines) {
		line.Number += s.linesBefore
		if line.Blank() {
			continue
		}
		parsed, err := parseClues(line)
		switch {
		case line.Number == s.touching && (err == nil || len(parsed) == 1) && s.isEndOfAunt(v, line, parsed):
			return line.Errorf(0, "this may be an aunt whose start is lost; if it is a tape or a note, leave a blank line between it and the list")
		case slices.ContainsFunc(parsed, func(c namedClue) bool { return v.names[c.name] }):
			if err == nil {
				err = addClues(clues, line, parsed)
			}
		case !text.LooksLikeCode(line.Text) && damagedAunt(v, line):
			_, err = parseAunt(line, nil)
		default:
			margin.Add(line)
			err = margin.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var lastAttribute = text.Pattern(`^(\pL*)\s*:\s*\d+$`)

// isEndOfAunt reports whether a line is what would be left of an aunt without her
// start: a few attributes, or part of the last. A tape has more, or further lines.
func (s side) isEndOfAunt(v vocabulary, line text.Line, parsed []namedClue) bool {
	if found := lastAttribute().FindSubmatch(line.Text); found != nil && !v.names[strings.ToLower(string(found[1]))] {
		return v.endsName(string(found[1]))
	}
	if len(parsed) > v.mostInLine || !slices.ContainsFunc(parsed, func(c namedClue) bool { return v.names[c.name] }) {
		return false
	}
	for other := range text.Lines(s.lines) {
		clues, err := parseClues(other)
		if other.Start != line.Start && err == nil && v.names[clues[0].name] && len(clues) <= v.mostInLine {
			return false
		}
	}
	return true
}

var (
	innerSue   = text.Pattern(`\b(?i:sue)\s*\d+\s*:|Sue \d+:`)
	nearlySue  = text.Pattern(`(?i)^(?:.?ue|s.?e|su.?).?\d+\W?:.*:`)
	wordNumber = text.Pattern(`(\pL+)[^\pL\d]{1,3}\d`)
	wordColon  = text.Pattern(`[:,]\s*(\pL+)\s*:`)
)

// damagedAunt reports whether a line that does not start with Sue and a number once did.
func damagedAunt(v vocabulary, line text.Line) bool {
	sample := line.Text[:min(len(line.Text), 4<<10)]
	if isCutOffSue(sample) || innerSue().Match(sample) || nearlySue().Match(sample) {
		return true
	}
	found := slices.Concat(wordNumber().FindAllSubmatch(sample, -1), wordColon().FindAllSubmatch(sample, -1))
	return slices.ContainsFunc(found, func(word [][]byte) bool { return v.names[strings.ToLower(string(word[1]))] })
}
