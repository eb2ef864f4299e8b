package format

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/puzzlebatch/batch/inputs/text"
)

func isComment(line text.Line) bool {
	return !line.Blank() && (line.Text[0] == '#' || line.Text[0] == '!' && len(line.Text) > 1)
}

var (
	threeLetters = text.Pattern(`\pL{3}`)
	directive    = text.Pattern(`(?m)^\s*#`)
	countedRow   = text.Pattern(`^(([1-9]\d{0,8})?[.O])+$`)
	countedRows  = text.Pattern(`(?m)^[.O]*[1-9]\d*[.O][\d.O]*$`)
	underline    = text.Pattern(`^[-=_]{3,}$`)
	headerLike   = text.Pattern(`(?i)\brule\s*=|\bx\W+\d+\W+y\W+\d`)
)

// isOtherText reports whether a line is plainly no part of a pattern's body, in
// any format: a fence, a rule of dashes, or words that no damage to cells would make.
func isOtherText(line text.Line) bool {
	sample := line.Text[:min(len(line.Text), 256)]
	if text.IsFence(sample) || underline().Match(sample) {
		return true
	}
	foreign := bytes.Map(func(r rune) rune {
		if strings.ContainsRune("0123456789boxyOXA$!.*… \t", r) {
			return -1
		}
		return r
	}, sample)
	// One or two letters again and again are cells, typed wrongly.
	signs := bytes.Runes(foreign)
	count := len(signs)
	slices.Sort(signs)
	varied := count > 1 && len(slices.Compact(signs)) >= min(count, 3)
	return varied && threeLetters().Match(sample) && 3*count > utf8.RuneCount(sample)
}

// errNoBody is for a file in which nothing could be read as cells.
var errNoBody = errors.New("the pattern has no body; the file may have been cut off")

// setRule reads the notation that ends a line.
func (p *Pattern) setRule(line text.Line, end []byte) (err error) {
	notation, rest := cutNotation(string(text.Spaced(end)))
	p.Universe, err = ParseUniverse(notation)
	if err != nil {
		return line.Errorf(len(line.Text)-len(text.TrimLeft(end)), "%w", err)
	}
	name, _ := splitNotation(notation)
	p.history = name == historyRule
	if rest != "" {
		p.Warnings = append(p.Warnings, fmt.Sprintf("The rule was read as %s, without the %s after it.", text.Quote(notation), text.Quote(rest)))
	}
	return nil
}

// atoi reads digits that a regular expression has matched. Too many give 0, as for a size that is not known.
func atoi(digits []byte) int {
	if n, err := strconv.Atoi(string(digits)); err == nil {
		return n
	}
	return 0
}
