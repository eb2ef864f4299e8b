package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// Of a chatty solver's output, this many lines from each end are searched, each up to this length.
const maxLines, maxLineLength = 2000, 1000

// blank stands where noise was. Unlike a space, it keeps "took" from claiming the number beyond.
const blank = " \x00 "

type answerPatterns struct{ color, noise, timing, trial, plain, label, direct, number, bare, bareLine, grouped *regexp.Regexp }

// patterns are compiled on first use: most runs of the program check nothing.
var patterns = sync.OnceValue(func() answerPatterns {
	const number, steps = `(?:\d{1,3}(?:,\d{3})+|\d+)\b`, `(?:round|iteration|step|generation)s?\b`
	return answerPatterns{
		color: regexp.MustCompile(`\x1b\[[0-9;?]*[a-zA-Z]`),
		// Durations, clock times, dates, fractions, counts of rounds, and the puzzle's year and day.
		noise: regexp.MustCompile(`(?i)\d[\d.,]*(?:e-?\d+)? ?(?:(?:[nuµμm]|nano|micro|milli)?(?:s|secs?|seconds?)|[km]i?b)\b|` +
			`\b\d+:\d\d:\d\d(?:\.\d+)?|\b\d{4}[-/]\d\d[-/]\d\d|\b\d+\.\d*[1-9]\d*(?:e-?\d+)?|\b0\.0+\b|` +
			`\b\d{1,3} ` + steps + `|\b` + steps + `[ :=]+\d+|` +
			`(?:20(?:15|20)\W{0,3})?\bday\W?\d\d?(?:\b|_)|\b(?:aoc|code|year)\W?20(?:15|20)\b`),
		timing: regexp.MustCompile(`(?i)\b(?:time|timing|took|elapsed|duration|runtime)\b[^\d\x00,;]*\d+`),
		trial:  regexp.MustCompile(`(?i)\b(?:example|sample|test)s?\b`),
		// A whole number written as a fraction, and an aunt's whole line.
		plain: regexp.MustCompile(`(?i)(\d)\.0+\b|(\bsue \d+):(?:,? *[a-z]+: *\d+)+`),
		label: regexp.MustCompile(`(?i)(?:\b|_)(?:(?:part[ei]{0,2}|teil|deel|pt|p|star|puzzle|task|solution|answer)[ _#.-]*(?:(0?1|one|a|i)|(0?2|two|b|ii))\b|(silver|first)\b|(gold|second)\b)|` +
			`^\W*(?:(1|a)|(2|b))(?:[:)\]]|\. )`),
		direct:   regexp.MustCompile(`(?i)^(?:[^\w-]|- |--+|->|answer|result|solution|is|aunt|sue)*(-?` + number + `)`),
		number:   regexp.MustCompile(`(?:\B-)?\b` + number),
		bare:     regexp.MustCompile(`(?:\B-)?\b\d+\b`),
		bareLine: regexp.MustCompile(`^[\d\s\x00,;()\[\]-]+$`),
		grouped:  regexp.MustCompile(`^\s*\d,\d{3}\s*$`),
	}
})

// answers finds what the solver printed for parts 1 and 2. What is expected
// only settles which of several numbers in a labelled sentence is meant.
func (c *checker) answers(output string, parts [2]*record.CheckedPart) [2]*int64 {
	if c.Answer != nil {
		return c.byPattern(output)
	}
	lines := tellingLines(output)
	answers, firstLabel := byLabel(lines, parts)
	if answers == [2]*int64{} {
		return c.byPosition(lastNumbers(lines, 2))
	}
	if before := lastNumbers(lines[:firstLabel], 1); answers[0] == nil && len(before) > 0 {
		answers[0] = parseNumber(before[0]) // some label only the second part
	}
	return answers
}

// tellingLines are the lines that may hold a label or an answer, cleared of noise.
func tellingLines(output string) (lines []string) {
	for line := range strings.Lines(output) {
		if strings.ContainsAny(line, "0123456789aeio") {
			lines = append(lines, line[:min(len(line), maxLineLength)])
		}
	}
	if len(lines) > 2*maxLines {
		lines = slices.Delete(lines, maxLines, len(lines)-maxLines)
	}
	p, printedByR := patterns(), strings.Count("\n"+output, "\n[1] ") > 1
	for i, line := range lines {
		if printedByR {
			line = strings.TrimPrefix(line, "[1] ")
		}
		line = p.noise.ReplaceAllString(p.color.ReplaceAllString(line, ""), blank)
		lines[i] = p.plain.ReplaceAllString(p.timing.ReplaceAllString(line, blank), "$1$2")
	}
	// Many print the example's answers first.
	if others := slices.DeleteFunc(slices.Clone(lines), p.trial.MatchString); len(lastNumbers(others, 1)) > 0 {
		return others
	}
	return lines
}

// lastNumbers prefers lines of nothing but numbers to numbers in prose.
func lastNumbers(lines []string, n int) []string {
	p := patterns()
	var bare, all []string
	for _, line := range lines {
		numbers := p.bare.FindAllString(line, -1)
		if p.grouped.MatchString(line) && len(lines) > 1 {
			numbers = []string{line}
		}
		all = append(all, numbers...)
		if p.bareLine.MatchString(line) {
			bare = append(bare, numbers...)
		}
	}
	if len(bare) > 0 {
		all = bare
	}
	return all[max(0, len(all)-n):]
}

// byLabel reads "Part 1" and its like. Best is a number right after the label;
// then one in the label's sentence; then one on a line below. Of equals, the later stands.
func byLabel(lines []string, parts [2]*record.CheckedPart) (answers [2]*int64, firstLabel int) {
	const below, inSentence, direct = 1, 2, 3
	p, open := patterns(), -1
	var ranks [2]int
	offer := func(part, rank int, text string) {
		numbers := p.number.FindAllString(text, -1)
		if len(numbers) == 0 || rank < ranks[part] {
			return
		}
		pick := slices.IndexFunc(numbers, func(number string) bool {
			n := parseNumber(number)
			return parts[part] != nil && n != nil && *n == parts[part].Expected
		})
		answers[part], ranks[part] = parseNumber(numbers[max(pick, 0)]), rank
	}
	for at, line := range lines {
		labels := p.label.FindAllStringSubmatchIndex(line, -1)
		if len(labels) == 0 && open >= 0 {
			offer(open, below, line)
		}
		for i, label := range labels {
			if open < 0 {
				firstLabel = at
			}
			open = slices.IndexFunc(label[2:], func(offset int) bool { return offset >= 0 }) / 2 % 2
			after := line[label[1]:]
			if i+1 < len(labels) {
				after = line[label[1]:labels[i+1][0]]
			}
			if found := p.direct.FindStringSubmatch(after); found != nil {
				offer(open, direct, found[1])
			} else if len(labels) == 1 {
				offer(open, inSentence, after+blank+line[:label[0]])
			} else {
				offer(open, inSentence, after)
			}
		}
	}
	return answers, firstLabel
}

// byPattern takes groups named part1 and part2; or else all groups of all matches, in order.
func (c *checker) byPattern(output string) (answers [2]*int64) {
	var unnamed []string
	for _, found := range c.Answer.FindAllStringSubmatch(output, 1000) {
		for group, text := range found {
			part := slices.Index([]string{"part1", "part2"}, c.Answer.SubexpNames()[group])
			switch {
			case text == "" || group == 0 && len(found) > 1:
			case part >= 0:
				answers[part] = parseNumber(text)
			default:
				unnamed = append(unnamed, text)
			}
		}
	}
	if answers != [2]*int64{} {
		return answers
	}
	return c.byPosition(unnamed[:min(len(unnamed), 2)])
}

// byPosition takes two numbers as the two parts, and one alone as the first part that is judged.
func (c *checker) byPosition(numbers []string) (answers [2]*int64) {
	for i, number := range numbers {
		if len(numbers) == 1 && c.Part == 2 {
			i = 1
		}
		answers[i] = parseNumber(number)
	}
	return answers
}

func parseNumber(text string) *int64 {
	n, err := strconv.ParseInt(strings.ReplaceAll(strings.TrimSpace(text), ",", ""), 10, 64)
	if err != nil {
		return nil
	}
	return &n
}
