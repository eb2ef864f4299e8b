package confine

import (
	"path/filepath"

	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// A Denial is something that a solver tried, and that would have worked without confinement.
type Denial struct {
	What  Attempt
	Path  string // the user's, at which the way is closed; empty for the network
	Asked string // as the solver spelt it
}

// An Attempt is a kind of denial.
type Attempt uint8

// The attempts.
const (
	ReadingPrivate Attempt = iota // the home, or a repository's history
	ReadingAnswers                // or a log
	ReadingLeftOut
	Writing
	Connecting
)

func (s *Scope) whyClosed(path string) Attempt {
	switch {
	case s.needs.LeavesOut(path):
		return ReadingLeftOut
	case s.isPrivate(path), filepath.Base(path) == ".git", paths.IsWithin(path, s.site.dir):
		return ReadingPrivate
	}
	return ReadingAnswers
}
