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

// Noise is what solvers print beside their answers.
const (
	expectation = `\b(?:expect\w*|want\w*|should)(?: (?:answer|result|value|output|is|was|be))*[ :=]+[^\s)\]]+`
	timeWords   = `(?:,? ?\b(?:took|in|time|elapsed)\b:?)*`
	measure     = timeWords + `(?:^|[\s(\[:=~/])(?:\d+m)?\d[\d.,]*(?:e-?\d+)? ?(?:(?:[nuµμm]|nano|micro|milli)?(?:s|secs?|seconds?)|[km]i?b)(?:[,.;:"]?(?:\s|$)|[)\]/])`
	bareTime    = `(?:^|[(\[,|])[\W_]*(?:\pL+ )?(?:time|timing|took|elapsed|duration|runtime)\b[ :=]*[\d.]+(?:e-?\d+)?\W*$`
	timestamp   = `\b\d+:\d\d:\d\d(?:\.\d+)?|\b\d{4}[-/]\d\d[-/]\d\d\b`
	inputFile   = `[\w./-]+\.(?:txt|in|input)\b`
	puzzleName  = `(?:\b20\d\d\W{0,3})?\bday\W?\d\d?(?:\b|_)|\b(?:aoc|code|year)\W?20\d\d\b`
)

// What is known to be no answer:
var (
	noise      = text.Pattern(`(?i)` + strings.Join([]string{expectation, measure, bareTime, timestamp, inputFile, puzzleName}, "|"))
	roundCount = text.Pattern(`(?i)\b\d+ (?:round|iteration|generation)s?\b|\b(?:round|iteration|generation)s?[ :=]+\d+\b`)
	// Words that say how a run goes, and those that a program leaves for another, such as _parse.
	filler = text.Pattern(`(?i)^(?:_\w+|done|finished|ok|success|solved|start(?:ed|ing)?|running|solving|loading|reading|parsing|input|` +
		`example|the|is|in|took|time|total|elapsed|completed?|answers?|results?|solutions?|output)$`)
	// A heading announces what follows.
	heading = text.Pattern(`^[\pL\s]*(?::|\.\.\.|…)$`)
	// A lead-in names the value after it, as in "Seats: 5", "the code is abc" or "n=5".
	leadIn       = text.Pattern(`^[^\pL\pN(\[{"']*(?:\pL[\pL\pN\s_'-]*?(?::\s|\s?[-=]>|\s?→|\s[:=]\s|\sis:?\s|\pL[:=])|\pL=)`)
	ownNumber    = text.Pattern(`(?:^|\s)-?\d`)
	failure      = text.Pattern(`^(?:Left \S+$|(?i:(?:error|exception|panic)(?::| at\b)|no (?:answer|solution)\b))`)
	calledAnswer = text.Pattern(`(?i)\b(?:answer|result|solution)\b`)
)

// withoutNoise keeps the brackets and quotes that noise stood in.
func withoutNoise(text string) string {
	if !hasDigit(text) && !hasAny(text, "expect", "want", "should", ".txt", ".in") {
		return text
	}
	keepBrackets := func(found string) string {
		return " " + strings.Map(func(r rune) rune {
			if strings.ContainsRune(`()[]"`, r) {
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
	printed := strings.TrimSpace(text)
	text = strings.TrimSpace(withoutNoise(printed))
	// In "it appears after 5 seconds", the noise may have been the answer.
	lostItsNumber := hasDigit(printed) && !hasDigit(text) && len(piecesOf(withoutLeadIn(text))) > 1 && !isWrapped(strings.Join(piecesOf(text), " "))
	switch {
	case failure().MatchString(text):
		return finding{answers: []string{""}, strength: inSentence}
	case heading().MatchString(text), lostItsNumber:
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
	pieces := piecesOf(withoutLeadIn(text))
	f := r.findingOf(pieces)
	f.source = text
	all := piecesOf(text)
	standsAlone := len(all) == 1 || slices.Equal(all, pieces) && !slices.ContainsFunc(all, isWord) || isWrapped(text)
	isWords := len(pieces) > 1 && slices.Equal(f.answers, []string{strings.Join(pieces, " ")}) && slices.ContainsFunc(pieces, isWord)
	if f.answers != nil && !isWords && (labelled || standsAlone || calledAnswer().MatchString(text)) {
		f.strength = bare
	}
	return f
}

// findingOf takes the pieces as one value, or else as a sentence.
func (r Reader) findingOf(pieces []string) finding {
	whole := strings.Join(pieces, " ")
	values := slices.DeleteFunc(slices.Clone(pieces), isWord)
	telling := slices.DeleteFunc(slices.Clone(pieces), isFiller)
	var answers []string
	switch {
	case isPlaceholder(whole):
		answers = []string{""}
	case r.Numbers:
		answers = wholeNumbersIn(whole)
	case len(telling) == 0:
	case slices.ContainsFunc(values, isLeftOpen):
		answers = unclear(whole) // it goes on in the next line
	case len(pieces) == 1 || len(values) == len(pieces) || isWrapped(whole):
		answers = []string{valueOf(whole)}
	case slices.ContainsFunc(values, isNumeric):
		answers = valuesOfSentence(pieces)
	case len(telling) == 1:
		answers = []string{valueOf(telling[0])}
	default:
		return wordsFinding(whole)
	}
	if answers == nil {
		return finding{}
	}
	return finding{answers: answers, strength: inSentence}
}

// valuesOfSentence leaves out the plain words, but for a last one after a colon, as in "after 100 moves: abcd".
func valuesOfSentence(pieces []string) (values []string) {
	for i, piece := range pieces {
		if !isWord(piece) || i > 0 && i == len(pieces)-1 && strings.HasSuffix(pieces[i-1], ":") {
			values = append(values, valueOf(piece))
		}
	}
	return values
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
	inner, bracketed := cutBrackets(strings.NewReplacer("{", "(", "}", ")").Replace(text))
	if bracketed {
		text = inner
	} else if first, _, _ := strings.Cut(text, " "); isWord(first) {
		return nil
	}
	if (r.Numbers || bracketed) && r.Part == 0 {
		text = strings.ReplaceAll(text, ",", ", ")
	}
	halves := splitOutsideBrackets(text)
	if len(halves) != 2 || r.Numbers && !hasDigit(halves[1]) {
		return nil
	}
	return []string{valueOf(halves[0]), valueOf(halves[1])}
}
