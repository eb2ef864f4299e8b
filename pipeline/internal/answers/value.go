package answers

import (
	"cmp"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

var (
	// A wrapper is a language's way of printing one value, which is its only group that matches.
	wrapper = text.Pattern(`^(?:(?:Some|Ok|Just|Right|Success|Optional|BigInt|Decimal|(?:np|numpy)\.\w+)(?:\((.*)\)|\[(.*)\]| (\S+|\(.*\)))|` +
		`\{:ok, (.*)\}|[(\[]([^\s,()\[\]]+),?[)\]]|b?"([^"]*)"|b?'([^']*)'|` + "`([^`]*)`|" + `(-?\d+)(?:\.0+|[nN]|U?L))$`)
	placeholder = text.Pattern(`(?i)^[<(\[]?(?:none|null|nil|nothing|undefined|nan|n/a|unknown|unsolved|unimplemented|to ?do|tbd|wip|err\(.*|object object|` +
		`not (?:yet )?\pL+(?: yet)?|no (?:answer|solution|result)(?: found| yet)?|merry christmas|happy holidays)[>)\].!]*$`)
	number    = text.Pattern(`^-?\d+$`)
	anyNumber = text.Pattern(`(?:\B-)?\b\d{1,3}(?:,\d{3})+\b|(?:\B-)?\b\d+(?:\.\d+|[nN]|U?L)?\b`)
)

// isPlaceholder is true of what a program prints in place of an answer that it does not have.
func isPlaceholder(text string) bool { return placeholder().MatchString(text) }

func isWrapped(text string) bool { return wrapper().MatchString(text) }

// valueOf is empty for a placeholder.
func valueOf(piece string) string {
	value := trimPunctuation(piece)
	for groups := wrapper().FindStringSubmatch(value); groups != nil; groups = wrapper().FindStringSubmatch(value) {
		value = strings.TrimSpace(cmp.Or(groups[1:]...))
	}
	if isPlaceholder(value) {
		return ""
	}
	return value
}

// wholeNumbersIn is for a puzzle whose answers are known to be such, so that nothing else can be one.
func wholeNumbersIn(text string) (numbers []string) {
	for _, found := range anyNumber().FindAllString(text, -1) {
		if whole := valueOf(strings.ReplaceAll(found, ",", "")); number().MatchString(whole) {
			numbers = append(numbers, whole)
		}
	}
	return numbers
}
