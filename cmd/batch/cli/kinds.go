package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/puzzlebatch/batch/pipeline/kind"
)

// kinds are those that the program knows.
type kinds []*kind.Kind

func (ks kinds) names() (names []string) {
	for _, k := range ks {
		names = append(names, k.Name)
	}
	return names
}

func (ks kinds) which(keep func(*kind.Kind) bool) kinds {
	return slices.DeleteFunc(slices.Clone(ks), func(k *kind.Kind) bool { return !keep(k) })
}

func (ks kinds) puzzles() kinds { return ks.which(func(k *kind.Kind) bool { return k.Puzzle != nil }) }
func (ks kinds) drawn() kinds   { return ks.which(func(k *kind.Kind) bool { return k.Drawn }) }

func (ks kinds) generated() kinds {
	return ks.puzzles().which(func(k *kind.Kind) bool { return k.Puzzle.Generate != nil })
}

// An optionFlag is a flag for the options of one name, which several kinds may share.
type optionFlag struct {
	parsed
	given   bool
	options []kind.Option
}

// optionMark is the annotation of such a flag.
const optionMark = "kind"

// addOptions comes after a command's own flags. It leaves out the options that one of those stands for.
func addOptions(cmd *cobra.Command, ks kinds, leftOut ...string) (flags optionFlags) {
	for _, k := range ks {
		for _, option := range k.Options {
			if slices.Contains(leftOut, option.Name) {
				continue
			}
			if option.Set == nil {
				cobra.CheckErr(fmt.Errorf("the option --%s of the kind %s has no Set", option.Name, k.Name))
			}
			if taken := cmd.Flags().Lookup(option.Name); taken != nil {
				shared, ok := taken.Value.(*optionFlag)
				if !ok {
					cobra.CheckErr(fmt.Errorf("the kind %s has an option --%s, which is a flag of %s", k.Name, option.Name, cmd.Name()))
				}
				shared.options = append(shared.options, option)
				continue
			}
			f := &optionFlag{options: []kind.Option{option}}
			f.parsed = parsed{placeholder: option.Placeholder, text: option.Default, parse: func(string) error {
				f.given = true
				return nil
			}}
			cmd.Flags().Var(f, option.Name, option.Usage)
			added := cmd.Flags().Lookup(option.Name)
			added.Annotations = map[string][]string{optionMark: {k.Name}}
			if option.Placeholder == "" {
				f.placeholder, f.text, added.DefValue, added.NoOptDefVal = "bool", "false", "", "true"
			}
			flags = append(flags, f)
		}
	}
	return flags
}

type optionFlags []*optionFlag

// hints is for after a whole run.
func (flags optionFlags) hints() (hints []string) {
	for _, f := range flags {
		if f.given {
			hints = append(hints, f.hints()...)
		}
	}
	return hints
}

// hints has none if any of the kinds that share the flag is content with it.
func (f *optionFlag) hints() (hints []string) {
	for _, option := range f.options {
		var h string
		if option.Hint != nil {
			h = option.Hint()
		}
		if h == "" {
			return nil
		}
		hints = append(hints, "--"+option.Name+" "+h)
	}
	return slices.Compact(hints)
}

// apply waits for the context, since an option may read a file.
func (flags optionFlags) apply(ctx context.Context) error {
	for _, f := range flags {
		if !f.given {
			continue
		}
		for _, option := range f.options {
			if err := option.Set(ctx, f.text); err != nil {
				return fmt.Errorf("--%s %s: %w", option.Name, f.text, err)
			}
		}
	}
	return nil
}
