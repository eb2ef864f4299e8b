package inputs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// An AnswerForm is what a puzzle's answers may be.
type AnswerForm int

// The forms.
const (
	AnyText      AnswerForm = iota
	WholeNumbers            // which are given as plain digits, however they were written
)

var (
	wholeNumber   = text.Pattern(`^\+?(\d+)(?:[.,]00?)?$`)
	scientific    = text.Pattern(`^(\d)[.,]?(\d*)[eE]\+?(\d\d?)$`)
	groupedNumber = text.Pattern(`^([1-9]\d{0,2}(?:[,.' \x{A0}\x{202F}’]\d{3})+)(?:[.,]00?)?$`)
)

// parse is empty if the cell says that no answer is known.
func (form AnswerForm) parse(cell string) (string, error) {
	cell = strings.TrimPrefix(string(text.Trim([]byte(cell))), "'") // by which a spreadsheet keeps text from becoming a number
	switch word := strings.ToLower(cell); {
	case slices.Contains([]string{"", "-", "?", "n/a", "#n/a"}, word):
		return "", nil
	case form == AnyText:
		return cell, nil
	case slices.Contains([]string{"null", "none", "na", "nan"}, word):
		return "", nil
	}
	return digitsOf(cell)
}

// digitsOf reads a whole number as people and spreadsheets write it. An answer is never a fraction, so 2.265 can only be 2265.
func digitsOf(s string) (string, error) {
	// Scientific notation is taken only if it has not rounded any digit away.
	if found := scientific().FindStringSubmatch(s); found != nil {
		if exponent, _ := strconv.Atoi(found[3]); exponent <= len(found[2]) && strings.Trim(found[2][exponent:], "0") == "" {
			s = found[1] + found[2][:exponent]
		}
	}
	found := wholeNumber().FindStringSubmatch(s)
	if found == nil {
		found = groupedNumber().FindStringSubmatch(s)
	}
	if found == nil {
		return "", fmt.Errorf("%s is not a whole number", text.Quote(s))
	}
	n, err := strconv.ParseInt(strings.Join(slices.Collect(runs(found[1], isDigit)), ""), 10, 64)
	if err != nil {
		return "", fmt.Errorf("%s is too large", text.Quote(s))
	}
	return strconv.FormatInt(n, 10), nil
}
