// Package classify finds out what a file is, and decides whether to solve it, report it or skip it.
package classify

import (
	"errors"
	"slices"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

// A Nature is what a file has turned out to be.
type Nature int

// The natures.
const (
	Other    Nature = iota // none of the kinds
	Input                  // a kind has opened it
	Damaged                // an input with a fault, or a file that cannot be read or is past a limit
	Quoted                 // an input amid code or much other text
	StandIn                // plainly no input, for a reason that can be named: encrypted, empty, a login page
	Unwanted               // perhaps an input, of a kind that this run leaves out
	AnyDay                 // a puzzle of a day that no kind solves
)

// A Finding is what is known of a file once it has been read.
type Finding struct {
	Nature Nature
	Kind   *kind.Kind // nil if it is not known
	Work   kind.Work  // of an input
	Err    error      // why anything else is no input

	Text []byte // of a puzzle of any day
	Raw  []byte // the file's own bytes, if the reader keeps them
	Size int64  // of the text that was read
}

// KindName is empty if the kind is not known.
func (f Finding) KindName() string {
	if f.Kind == nil {
		return ""
	}
	return f.Kind.Name
}

// An Action is what to do with a file.
type Action int

// The actions.
const (
	Solve   Action = iota
	Forward        // hand the text on, unsolved
	Report
	Skip
)

// Decide is the table in docs/inputs.md. A file is reported if somebody may expect a result from it.
func (c *Classifier) Decide(f Finding, file inputs.File) Action {
	switch f.Nature {
	case Input:
		return Solve
	case AnyDay:
		return Forward
	case Damaged:
		return Report
	case Quoted:
		return reportIf(file.Named || inputs.HasPlainExtension(file.Path))
	case StandIn:
		return reportIf(file.Named || c.namedLikeInput(file) || errors.Is(f.Err, inputs.ErrUndecoded) && inputs.HasPlainExtension(file.Path))
	case Other:
		return reportIf(file.Named || c.forced)
	}
	return Skip
}

func reportIf(expected bool) Action {
	if expected {
		return Report
	}
	return Skip
}

// Reason says why a file was skipped. It never quotes the file: download caches keep login cookies beside the inputs.
func (f Finding) Reason() string {
	if f.Nature == Quoted {
		return "a program or a page that only quotes an input"
	}
	return f.Err.Error()
}

func (c *Classifier) namedLikeInput(file inputs.File) bool {
	return slices.ContainsFunc(c.rules.Kinds, func(k *kind.Kind) bool {
		p := k.Puzzle
		return p != nil && p.Year > 0 && c.rules.Finder.NamedLikeInput(file, p.Year, p.Day)
	})
}
