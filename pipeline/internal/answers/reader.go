// Package answers reads what a solver has printed. It does no I/O, and reads without knowing the right answer.
//
// No piece of a line is picked for looking like an answer: where more than one is left, the reading is unclear.
//
//	screen.go   the output ▶ its lines, as a terminal would show them
//	picture.go  rows of cells ▶ one line, with the letters that they spell
//	labels.go   which lines are about which part
//	noise.go    a line ▶ its pieces, less what is known to be no answer
//	shapes.go   those pieces ▶ an answer
//	value.go    a language's way of printing a value ▶ that value
package answers

import (
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A Reading is all that one part's answer may be: nothing, one answer, or several if that is unclear.
type Reading []string

// Answer is empty unless there is exactly one.
func (r Reading) Answer() string {
	if len(r) != 1 {
		return ""
	}
	return r[0]
}

func (r Reading) String() string {
	const most = 4
	var shown []string
	for _, candidate := range r[max(0, len(r)-most):] {
		if candidate != unread {
			shown = append(shown, text.Quote(candidate))
		}
	}
	if len(shown) < len(r) {
		shown = append(shown, "something else")
	}
	return strings.Join(shown, " or ")
}

// readingOf leaves out placeholders and repeats, and keeps only the last few, which come after any debugging.
func readingOf(answers []string) (r Reading) {
	for _, answer := range answers {
		if answer != "" && !slices.Contains(r, answer) {
			r = append(r[max(0, len(r)-4):], answer)
		}
	}
	return r
}

// unread stands in a reading for an answer that we have not found.
const unread = "\x00"

// tooLong is the reading of output that we have not gone through.
var tooLong = Reading{"somewhere in too much output", unread}

// unclear is the reading of answers that cannot be trusted, even if they are all the same.
func unclear(answers ...string) Reading { return readingOf(append(answers, unread)) }

// A Reader finds the answers in a solver's output.
type Reader struct {
	Part    int            // if only one is wanted
	Alone   bool           // the solver is a program for that part
	Numbers bool           // the puzzle's answers are whole numbers
	Pattern *regexp.Regexp // the user's, which replaces all rules
}

// Read gives a reading for each part.
func (r Reader) Read(output string) [2]Reading {
	if r.Pattern != nil {
		return r.byPattern(output)
	}
	if len(output) < 200 && strings.Trim(output, "0123456789 \n") == "" {
		if words := strings.Fields(output); len(words) < 2 || len(words) == 2 && !r.Alone {
			return r.inOrder(words) // the usual case needs none of the rules
		}
	}
	output, isAbridged := abridged(output)
	lines := r.withoutExamples(r.withPictures(screenLines(output)))
	if readings := r.byLabel(lines, label); len(readings[0])+len(readings[1]) > 0 {
		for i := range readings {
			if isAbridged && len(readings[i]) == 0 {
				readings[i] = tooLong
			}
		}
		return readings
	}
	if isAbridged {
		return [2]Reading{tooLong, tooLong}
	}
	// Such labels may be anything, unless each part has one.
	if readings := r.byLabel(lines, weakLabel); len(readings[0]) > 0 && len(readings[1]) > 0 && weakLabel.marksBoth(lines) {
		return readings
	}
	return r.byPosition(slices.DeleteFunc(lines, label.marks))
}

var aboutExample = text.Pattern(`(?i)\b(?:examples?|sample|test)\b`)

// withoutExamples keeps the lines about an example only if nothing else has an answer.
func (r Reader) withoutExamples(lines []line) []line {
	others := slices.DeleteFunc(slices.Clone(lines), func(l line) bool {
		return hasAny(l.text, "ample", "test") && aboutExample().MatchString(l.text)
	})
	hasAnswer := func(l line) bool {
		l.text = label.pattern().ReplaceAllString(l.text, ":")
		return r.find(l).strength > inWords
	}
	if len(others) == len(lines) || slices.ContainsFunc(others, hasAnswer) {
		return others
	}
	return lines
}

// hasAny spares most lines of a long output a slow pattern. The words are in lower case.
func hasAny(text string, words ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// byPosition is for output without labels.
func (r Reader) byPosition(lines []line) [2]Reading {
	needed := 2
	if r.Part != 0 {
		needed = 1
	}
	all := r.findAll(lines)
	kept := strongest(all, needed)
	answers := answersOf(kept)
	if len(answers) != 1 || r.Alone {
		return r.inOrder(answers)
	}
	if pair := r.asPair(kept[0].source); pair != nil {
		return r.inOrder(pair)
	}
	readings := r.inOrder(answers)
	if last := all[len(all)-1]; needed == 2 && last.strength == inWords {
		readings[1] = unclear(last.answers...) // words after the first answer may well be the second
	}
	return readings
}

// inOrder takes two answers as the two parts, and one as the part that is wanted. More are unclear.
func (r Reader) inOrder(answers []string) (readings [2]Reading) {
	switch {
	case len(answers) < 2 || r.Alone:
		readings[max(r.Part, 1)-1] = readingOf(answers)
		return readings
	case len(answers) == 2 && answers[1] != unread:
		return [2]Reading{readingOf(answers[:1]), readingOf(answers[1:])}
	}
	return [2]Reading{unclear(answers...), unclear(answers...)}
}

func (r Reader) find(l line) finding {
	if l.picture != nil {
		return *l.picture
	}
	// Nobody could type a longer answer in, and a list that was printed to debug would hide the real one.
	const longest = 256
	f := r.findIn(l.text, false)
	if slices.ContainsFunc(f.answers, func(answer string) bool { return len(answer) > longest }) {
		return finding{}
	}
	return f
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

// asPair splits what may be both answers in one line: "5 abc", "(5, 7)", and for whole numbers, "283,261".
func (r Reader) asPair(line string) []string {
	line, bracketed := cutBrackets(strings.NewReplacer("{", "(", "}", ")").Replace(withoutName(line)))
	if (r.Numbers || bracketed) && r.Part == 0 {
		line = strings.ReplaceAll(line, ",", ", ")
	}
	halves := split(line)
	if len(halves) != 2 || r.Numbers && !hasDigit(halves[1]) || !bracketed && isWord(halves[0]) {
		return nil
	}
	return []string{valueOf(halves[0]), valueOf(halves[1])}
}
