package roster

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// Inputs are patterns, less the matches of some others.
type Inputs struct {
	Patterns []*paths.Pattern
	Dir      string // the folder that holds them all
	except   []*paths.Pattern
}

// newInputs takes a pattern that starts with "!" for one of files to leave out.
func newInputs(base string, given []string) (*Inputs, error) {
	in := new(Inputs)
	for _, text := range given {
		text, isExcepted := strings.CutPrefix(text, "!")
		pattern, err := paths.NewPattern(base, text)
		switch {
		case err != nil:
			return nil, err
		case isExcepted:
			in.except = append(in.except, pattern)
		default:
			in.Patterns = append(in.Patterns, pattern)
		}
	}
	if len(in.Patterns) == 0 {
		return nil, errors.New("there is no pattern")
	}
	in.Dir = in.Patterns[0].Dir
	for _, p := range in.Patterns {
		in.Dir = commonDir(in.Dir, p.Dir)
	}
	return in, nil
}

// commonDir is spelt from the first of the two.
func commonDir(a, b string) string {
	for !paths.IsWithin(paths.Absolute(b), paths.Absolute(a)) && paths.Absolute(a) != paths.Absolute(filepath.Join(a, "..")) {
		a = filepath.Join(a, "..")
	}
	return a
}

// Find lists each file once, in order. The first pattern that matches a file says what it captures.
func (in *Inputs) Find() (list []paths.Match, err error) {
	seen := map[string]bool{}
	for i, pattern := range slices.Concat(in.except, in.Patterns) {
		matches, findErr := pattern.Find(false)
		err = cmp.Or(err, findErr)
		for _, m := range matches {
			if !seen[m.Path] && i >= len(in.except) {
				list = append(list, m)
			}
			seen[m.Path] = true
		}
	}
	slices.SortFunc(list, func(a, b paths.Match) int { return strings.Compare(filepath.ToSlash(a.Path), filepath.ToSlash(b.Path)) })
	return list, err
}
