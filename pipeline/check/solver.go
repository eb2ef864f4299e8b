package check

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A recipe says how a solver is run. Its paths are absolute.
type recipe struct {
	runLine, buildLine string
	home               string // where its commands start, unless it has a dir
	file, dir          string
	inputName          string
	finalNewline       bool
	answer, clock      *regexp.Regexp
	captures
}

// A solver is one program, for all puzzles or for the year, day and part that it has captured.
type solver struct {
	recipe
	label    string
	fromFile bool
	picked   bool // if not, only its logged answers count
	run      *command
	build    *build // nil if it needs none

	version record.Hash            // of its code and its recipe
	named   map[string]record.Hash // of the files that its command names for some input; only for the dispatcher
}

func newSolver(r recipe) (*solver, error) {
	s := &solver{recipe: r, label: cmp.Or(r.name, r.runLine)}
	if strings.TrimSpace(r.runLine) == "" {
		return nil, errors.New("no solver is given")
	}
	if r.dir != "" {
		if info, err := os.Stat(r.dir); err != nil || !info.IsDir() {
			return nil, keyError{"dir", fmt.Errorf("there is no folder %s", r.dir)}
		}
	}
	var err error
	s.run, err = newCommand(r.runLine, s.leadsHome)
	switch {
	case err != nil:
		return nil, err
	case s.run.uses("file") && r.file == "":
		return nil, errors.New("{file} needs files, in a solvers file; {{file}} is the word itself")
	case s.run.uses("bin") && r.buildLine == "":
		return nil, errors.New("{bin} needs a build, in a solvers file; {{bin}} is the word itself")
	}
	return s, nil
}

// leadsHome reports whether a word names a file that a solver in a fresh, empty directory would miss.
func (s *solver) leadsHome(word string) bool {
	if s.inputName == "" || s.dir != "" || !strings.ContainsAny(word, "./") || filepath.IsAbs(word) || filepath.Clean(word) == filepath.Clean(s.inputName) {
		return false
	}
	info, err := os.Stat(filepath.Join(s.home, word))
	return err == nil && info.Mode().IsRegular()
}

// forParts gives a command that takes {part} one solver for each.
func forParts(r recipe) []recipe {
	if r.part != "" || !slices.Contains(namesIn(r.runLine), "part") {
		return []recipe{r}
	}
	first, second := r, r
	first.part, second.part = "1", "2"
	return []recipe{first, second}
}

// takes reports whether the solver is for a case's puzzle.
func (s *solver) takes(c *testCase) bool {
	year, day := numberIn(s.year), numberIn(s.day)
	switch {
	case day != 0 && day != numberIn(c.day), s.run.uses("day") && c.day == "", s.run.uses("year") && year == 0 && c.year == "":
		return false
	case year != 0 && c.year != "" && year != numberIn(c.year):
		return false
	}
	return true
}

// overlaps reports whether two solvers could be run on one input for the same part.
func (s *solver) overlaps(other *solver) bool {
	meet := func(a, b string) bool { return a == "" || b == "" || numberIn(a) == numberIn(b) }
	return meet(s.year, other.year) && meet(s.day, other.day) && numberIn(s.part) == numberIn(other.part)
}
