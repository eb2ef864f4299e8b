package answers

import (
	"slices"
	"strings"
	"unicode"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A finding is what a line gives.
type finding struct {
	answers   []string // one, or each value of a sentence; a placeholder is empty
	strength  strength
	source    string // the text that the answers were taken from
	isPicture bool
}

// A strength is how plainly a line gives an answer.
type strength int

const (
	nothing    strength = iota
	inWords             // several words, with no number among them
	asMap               // a picture that is too tall for letters, and so most likely printed to debug
	inSentence          // amid words
	bare                // by itself, or called an answer
)

// A shape is one way in which a line may give an answer. It is shown the line without its noise, in pieces.
type shape struct {
	name     string
	strength strength
	read     func(pieces []string) (answers []string, fits bool)
}

// shapes are tried in order. A line that fits none is a sentence, and each of its values may be the answer.
var shapes = []shape{
	{"a heading, or chatter", nothing, func(pieces []string) ([]string, bool) {
		return nil, heading().MatchString(join(pieces)) || !slices.ContainsFunc(pieces, isTelling)
	}},
	{"a failure", inSentence, func(pieces []string) ([]string, bool) { return []string{""}, failure().MatchString(join(pieces)) }},
	{"a value", bare, readValue},
	{"a name and its value", inSentence, func(pieces []string) ([]string, bool) { return readValue(split(withoutName(join(pieces)))) }},
	{"a word amid chatter", inSentence, func(pieces []string) ([]string, bool) {
		telling := slices.DeleteFunc(slices.Clone(pieces), func(piece string) bool { return !isTelling(piece) })
		return []string{valueOf(telling[0])}, len(telling) == 1
	}},
	{"words", inWords, func(pieces []string) ([]string, bool) {
		return []string{withoutName(join(pieces))}, !slices.ContainsFunc(pieces, isNumeric)
	}},
}

var (
	heading = text.Pattern(`^[\pL\s]*(?::|\.\.\.|…|\?)$`)
	failure = text.Pattern(`^(?:Left \S+$|(?i:(?:error|exception|panic)(?::| at\b)|no (?:answer|solution)\b))`)
	// A name stands before its value, as in "Seats: 5", "the code is abc", "sum1=5" and "2 * 3 = 6".
	name         = text.Pattern(`^(?:\pL[\pL\s_'-]*?\d?(?::\s|\s?[-=]>|\s?→|\s[:=]\s|\sis:?\s|[:=])|[\w\s()]+\s=\s)`)
	calledAnswer = text.Pattern(`(?i)\b(?:answer|result|solution)\b`)
	word         = text.Pattern(`^[\pL_][\pL_'-]*$`)
	// Chatter says how a run goes, or is left for another program, as _parse is.
	chatter = text.Pattern(`(?i)^(?:_\w+|done|finished|ok|success|solved|start(?:ed|ing)?|running|solving|loading|reading|parsing|input|` +
		`example|the|is|in|took|time|total|elapsed|completed?|answers?|results?|solutions?|output)$`)
)

// readValue takes one word or number, a list of them, or a language's way of printing one.
func readValue(pieces []string) (answers []string, fits bool) {
	whole := join(pieces)
	switch {
	case depth(whole) > 0, strings.HasPrefix(whole, "{") && strings.Contains(whole, ": "): // it goes on in the next line, or has several fields
		return unclear(whole), true
	case isPlaceholder(whole), isWrapped(whole), len(pieces) == 1 && withoutName(whole) == whole:
	case len(pieces) < 2, !isList(pieces) && slices.ContainsFunc(pieces, func(piece string) bool { return !isNumeric(piece) }):
		return nil, false
	}
	return []string{valueOf(whole)}, true
}

// withoutName keeps the first of several, as in "x=3 y=4".
func withoutName(line string) string {
	lead := name().FindString(line)
	rest := strings.TrimSpace(line[len(lead):])
	if sign := strings.TrimSpace(lead); lead == "" || rest == "" || strings.ContainsAny(sign[len(sign)-1:], ":=") && strings.Contains(rest, sign[len(sign)-1:]) {
		return line
	}
	return rest
}

// findIn reads one line, or the text after a label.
func (r Reader) findIn(printed string, labelled bool) finding {
	pieces := piecesOf(printed)
	f := finding{strength: inSentence, source: join(pieces)}
	if i := slices.IndexFunc(shapes, func(s shape) (fits bool) {
		f.answers, fits = s.read(pieces)
		return fits
	}); i >= 0 {
		f.strength = shapes[i].strength
	} else {
		f.answers = valuesOfSentence(split(withoutName(f.source)))
	}
	if r.Numbers && f.strength != nothing && !slices.Equal(f.answers, []string{""}) {
		if f.answers = wholeNumbersIn(withoutName(f.source)); f.answers == nil {
			return finding{}
		}
		f.strength = max(f.strength, inSentence)
	}
	if f.strength == inSentence && !failure().MatchString(f.source) && (labelled || calledAnswer().MatchString(f.source)) {
		f.strength = bare
	}
	return f
}

// valuesOfSentence leaves out the plain words, but for a last one after a colon, as in "after 100 moves: abcd".
func valuesOfSentence(pieces []string) (values []string) {
	for i, piece := range pieces {
		if isWordy := strings.ContainsFunc(piece, isWordy); isWordy && !isWord(piece) || i > 0 && i == len(pieces)-1 && strings.HasSuffix(pieces[i-1], ":") {
			values = append(values, valueOf(piece))
		}
	}
	return values
}

func join(pieces []string) string { return strings.Join(pieces, " ") }

func trimPunctuation(piece string) string {
	return strings.TrimRight(strings.TrimLeft(piece, "*"), "*.,;:!")
}

// isWord is true of a plain word, with any punctuation after it.
func isWord(piece string) bool { return word().MatchString(trimPunctuation(piece)) }

func isTelling(piece string) bool {
	return strings.ContainsFunc(piece, isWordy) && !chatter().MatchString(trimPunctuation(piece))
}

// isNumeric is true of a number, of a list of numbers, and of anything in brackets: of what a sentence may stand around.
func isNumeric(piece string) bool {
	return hasDigit(piece) && (!strings.ContainsFunc(valueOf(piece), unicode.IsLetter) || strings.Contains(piece, "=")) || strings.ContainsAny(piece, "([{")
}

// isList reports whether commas part all the pieces.
func isList(pieces []string) bool {
	return !slices.ContainsFunc(pieces[:len(pieces)-1], func(piece string) bool { return !strings.HasSuffix(piece, ",") })
}
