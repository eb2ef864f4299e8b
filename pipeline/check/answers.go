package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// maxScanned is how much of each end of a chatty solver's output is searched for answers.
const maxScanned = 64 << 10

type answerPatterns struct{ noise, timing, label, direct, number, bare, bareLine *regexp.Regexp }

// patterns are compiled on first use: most runs of the program check nothing.
var patterns = sync.OnceValue(func() answerPatterns {
	const number = `-?(?:\d{1,3}(?:,\d{3})+|\d+)\b`
	return answerPatterns{
		// Colours, durations, clock times, dates, fractions, and the puzzle's year and day.
		noise: regexp.MustCompile(`(?i)\x1b\[[0-9;?]*[a-z]|\d[\d.,]*(?:e-?\d+)? ?(?:(?:[nuµμm]|nano|micro|milli)?(?:s|secs?|seconds?)|[km]i?b)\b|` +
			`\b\d+:\d\d:\d\d(?:\.\d+)?|\b\d{4}[-/]\d\d[-/]\d\d|\b\d+\.\d*[1-9]\d*(?:e-?\d+)?|` +
			`(?:20(?:15|20)\W{0,3})?\bday\W?\d\d?(?:\b|_)|\b(?:aoc|code|year)\W?20(?:15|20)\b`),
		timing: regexp.MustCompile(`(?i)\b(?:time|timing|took|elapsed|duration|runtime)\b[^\d\n,;]*\d+`),
		label: regexp.MustCompile(`(?im)(?:\b|_)(?:(?:part|pt|p|star|puzzle|task|solution|answer)[ _#.-]*(?:(1|one|a|i)|(2|two|b|ii))\b|(silver|first)\b|(gold|second)\b)|` +
			`^\W*(?:(1|a)|(2|b))(?:[:)\]]|\. )`),
		direct:   regexp.MustCompile(`(?i)^(?:[^\w-]|- |--+|->|answer|result|solution|is|aunt|sue)*(` + number + `)`),
		number:   regexp.MustCompile(`(?i)(?:([:=]|\bis)\s*)?(?:^|\B-|\b)(?:\d{1,3}(?:,\d{3})+|\d+)\b`),
		bare:     regexp.MustCompile(`(?:\B-)?\b\d+\b`),
		bareLine: regexp.MustCompile(`^[\d\s,;()\[\]-]+$`),
	}
})

// answers finds what the solver printed for parts 1 and 2.
func (c *checker) answers(output string) [2]*int64 {
	if c.Answer != nil {
		return c.byPattern(output)
	}
	if len(output) > 2*maxScanned {
		output = output[:strings.LastIndexByte(output[:maxScanned], '\n')+1] + output[len(output)-maxScanned:]
	}
	p := patterns()
	output = p.timing.ReplaceAllString(p.noise.ReplaceAllString(output, " "), " ")
	if labelled := byLabel(output); labelled != [2]*int64{} {
		return labelled
	}
	// Lines of nothing but numbers beat numbers in prose.
	var bare, all []string
	for line := range strings.Lines(output) {
		numbers := p.bare.FindAllString(line, -1)
		if all = append(all, numbers...); p.bareLine.MatchString(line) {
			bare = append(bare, numbers...)
		}
	}
	if len(bare) > 0 {
		all = bare
	}
	return c.byPosition(all[max(0, len(all)-2):])
}

// byLabel reads what follows "Part 1" and its like. A number right after the
// label beats one further on, and of two such the later stands.
func byLabel(output string) (answers [2]*int64) {
	p := patterns()
	labels := p.label.FindAllStringSubmatchIndex(output, -1)
	for i, label := range labels {
		group := slices.IndexFunc(label[2:], func(at int) bool { return at >= 0 }) / 2
		part, after := group%2, output[label[1]:]
		if i+1 < len(labels) {
			after = output[label[1]:labels[i+1][0]]
		}
		if found := p.direct.FindStringSubmatch(after); found != nil {
			answers[part] = parseNumber(found[1])
		} else if answers[part] == nil {
			answers[part] = likeliest(after)
		}
	}
	return answers
}

// likeliest takes from prose the first number that follows a colon, an equals sign or "is", or else the first.
func likeliest(prose string) *int64 {
	found := patterns().number.FindAllStringSubmatch(prose, 10)
	if len(found) == 0 {
		return nil
	}
	best := found[max(0, slices.IndexFunc(found, func(f []string) bool { return f[1] != "" }))]
	return parseNumber(strings.TrimPrefix(best[0], best[1]))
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
