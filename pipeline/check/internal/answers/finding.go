package answers

import (
	"slices"
	"strings"
	"unicode"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A finding is what is left of a line.
type finding struct {
	answers   []string // one, or each number of a sentence; a placeholder is empty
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
	inSentence          // amid words, or in brackets
	bare                // by itself, or called an answer
)

// What is known to be no answer:
var (
	// What the solver expected, durations, sizes, clock times, dates, and the puzzle's year and day.
	noise = text.Pattern(`(?i)\b(?:expect\w*|want\w*|should)(?: (?:answer|result|value|output|is|was|be))*[ :=]+[^\s)\]]+|` +
		`(?:^|[\s(\[:=~/])\d[\d.,]*(?:e-?\d+)? ?(?:(?:[nuµμm]|nano|micro|milli)?(?:s|secs?|seconds?)|[km]i?b)(?:[,.;:]?(?:\s|$)|[)\]/])|` +
		`\b\d+:\d\d:\d\d(?:\.\d+)?|\b\d{4}[-/]\d\d[-/]\d\d\b|` +
		`(?:\b20\d\d\W{0,3})?\bday\W?\d\d?(?:\b|_)|\b(?:aoc|code|year)\W?20\d\d\b|` +
		`(?:^|[(\[,|])[\W_]*(?:\pL+ )?(?:time|timing|took|elapsed|duration|runtime)\b[ :=]*[\d.]+(?:e-?\d+)?\W*$`)
	roundCount = text.Pattern(`(?i)\b\d+ (?:round|iteration|generation)s?\b|\b(?:round|iteration|generation)s?[ :=]+\d+\b`)
	// Words that say how a run goes, and those that a program leaves for another, such as _parse.
	filler = text.Pattern(`(?i)^(?:_\w+|done|finished|ok|success|solved|start(?:ed|ing)?|running|solving|loading|reading|parsing|input|` +
		`example|the|is|in|took|time|total|elapsed|completed?|answers?|results?|solutions?|output)$`)
	// A heading announces what follows.
	heading = text.Pattern(`^[\pL\s]*(?::|\.\.\.|…)$`)
	// A lead-in names the value after it, as in "Seats: 5", "the code is abc" or "n=5".
	leadIn       = text.Pattern(`^[^\pL\pN(\[{"']*\pL[\pL\pN\s_'-]*?(?::\s|\s?[-=]>|\s?→|\s[:=]\s|\sis:?\s|\pL:|\pL=)`)
	ownNumber    = text.Pattern(`(?:^|\s)-?\d`)
	calledAnswer = text.Pattern(`(?i)\b(?:answer|result|solution)\b`)
)

// withoutNoise keeps the brackets that noise stood in.
func withoutNoise(text string) string {
	if !hasDigit(text) && !hasAny(text, "expect", "want", "should") {
		return text
	}
	keepBrackets := func(found string) string {
		return " " + strings.Map(func(r rune) rune {
			if strings.ContainsRune("()[]", r) {
				return r
			}
			return ' '
		}, found)
	}
	return noise().ReplaceAllStringFunc(text, keepBrackets)
}

func (r Reader) find(l line) finding {
	if l.picture != nil {
		return *l.picture
	}
	return r.findIn(l.text, false)
}

// findAll leaves out the lines that have nothing, and a picture's letters that are printed beside it.
func (r Reader) findAll(lines []line) (all []finding) {
	for _, l := range lines {
		if f := r.find(l); f.strength != nothing {
			all = append(all, f)
		}
	}
	return slices.CompactFunc(all, func(a, b finding) bool { return (a.isPicture || b.isPicture) && slices.Equal(a.answers, b.answers) })
}

// strongest leaves out the weaker findings, if there are enough answers without them.
func strongest(all []finding, needed int) (kept []finding) {
	for _, least := range []strength{bare, inSentence, asMap} {
		kept = slices.DeleteFunc(slices.Clone(all), func(f finding) bool { return f.strength < least })
		if len(answersOf(kept)) >= needed {
			break
		}
	}
	return kept
}

// answersOf leaves out mere words.
func answersOf(findings []finding) (answers []string) {
	for _, f := range findings {
		if f.strength > inWords {
			answers = append(answers, f.answers...)
		}
	}
	return answers
}

// findIn reads one line, or the text after a label. Counts of rounds, and then remarks in brackets, are answers only if there is no other.
func (r Reader) findIn(text string, labelled bool) finding {
	text = strings.TrimSpace(withoutNoise(text))
	if heading().MatchString(text) {
		return finding{}
	}
	plain := r.findAmong(roundCount().ReplaceAllString(text, " "), labelled)
	if plain.strength > inWords {
		return plain
	}
	for _, fuller := range []string{text, r.withRemarksOpened(text)} {
		if f := r.findAmong(fuller, labelled); f.strength > inWords {
			f.strength = inSentence
			return f
		}
	}
	if remarks := strings.Join(withoutMarks(text), " "); plain.strength == nothing && !r.Numbers && hasDigit(remarks) {
		return wordsFinding(remarks)
	}
	return plain
}

// wordsFinding takes words with a comma among them more seriously: they may be a list.
func wordsFinding(words string) finding {
	if strings.Contains(words, ",") {
		return finding{answers: []string{words}, strength: inSentence}
	}
	return finding{answers: []string{words}, strength: inWords}
}

func (r Reader) findAmong(text string, labelled bool) finding {
	f := finding{source: text}
	isAlone := len(piecesOf(text)) == 1
	pieces := piecesOf(withoutLeadIn(text))
	whole := strings.Join(pieces, " ")
	values := slices.DeleteFunc(slices.Clone(pieces), isWord)
	telling := slices.DeleteFunc(slices.Clone(pieces), isFiller)
	hasWords := len(values) < len(pieces)
	switch {
	case isPlaceholder(whole):
		f.answers = []string{""}
	case r.Numbers:
		f.answers = wholeNumbersIn(whole)
	case len(telling) == 0:
	case len(pieces) == 1 || !hasWords || isWrapped(whole):
		f.answers = []string{valueOf(whole)}
	case !slices.ContainsFunc(values, isNumeric) && len(telling) == 1:
		f.answers = []string{valueOf(telling[0])}
	case !slices.ContainsFunc(values, isNumeric):
		return wordsFinding(whole)
	default:
		if last := len(pieces) - 1; isWord(pieces[last]) && strings.HasSuffix(pieces[last-1], ":") {
			values = append(values, pieces[last]) // as in "after 100 moves: abcd"
		}
		for _, value := range values {
			f.answers = append(f.answers, valueOf(value))
		}
	}
	if slices.ContainsFunc(values, isLeftOpen) && !r.Numbers {
		f.answers = unclear(whole) // it goes on in the next line
	}
	switch isPlain := !hasWords && whole == strings.Join(piecesOf(text), " "); {
	case f.answers == nil:
	case labelled, isAlone, isPlain, isWrapped(text), calledAnswer().MatchString(text):
		f.strength = bare
	default:
		f.strength = inSentence
	}
	return f
}

// isNumeric is true of a number, of a list of numbers, and of anything in brackets: of what a sentence may stand around.
func isNumeric(piece string) bool {
	return !strings.ContainsFunc(valueOf(piece), unicode.IsLetter) || strings.ContainsAny(piece, "([{")
}

func isFiller(word string) bool { return filler().MatchString(trimPunctuation(word)) }

// withoutLeadIn keeps one that has a number, which may be the answer, and the first of several, as in "x=3 y=4".
func withoutLeadIn(text string) string {
	lead := leadIn().FindString(text)
	rest := text[len(lead):]
	last := lead[max(len(lead)-1, 0):]
	isOneOfSeveral := strings.ContainsAny(last, ":=") && strings.Contains(rest, last) || strings.Contains(rest, ", ") && strings.Contains(rest, ": ")
	if ownNumber().MatchString(lead) || isOneOfSeveral || strings.TrimSpace(rest) == "" {
		return text
	}
	return rest
}

// asPair splits what may be both answers in one line: "5 abc", "(5, 7)", and for whole numbers, "283,261".
func (r Reader) asPair(text string) []string {
	text = strings.Join(piecesOf(withoutLeadIn(text)), " ")
	if inner, bracketed := cutBrackets(text); bracketed {
		text = inner
	} else if first, _, _ := strings.Cut(text, " "); isWord(first) {
		return nil
	}
	if r.Numbers && r.Part == 0 {
		text = strings.ReplaceAll(text, ",", ", ")
	}
	halves := splitOutsideBrackets(text)
	if len(halves) != 2 || r.Numbers && !hasDigit(halves[1]) {
		return nil
	}
	return []string{valueOf(halves[0]), valueOf(halves[1])}
}
