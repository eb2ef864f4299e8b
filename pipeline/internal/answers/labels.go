package answers

import (
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A labelRule finds the words that say which part a line is about. The groups of its pattern take turns: one for the first part, one for the second.
type labelRule struct {
	pattern func() *regexp.Regexp
	clues   []string // a line with a label has one of them
}

var (
	label = labelRule{
		text.Pattern(`(?i)(?:\b|_)(?:(?:part[ei]{0,2}|teil|deel|pt|problem|star|puzzle|task|solution|answer)[ _#.-]*(?:(0?1|one|a|i)|(0?2|two|b|ii))|` +
			`(?:p|day\W?\d\d?[.-])(?:(1)|(2))|day\W?\d\d?(?:(a)|(b)))\b|` +
			`^\d\d?(?:(a)|(b)):|^[\s|\d]*\|\s*(?:(\*)|(\*\*))\s*\|`),
		strings.Fields("part teil deel pt problem star puzzle task solution answer p1 p2 day a: b: *"),
	}
	weakLabel = labelRule{
		text.Pattern(`(?i)^\W*(?:(1|a|silver)|(2|b|gold))(?:[:)\]]|\. )|\b(?:(first)|(second))\b`),
		strings.Fields("1: 2: 1) 2) 1] 2] 1. 2. a: b: a) b) a] b] a. b. silver gold first second"),
	}
)

// goesOn matches after what only looks like a label, as in "answer 2,045" or the list "p1,q7".
var goesOn = text.Pattern(`^(?:\.\d|,\S)`)

// A mark is one label in a line.
type mark struct{ part, start, end int }

func (rule labelRule) find(text string) (marks []mark) {
	if !hasAny(text, rule.clues...) {
		return nil
	}
	for _, at := range rule.pattern().FindAllStringSubmatchIndex(text, -1) {
		group := slices.IndexFunc(at[2:], func(offset int) bool { return offset >= 0 }) / 2
		if !goesOn().MatchString(text[at[1]:]) {
			marks = append(marks, mark{part: group % 2, start: at[0], end: at[1]})
		}
	}
	return marks
}

func (rule labelRule) marks(l line) bool { return len(rule.find(l.text)) > 0 }

func (rule labelRule) marksBoth(lines []line) bool {
	var marked [2]bool
	for _, l := range lines {
		for _, m := range rule.find(l.text) {
			marked[m.part] = true
		}
	}
	return marked[0] && marked[1]
}

// A section is all that stands with one part's labels.
type section struct {
	labelled bool
	findings []finding // on the labels' lines
	unread   string    // a text after a label in which we have found nothing
	below    []line    // after a label whose line has no plain answer
}

// reading is unclear if the part has both an answer and a placeholder, or only text that we cannot read.
func (s section) reading(below []finding) Reading {
	answers := s.answers(below)
	reading := readingOf(answers)
	switch {
	case len(answers) == 0 && s.unread != "":
		return unclear(s.unread)
	case len(reading) > 0 && slices.Contains(answers, ""):
		return unclear(answers...)
	}
	return reading
}

// answers drops mere words, and the sentences below a label, only in favour of a bare answer.
func (s section) answers(below []finding) (answers []string) {
	all := slices.Concat(s.findings, below)
	if slices.ContainsFunc(all, func(f finding) bool { return f.strength == bare }) {
		return answersOf(slices.Concat(s.findings, strongest(below, 1)))
	}
	for _, f := range all {
		answers = append(answers, f.answers...)
	}
	return answers
}

// byLabel has no readings if there is no label.
func (r Reader) byLabel(lines []line, rule labelRule) (readings [2]Reading) {
	var sections [2]section
	var before, after []line // those of no section: before the first label, and after it
	rest := &before
	for _, l := range lines {
		marks := rule.find(l.text)
		if len(marks) == 0 {
			*rest = append(*rest, l)
		}
		for i, m := range marks {
			s := &sections[m.part]
			own := r.findAtLabel(l.text, marks, i)
			s.labelled, s.findings = true, append(s.findings, own)
			if printed := textAfter(l.text, marks, i); own.strength == nothing && !r.Numbers && mayHideAnswer().MatchString(printed) {
				s.unread = printed
			}
			rest = &s.below
			if own.strength == bare {
				rest = &after
			}
		}
	}
	if rest == &before {
		return readings
	}
	// Some label only one part.
	if !sections[0].labelled {
		sections[0].below, before = before, nil
	}
	if !sections[1].labelled {
		sections[1].findings = slices.DeleteFunc(r.findAll(after), func(f finding) bool { return f.strength != bare })
		after = nil
	}
	for part, s := range sections {
		readings[part] = s.reading(r.findAll(s.below))
	}
	return withStrayPictures(readings, slices.Concat(before, after))
}

// labelEnd is what parts a label from its answer.
var labelEnd = text.Pattern(`^["']?[\s\])]*(?:[:=]>?(?:["'],)?|->|→)?`)

// textAfter is what stands between a label and the next. It leaves out the brackets and quotes
// that were opened before the label, or for the next, as in {"part1": 5, "part2": 7}.
func textAfter(text string, marks []mark, i int) string {
	end := len(text)
	if i+1 < len(marks) {
		end = marks[i+1].start
	}
	own := labelEnd().ReplaceAllString(text[marks[i].end:end], "")
	open, quotes := depth(own), map[string]int{`"`: strings.Count(own, `"`), "'": strings.Count(own, "'")}
	for own = strings.TrimSpace(own); own != ""; own = strings.TrimSpace(own[:len(own)-1]) {
		switch last := own[len(own)-1:]; {
		case depth(last) < 0 && open < 0:
			open++
		case quotes[last]%2 == 1:
			quotes[last]--
		case end == len(text) || last != "," && last != ":":
			return own
		}
	}
	return own
}

// findAtLabel also looks before a line's only label, where a number may stand, as in "2045 in part 2".
func (r Reader) findAtLabel(text string, marks []mark, i int) finding {
	found := r.findIn(textAfter(text, marks, i), true)
	if len(marks) > 1 {
		return found
	}
	earlier := r.findIn(strings.TrimRight(text[:marks[i].start], `([{"' `), true)
	if earlier.strength != bare || !slices.ContainsFunc(earlier.answers, hasDigit) {
		return found
	}
	if found.strength > inWords {
		earlier.answers = append(earlier.answers, found.answers...)
	}
	return earlier
}

// mayHideAnswer is true of a text that has a number, or marks that are more than a rule or a tick.
var mayHideAnswer = text.Pattern(`\d|[#<>^][.<>^]|\.#`)

// withStrayPictures is for a solver that prints its letters as it goes, and something else at the part's label.
func withStrayPictures(readings [2]Reading, others []line) [2]Reading {
	var pictures []string
	for _, l := range others {
		if l.picture != nil && l.picture.strength == bare {
			pictures = append(pictures, l.picture.answers...)
		}
	}
	if slices.Contains(pictures, readings[0].Answer()) || slices.Contains(pictures, readings[1].Answer()) {
		return readings
	}
	part := 1
	if len(readings[0]) == 0 && len(readings[1]) > 0 {
		part = 0
	}
	readings[part] = readingOf(append(readings[part], pictures...))
	return readings
}
