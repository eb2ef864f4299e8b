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

// addOptions comes after a command's own flags, which keep their names.
func addOptions(cmd *cobra.Command, ks kinds) (flags []*optionFlag) {
	for _, k := range ks {
		for _, option := range k.Options {
			if taken := cmd.Flags().Lookup(option.Name); taken != nil {
				if shared, ok := taken.Value.(*optionFlag); ok {
					shared.options = append(shared.options, option)
				}
				continue
			}
			f := &optionFlag{options: []kind.Option{option}}
			f.parsed = parsed{placeholder: option.Placeholder, text: option.Default, parse: func(string) error {
				f.given = true
				return nil
			}}
			cmd.Flags().Var(f, option.Name, option.Usage)
			flags = append(flags, f)
		}
	}
	return flags
}

// apply waits for the context, since an option may read a file.
func (f *optionFlag) apply(ctx context.Context) error {
	if !f.given {
		return nil
	}
	for _, option := range f.options {
		if err := option.Set(ctx, f.text); err != nil {
			return fmt.Errorf("--%s %s: %w", option.Name, f.text, err)
		}
	}
	return nil
}
