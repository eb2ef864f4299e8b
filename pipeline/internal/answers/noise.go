package answers

import (
	"slices"
	"strings"
	"unicode"

	"github.com/puzzlebatch/batch/inputs/text"
)

// Noise is what solvers print beside their answers.
const (
	expectation = `\b(?:expect\w*|want\w*|should)(?: (?:answer|result|value|output|is|was|be))*[ :=]+[^\s)\]]+`
	timeWords   = `(?:,? ?\b(?:took|in|time|elapsed)\b:?)*`
	measure     = timeWords + `(?:^|[\s:=~/])(?:\d+m)?\d[\d.,]*(?:e-?\d+)? ?(?:(?:[nuµμm]|nano|micro|milli)?(?:s|secs?|seconds?)|[km]i?b)(?:[,.;:"]?(?:\s|$)|/)`
	bareTime    = `(?:^|[,|])[\W_]*(?:\pL+ )?(?:time|timing|took|elapsed|duration|runtime)\b[ :=]*[\d.]+(?:e-?\d+)?\W*$`
	roundCount  = `\b\d+ (?:round|iteration|generation)s?\b|\b(?:round|iteration|generation)s?[ :=]+\d+\b`

	timestamp  = `\b\d+:\d\d:\d\d(?:\.\d+)?|\b\d{4}[-/]\d\d[-/]\d\d\b`
	inputFile  = `[\w./-]+\.(?:txt|in|input)\b`
	puzzleName = `(?:\b20\d\d\W{0,3})?\bday\W?\d\d?(?:\b|_):?|\b(?:aoc|code|year)\W?20\d\d\b`
)

var (
	// R's print and Rust's dbg! put a tag before each line.
	printersTag = text.Pattern(`^\[(?:1|\S+:\d+)\] `)

	names   = text.Pattern(`(?i)` + strings.Join([]string{timestamp, inputFile, puzzleName}, "|"))
	figures = text.Pattern(`(?i)` + strings.Join([]string{expectation, measure, bareTime, roundCount}, "|"))
)

// piecesOf splits a line, less its noise, its remarks, and the marks that stand alone, such as ticks and rules.
// If a figure was its only number, the words that are left are no answer.
func piecesOf(line string) []string {
	if hasDigit(line) || hasAny(line, ".txt", ".in") {
		line = names().ReplaceAllString(line, " ")
	}
	pieces := slices.DeleteFunc(split(line), isOrnament)
	if others := slices.DeleteFunc(slices.Clone(pieces), isRemark); len(others) > 0 {
		pieces = others
	}
	for len(pieces) > 0 && isSign(pieces[0]) {
		pieces = pieces[1:]
	}
	if line = join(pieces); !hasDigit(line) && !hasAny(line, "expect", "want", "should") {
		return pieces
	}
	rest := figures().ReplaceAllString(line, " ")
	if hasDigit(line) && !hasDigit(rest) || len(pieces) == 1 && isRemark(line) {
		return nil
	}
	return slices.DeleteFunc(split(rest), isOrnament)
}

// isSign is true of what parts a name from its value.
func isSign(piece string) bool { return piece == "=" || piece == ":" }

func isOrnament(piece string) bool { return !isSign(piece) && !strings.ContainsFunc(piece, isWordy) }

// isRemark is true of brackets that hold a figure, or words that are no list.
func isRemark(piece string) bool {
	inner, found := cutBrackets(trimPunctuation(piece))
	items := split(strings.TrimPrefix(inner, "&"))
	if !found || len(items) == 0 || slices.Contains(items, "got") {
		return false
	}
	return figures().MatchString(inner) || slices.ContainsFunc(items, isWord) && !strings.Contains(inner, ",")
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// depth is how many more brackets a text opens than it closes.
func depth(text string) (open int) {
	for _, c := range []byte(text) {
		switch c {
		case '(', '[', '{':
			open++
		case ')', ']', '}':
			open--
		}
	}
	return open
}

// split splits at the spaces that are in no brackets and no double quotes.
func split(text string) (pieces []string) {
	var words []string
	open, quotes := 0, 0
	for field := range strings.FieldsSeq(text) {
		words = append(words, field)
		open += depth(field)
		quotes += strings.Count(field, `"`)
		if open <= 0 && quotes%2 == 0 {
			pieces = append(pieces, join(words))
			words, open = words[:0], 0
		}
	}
	return append(pieces, words...) // of a bracket that is never closed
}

// cutBrackets is for a text that is all in one pair of round or square brackets.
func cutBrackets(text string) (inner string, found bool) {
	last := len(text) - 1
	isBracketed := last > 0 && (text[0] == '(' && text[last] == ')' || text[0] == '[' && text[last] == ']')
	if !isBracketed || len(split(text)) > 1 {
		return text, false
	}
	return strings.TrimSpace(text[1:last]), true
}
