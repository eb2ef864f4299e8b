package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/inputs/count"
)

// A parsed is a flag whose text a function takes in.
type parsed struct {
	placeholder, text string
	parse             func(string) error
}

func (p *parsed) String() string { return p.text }
func (p *parsed) Type() string   { return p.placeholder }

func (p *parsed) Set(text string) error {
	p.text = text
	return p.parse(text)
}

func sizeValue(to *int64, initial string) *parsed {
	return &parsed{"SIZE", initial, func(text string) (err error) {
		*to, err = count.ParseSize(text)
		return err
	}}
}

func patternValue(to **regexp.Regexp) *parsed {
	return &parsed{placeholder: "REGEX", parse: func(text string) (err error) {
		*to, err = regexp.Compile(text)
		return err
	}}
}

// generationValue also takes what an integer flag does, such as 0x10.
func generationValue(to *int64) *parsed {
	return &parsed{placeholder: "N", parse: func(text string) (err error) {
		*to, err = strconv.ParseInt(text, 0, 64)
		if err != nil {
			*to, err = count.Parse(text, 0)
		}
		return err
	}}
}

// countValue is a number for which 0 is not the same as not given.
func countValue(to **int64) *parsed {
	return &parsed{placeholder: "N", parse: func(text string) error {
		n, err := count.Parse(text, 0)
		*to = &n
		return err
	}}
}

// addChoice adds a flag that takes one of a few words, and completes them.
func addChoice(cmd *cobra.Command, to *string, name string, choices []string, usage string) {
	cmd.Flags().Var(&parsed{placeholder: strings.ToUpper(name), parse: func(text string) error {
		if !slices.Contains(choices, text) {
			return fmt.Errorf("choose from %s", strings.Join(choices, ", "))
		}
		*to = text
		return nil
	}}, name, fmt.Sprintf(usage, strings.Join(choices, ", ")))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}
