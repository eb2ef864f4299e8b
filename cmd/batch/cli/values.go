package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A parsed is a flag whose text a function takes in.
type parsed struct {
	placeholder, text string
	parse             func(string) error
}

func (p *parsed) String() string { return p.text }
func (p *parsed) Type() string   { return p.placeholder }

func (p *parsed) Set(given string) error {
	p.text = given
	return p.parse(given)
}

func sizeValue(to *int64, initial string) *parsed {
	return &parsed{"SIZE", initial, func(given string) (err error) {
		*to, err = text.ParseSize(given)
		return err
	}}
}

func patternValue(to **regexp.Regexp) *parsed {
	return &parsed{placeholder: "REGEX", parse: func(given string) (err error) {
		*to, err = regexp.Compile(given)
		return err
	}}
}

func daysValue(to *map[int]bool) *parsed {
	return &parsed{placeholder: "DAYS", parse: func(list string) error {
		*to = map[int]bool{}
		for span := range strings.SplitSeq(list, ",") {
			from, until, _ := strings.Cut(span, "-")
			first, errFirst := strconv.ParseUint(from, 10, 7)
			last, errLast := strconv.ParseUint(cmp.Or(until, from), 10, 7)
			if errFirst != nil || errLast != nil || first > last {
				return errors.New("expected a day, a range or a list, such as 5 or 1-9,12")
			}
			for day := first; day <= last; day++ {
				(*to)[int(day)] = true
			}
		}
		return nil
	}}
}

// generationValue also takes what an integer flag does, such as 0x10.
func generationValue(to *int64) *parsed {
	return &parsed{placeholder: "N", parse: func(given string) (err error) {
		*to, err = strconv.ParseInt(given, 0, 64)
		if err != nil {
			*to, err = text.ParseCount(given, 0)
		}
		return err
	}}
}

// countValue is a number for which 0 is not the same as not given.
func countValue(to **int64) *parsed {
	return &parsed{placeholder: "N", parse: func(given string) error {
		n, err := text.ParseCount(given, 0)
		*to = &n
		return err
	}}
}

// addChoice adds a flag that takes one of a few words, and completes them.
func addChoice(cmd *cobra.Command, to *string, name string, choices []string, usage string) {
	cmd.Flags().Var(&parsed{placeholder: strings.ToUpper(name), parse: func(given string) error {
		if !slices.Contains(choices, given) {
			return fmt.Errorf("choose from %s", strings.Join(choices, ", "))
		}
		*to = given
		return nil
	}}, name, fmt.Sprintf(usage, strings.Join(choices, ", ")))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}
