package answers

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// byPattern takes groups named part1 and part2; or else the first groups of its matches, in order.
func (r Reader) byPattern(output string) (readings [2]Reading) {
	var unnamed []string
	const mostMatches = 100_000 // more take too much memory
	matches := r.Pattern.FindAllStringSubmatch(output, mostMatches)
	if len(matches) == mostMatches {
		return [2]Reading{tooLong, tooLong}
	}
	for _, match := range matches {
		for group, captured := range match {
			if strings.TrimSpace(captured) == "" || group == 0 && len(match) > 1 {
				continue
			}
			if part := slices.Index([]string{"part1", "part2"}, r.Pattern.SubexpNames()[group]); part >= 0 {
				readings[part] = readingOf([]string{r.fromGroup(captured)})
			} else if len(unnamed) < 2 {
				unnamed = append(unnamed, r.fromGroup(captured))
			}
		}
	}
	if len(readings[0])+len(readings[1]) > 0 {
		return readings
	}
	return r.inOrder(unnamed)
}

// fromGroup leaves what the user's pattern has captured as it is, unless that is a picture or a placeholder.
func (r Reader) fromGroup(captured string) string {
	if lines := r.withPictures(screenLines(captured)); len(lines) == 1 && lines[0].picture != nil {
		return lines[0].picture.answers[0]
	}
	if answer := strings.TrimSpace(captured); !isPlaceholder(answer) {
		return answer
	}
	return ""
}

var (
	unsteady       = text.Pattern(`\d{2,}|[^ -&(-~]+`) // numbers, and what is hard to type or to quote
	speaksOfFailed = text.Pattern(`(?i)\b(?:got|fail\w*|but|instead|wrong)\b`)
)

// PatternFor returns a pattern that reads the right answers from an output, if one of those is there and was not read.
func PatternFor(output string, got, right [2]string) string {
	const telling = 3 // characters; a shorter answer may be anywhere by chance
	var choices []string
	overlooked := false
	for part, answer := range right {
		if answer == "" {
			continue
		}
		overlooked = overlooked || len(answer) >= telling && !slices.Contains(got[:], answer)
		place, err := regexp.Compile(`(?m)^(|.*[^\w.,\n-])` + regexp.QuoteMeta(answer) + `(?:[.,]?(?:[^\w.,]|$)).*`)
		if err != nil {
			return ""
		}
		found := place.FindStringSubmatch(output)
		if found == nil || speaksOfFailed().MatchString(found[0]) {
			return ""
		}
		before := unsteady().ReplaceAllString(regexp.QuoteMeta(found[1]), ".+")
		choices = append(choices, fmt.Sprintf(`^%s(?P<part%d>[\w,-]*\w)`, before, part+1))
	}
	expression := "(?m)" + strings.Join(choices, "|")
	pattern, err := regexp.Compile(expression)
	if err != nil || !overlooked {
		return ""
	}
	if read := (Reader{Pattern: pattern}).Read(output); [2]string{read[0].Answer(), read[1].Answer()} != right {
		return ""
	}
	return expression
}
