package cli

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/inputs/count"
	"github.com/puzzlebatch/batch/inputs/text"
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

// thousands matches a size whose commas mean what humanize takes them for.
var thousands = text.Pattern(`^[1-9]\d{0,2}(,\d{3})+(\.\d+)?[^\d,]*$`)

func sizeValue(to *int64, initial string) *parsed {
	return &parsed{"SIZE", initial, func(text string) error {
		if strings.Contains(text, ",") && !thousands().MatchString(text) {
			return errors.New("a comma only separates thousands; write a fraction with a point, as in 1.5kB")
		}
		n, err := humanize.ParseBytes(text)
		if err != nil || n == 0 || n > math.MaxInt64/16 {
			return errors.New("a size is like 512MiB or 2GB")
		}
		*to = int64(n)
		return nil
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
