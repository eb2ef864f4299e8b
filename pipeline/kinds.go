package pipeline

import (
	"errors"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/builtin"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

// DefaultGenerations is how far a Life pattern file is run unless its option says otherwise.
const DefaultGenerations = builtin.DefaultGenerations

// DefaultKinds returns a new set of the kinds that come with the program, with their options unset.
func DefaultKinds() []*kind.Kind { return builtin.Kinds(builtin.Options{}) }

// Kinds lists the names of the [DefaultKinds].
func Kinds() (names []string) { return namesOf(DefaultKinds()) }

// Puzzles lists those of them that have two answers, which can be generated and checked.
func Puzzles() (names []string) {
	return namesOf(slices.DeleteFunc(DefaultKinds(), func(k *kind.Kind) bool { return k.Puzzle == nil }))
}

// AllKinds is the Kinds of a valid configuration, or the default ones with its Tape and Generations.
func (c *Config) AllKinds() []*kind.Kind {
	kinds, _ := c.kinds() // Validate reports the error
	return kinds
}

func (c *Config) kinds() ([]*kind.Kind, error) {
	switch {
	case c.Generations != nil && *c.Generations < 0:
		return nil, errors.New("generations cannot be negative")
	case c.Kinds == nil:
		return builtin.Kinds(builtin.Options{Tape: c.Tape, Generations: c.Generations}), nil
	case c.Tape != nil || c.Generations != nil:
		return nil, errors.New("with Kinds, a tape or generations must be set through the kinds' Options")
	}
	return c.Kinds, nil
}
