package answers

import (
	"slices"
	"strings"
	"unicode"

	"github.com/puzzlebatch/batch/inputs/text"
)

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

func isLeftOpen(piece string) bool { return depth(piece) > 0 }

// splitOutsideBrackets splits at the spaces that are in no brackets and no double quotes.
func splitOutsideBrackets(text string) (pieces []string) {
	var words []string
	open, quotes := 0, 0
	for field := range strings.FieldsSeq(text) {
		words = append(words, field)
		open += depth(field)
		quotes += strings.Count(field, `"`)
		if open <= 0 && quotes%2 == 0 {
			pieces = append(pieces, strings.Join(words, " "))
			words, open = words[:0], 0
		}
	}
	return append(pieces, words...) // of a bracket that is never closed
}

// withoutMarks splits a text, and leaves out the marks that stand alone, such as ticks, stars and rules.
func withoutMarks(text string) []string {
	return slices.DeleteFunc(splitOutsideBrackets(text), func(piece string) bool { return !strings.ContainsFunc(piece, isWordy) })
}

// piecesOf leaves out marks and remarks. A list with commas is one piece.
func piecesOf(text string) []string {
	pieces := withoutRemarks(withoutMarks(text))
	if len(pieces) > 1 && isList(pieces) {
		return []string{strings.Join(pieces, " ")}
	}
	return pieces
}

func isList(pieces []string) bool {
	return !slices.ContainsFunc(pieces[:len(pieces)-1], func(piece string) bool { return !strings.HasSuffix(piece, ",") })
}

// cutBrackets is for a text that is all in one pair of round or square brackets.
func cutBrackets(text string) (inner string, found bool) {
	last := len(text) - 1
	isBracketed := last > 0 && (text[0] == '(' && text[last] == ')' || text[0] == '[' && text[last] == ']')
	if !isBracketed || len(splitOutsideBrackets(text)) > 1 {
		return text, false
	}
	return strings.TrimSpace(text[1:last]), true
}

// remarkIn is the text of brackets that hold no list.
func remarkIn(piece string) (remark string, found bool) {
	inner, found := cutBrackets(trimPunctuation(piece))
	items := splitOutsideBrackets(inner)
	if !found || len(items) == 0 || items[0] == "got" {
		return "", false
	}
	isSequence := !slices.ContainsFunc(items, isWord) || isList(items)
	return inner, !isSequence || len(items) == 1 && !strings.Contains(inner, ",")
}

// withoutRemarks keeps a number in brackets unless there is another number.
func withoutRemarks(pieces []string) []string {
	others := slices.DeleteFunc(slices.Clone(pieces), func(piece string) bool {
		_, isRemark := remarkIn(piece)
		return isRemark
	})
	if len(others) == 0 || slices.ContainsFunc(others, hasDigit) {
		return others
	}
	return slices.DeleteFunc(pieces, func(piece string) bool {
		remark, isRemark := remarkIn(piece)
		return isRemark && !number().MatchString(remark)
	})
}

// withRemarksOpened leaves several words in their brackets, unless only their number can be the answer.
func (r Reader) withRemarksOpened(text string) string {
	pieces := withoutMarks(text)
	for i, piece := range pieces {
		if remark, found := remarkIn(piece); found && (r.Numbers || !strings.Contains(remark, " ")) {
			pieces[i] = remark
		}
	}
	return strings.Join(pieces, " ")
}

func trimPunctuation(piece string) string {
	return strings.TrimRight(strings.TrimLeft(piece, "*"), "*.,;:!")
}

var word = text.Pattern(`^[\pL_][\pL_'-]*$`)

// isWord is true of a plain word, with any punctuation after it.
func isWord(piece string) bool {
	return word().MatchString(trimPunctuation(piece))
}
