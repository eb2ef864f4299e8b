// Package kind says what a kind of input provides, and what it is given.
//
// A [Kind] comes in one or more forms. A [Form] opens a text as a [Job], or as a
// [Sweep] of them, and a job fills in its result. Finding, decoding, limits,
// resuming, formats, comparing and checking are the pipeline's business.
// docs/guides/puzzle.md walks through a whole kind.
package kind

import (
	"context"
	"iter"
	"math/rand/v2"
)

// A Kind is one sort of input. Name and a form must be set. Its functions
// are called from many goroutines at once.
type Kind struct {
	Name  string // as in records and --kind
	Forms []Form // tried in order; under --kind, the last takes whatever is left

	Options []Option
	Params  []string // the names that its jobs' Params may have, for a tidy CSV
	Figures []string // the names that its jobs may use in their results' Figures
	Puzzle  *Puzzle  // set if its results have two parts
	Drawn   bool     // its jobs have a [Film]
}

// A Form is one way to write an input of a kind.
type Form struct {
	// What ends the sentence "This file is not …", as "a seating grid" does.
	What string
	// MayBe rules a file out, quickly, by its path and the first 64 KiB of its text.
	MayBe func(path string, head []byte) bool
	// Open parses a whole text. A fault at a place should be a *text.Error. For
	// a text that may well be something else, the error is an [Other].
	Open func(context.Context, Input) (Work, error)
	// Resembles says whether a text that Open refused is a damaged input of this
	// kind, and so worth an error. If it is nil, MayBe is proof enough.
	Resembles func(path string, text []byte) bool
	// Sweeps says that Open may return a [Sweep], so that every shard must open the file.
	// A puzzle has none.
	Sweeps bool
}

// An Option is a setting of a kind's own. The commands offer it as a flag.
// A job that depends on it must say so in its Settings.
type Option struct {
	Name        string // without dashes, and not that of a command's own flag
	Placeholder string // for its value in the help, such as FILE; without one it is a switch, and its value "true"
	Usage       string
	Default     string // only shown
	// Set takes the value that was given. It is called before any file is opened.
	Set func(ctx context.Context, value string) error
	// Hint, if set, is asked after a run in which the option was given. Unless the
	// option had all the effect that the user may expect, it goes on from "--name ".
	Hint func() string
}

// A Puzzle is a kind with two answers, which can be expected and checked.
type Puzzle struct {
	// Year and Day are those of Advent of Code, or 0. A file named for them
	// is reported, not skipped, if it is plainly no input: encrypted, empty, a login page.
	Year, Day int
	// Smaller, if set, yields simpler texts than a job's Text, the boldest cuts first.
	// Like it they have no final line end. Those that are not valid are passed over.
	Smaller func(text []byte) iter.Seq[[]byte]
	// Generate, if set, makes an input, with no other source of chance than random.
	Generate func(ctx context.Context, random *rand.Rand, r Recipe) ([]byte, error)
}

// A Recipe says what input to generate. Sizes of 0 are those of real inputs.
// One that does not apply to the kind should be an error.
type Recipe struct {
	Width, Height int  // of a grid
	Length        int  // of a list
	Any           bool // the input need not have answers
}
