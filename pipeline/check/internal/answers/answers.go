// Package answers reads what a solver has printed. It does no I/O, and never knows the right answer.
package answers

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/puzzlebatch/batch/inputs/text"
)

// Of a chatty solver's output, this many lines from each end are searched, each up to this length.
const maxLines, maxLineLength = 2000, 4000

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
	for _, candidate := range r[:min(len(r), most)] {
		shown = append(shown, text.Quote(candidate))
	}
	if len(r) > most {
		shown = append(shown, "another")
	}
	return strings.Join(shown, " or ")
}

// distinct keeps enough to show that a reading is unclear.
func distinct(candidates []string) (r Reading) {
	for _, c := range candidates {
		if len(r) < 5 && !slices.Contains(r, c) {
			r = append(r, c)
		}
	}
	return r
}

// A Reader finds the answers in a solver's output.
type Reader struct {
	Part    int            // if only one is wanted
	Alone   bool           // the solver is a program for that part
	Numbers bool           // the puzzle's answers are whole numbers
	Pattern *regexp.Regexp // the user's, which replaces all rules
}

type rules struct{ color, noise, example, label, weakLabel, aside, count, number, separator *regexp.Regexp }

// patterns are compiled on first use: most runs of the program check nothing.
var patterns = sync.OnceValue(func() rules {
	const first, second = `(0?1|one|a|i)`, `(0?2|two|b|ii)`
	return rules{
		color: regexp.MustCompile(`\x1b\[[0-9;?]*[a-zA-Z]`),
		// What the solver expected, durations, sizes, clock times, dates, and the puzzle's year and day.
		noise: regexp.MustCompile(`(?i)\b(?:expect\w*|want\w*|should)(?: (?:answer|result|value|output|is|was|be))*[ :=]+[^\s)\]]+|` +
			`\b\d[\d.,]*(?:e-?\d+)? ?(?:(?:[nuµμm]|nano|micro|milli)?(?:s|secs?|seconds?)|[km]i?b)\b|` +
			`\b\d+:\d\d:\d\d(?:\.\d+)?|\b\d{4}[-/]\d\d[-/]\d\d\b|` +
			`(?:\b20\d\d\W{0,3})?\bday\W?\d\d?(?:\b|_)|\b(?:aoc|code|year)\W?20\d\d\b|` +
			`(?:^|[(\[,|])[\W_]*(?:\pL+ )?(?:time|timing|took|elapsed|duration|runtime)\b[ :=]*[\d.]+(?:e-?\d+)?\W*$`),
		example: regexp.MustCompile(`(?i)\b(?:examples?|sample|test)\b`),
		label: regexp.MustCompile(`(?i)(?:\b|_)(?:(?:part[ei]{0,2}|teil|deel|pt|problem|star|puzzle|task|solution|answer)[ _#.-]*(?:` + first + `|` + second + `)|` +
			`(?:p|day\W?\d\d?[.-])(?:(1)|(2))|day\W?\d\d?(?:(a)|(b)))\b`),
		weakLabel: regexp.MustCompile(`(?i)^\W*(?:(1|a|silver)|(2|b|gold))(?:[:)\]]|\. )|\b(?:(first)|(second))\b`),
		aside:     regexp.MustCompile(`\([^()]*\)|\[[^\[\]]*\]`),
		count:     regexp.MustCompile(`(?i)\b\d+ (?:round|iteration|generation)s?\b|\b(?:round|iteration|generation)s?[ :=]+\d+\b`),
		number:    regexp.MustCompile(`(?:\B-)?\b\d{1,3}(?:,\d{3})+\b|(?:\B-)?\b\d+(?:\.\d+)?\b`),
		separator: regexp.MustCompile(`^.*(?:[:=](?:\s|$)|[-=]>|\pL[:=]|→)|^\s*[:=]`),
	}
})

func stripColor(output string) string {
	if !strings.Contains(output, "\x1b") {
		return output
	}
	return patterns().color.ReplaceAllString(output, "")
}

// Read gives a reading for each part.
func (r Reader) Read(output string) [2]Reading {
	if r.Pattern != nil {
		return r.byPattern(output)
	}
	if words := strings.Fields(output[:min(len(output), 200)]); len(output) < 200 && strings.Trim(output, "0123456789 \r\n") == "" {
		return r.byPosition(words) // the usual case needs none of the rules
	}
	lines := r.usefulLines(stripColor(output))
	if readings := r.byLabel(lines, patterns().label); len(readings[0])+len(readings[1]) > 0 {
		return readings
	}
	// Such labels may be anything, unless each part has one.
	if readings := r.byLabel(lines, patterns().weakLabel); len(readings[0]) > 0 && len(readings[1]) > 0 {
		return readings
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return len(labelsIn(line, patterns().label)) > 0 })
	return r.byPosition(r.unlabelled(lines, r.needed()))
}

func (r Reader) needed() int {
	if r.Part != 0 {
		return 1
	}
	return 2
}

// usefulLines leaves out those that are only a picture, and those about an example unless nothing else has an answer.
func (r Reader) usefulLines(output string) (lines []string) {
	for line := range strings.Lines(output) {
		if strings.Trim(line, "#.L \t\r\n-=*_~") != "" {
			lines = append(lines, strings.TrimSpace(line[:min(len(line), maxLineLength)]))
		}
	}
	if len(lines) > 2*maxLines {
		lines = slices.Delete(lines, maxLines, len(lines)-maxLines)
	}
	others := slices.DeleteFunc(slices.Clone(lines), patterns().example.MatchString)
	if slices.ContainsFunc(others, func(line string) bool { return len(r.candidates(patterns().label.ReplaceAllString(line, ":"))) > 0 }) {
		return others
	}
	return lines
}

// candidates are the words of a text that may be an answer. Those in brackets,
// and counts of rounds, are so only if there is no other.
func (r Reader) candidates(text string) []string {
	p := patterns()
	text = p.noise.ReplaceAllString(text, " ")
	plain := p.aside.ReplaceAllString(text, " ")
	for _, part := range []string{p.count.ReplaceAllString(plain, " "), plain, text} {
		if found := r.words(part); len(found) > 0 {
			return found
		}
	}
	return nil
}

func (r Reader) words(text string) (found []string) {
	if r.Numbers {
		for _, number := range patterns().number.FindAllString(text, -1) {
			whole, fraction, _ := strings.Cut(number, ".")
			if strings.Trim(fraction, "0") == "" {
				found = append(found, strings.ReplaceAll(whole, ",", ""))
			}
		}
		return found
	}
	// A word with a digit, or the only one after the last colon.
	before, after := "", text
	if at := patterns().separator.FindStringIndex(text); at != nil {
		before, after = text[:at[1]], text[at[1]:]
	}
	last := wordsOf(after)
	for _, w := range slices.Concat(wordsOf(before), last) {
		if strings.ContainsAny(w, "0123456789") {
			found = append(found, w)
		}
	}
	if len(last) == 1 && !slices.Contains(found, last[0]) {
		found = append(found, last[0])
	}
	return found
}

// wordsOf drops the marks around each word, and those that stand alone.
func wordsOf(text string) (words []string) {
	for w := range strings.FieldsSeq(text) {
		w = strings.TrimRight(strings.TrimLeft(w, `"'([{*`), `"')]}*.,;:!`)
		if strings.ContainsFunc(w, isWordy) {
			words = append(words, w)
		}
	}
	return words
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// unlabelled prefers lines of nothing but answers to prose, if those have enough.
func (r Reader) unlabelled(lines []string, needed int) []string {
	var bare, all []string
	for _, line := range lines {
		found := r.candidates(line)
		all = append(all, found...)
		rest := patterns().noise.ReplaceAllString(patterns().aside.ReplaceAllString(line, " "), " ")
		if len(wordsOf(rest)) <= len(found) {
			bare = append(bare, found...)
		}
	}
	if len(bare) >= needed {
		return bare
	}
	return all
}

// byLabel gives a part the line of its label, or if that has no plain answer, the lines below it too.
func (r Reader) byLabel(lines []string, label *regexp.Regexp) (readings [2]Reading) {
	labelled := false
	var found [2][]string
	var mentioned [2]bool
	var below []string // the lines since the last label
	open := -1         // whose those are
	closeSection := func() {
		if open >= 0 {
			found[open] = append(found[open], r.unlabelled(below, 1)...)
		}
		below = nil
	}
	var preface []string
	for _, line := range lines {
		labels := labelsIn(line, label)
		if len(labels) == 0 {
			below = append(below, line)
			continue
		}
		if !labelled {
			preface, below = below, nil
		}
		closeSection()
		labelled = true
		for i, at := range labels {
			part := partOf(at)
			own := line[at[1]:]
			if i+1 < len(labels) {
				own = line[at[1]:labels[i+1][0]]
			} else if i == 0 {
				own = line[:at[0]] + " : " + own
			}
			found[part] = append(found[part], r.candidates(own)...)
			mentioned[part] = true
			open = part
			if len(r.words(withoutAsides(own))) > 0 {
				open = -1
			}
		}
	}
	if !labelled {
		return readings
	}
	closeSection()
	if !mentioned[0] { // some label only the second part
		found[0] = r.unlabelled(preface, 1)
	}
	return [2]Reading{distinct(found[0]), distinct(found[1])}
}

func withoutAsides(text string) string {
	p := patterns()
	return p.count.ReplaceAllString(p.aside.ReplaceAllString(p.noise.ReplaceAllString(text, " "), " "), " ")
}

func labelsIn(line string, label *regexp.Regexp) [][]int {
	return slices.DeleteFunc(label.FindAllStringSubmatchIndex(line, -1), func(at []int) bool { return goesOn().MatchString(line[at[1]:]) })
}

// partOf is 0 or 1. A label's groups take turns: one for the first part, one for the second.
func partOf(at []int) int {
	group := slices.IndexFunc(at[2:], func(offset int) bool { return offset >= 0 }) / 2
	return group % 2
}

// goesOn matches after what only looks like a label, as in "answer 2,045".
var goesOn = text.Pattern(`^[.,]\d`)

// byPosition takes two answers as the two parts, and one as the part that is wanted. More are unclear.
func (r Reader) byPosition(answers []string) (readings [2]Reading) {
	switch {
	case len(answers) == 2 && !r.Alone:
		return [2]Reading{{answers[0]}, {answers[1]}}
	case len(answers) < 2 || r.Alone:
		readings[max(r.Part, 1)-1] = distinct(answers)
		return readings
	}
	unclear := distinct(answers)
	if len(unclear) == 1 {
		unclear = append(unclear, "none")
	}
	return [2]Reading{unclear, unclear}
}

// byPattern takes groups named part1 and part2; or else the first groups of its matches, in order.
func (r Reader) byPattern(output string) (readings [2]Reading) {
	var unnamed []string
	for _, found := range r.Pattern.FindAllStringSubmatch(output, 1000) {
		for group, answer := range found {
			answer = strings.TrimSpace(answer)
			if r.Numbers {
				answer = strings.ReplaceAll(answer, ",", "")
			}
			part := slices.Index([]string{"part1", "part2"}, r.Pattern.SubexpNames()[group])
			switch {
			case answer == "" || group == 0 && len(found) > 1:
			case part >= 0:
				readings[part] = Reading{answer}
			default:
				unnamed = append(unnamed, answer)
			}
		}
	}
	if len(readings[0])+len(readings[1]) > 0 {
		return readings
	}
	return r.byPosition(unnamed[:min(len(unnamed), 2)])
}
