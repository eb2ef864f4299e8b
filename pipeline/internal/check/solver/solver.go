// Package solver runs somebody's program on an input, apart from the user's own files.
package solver

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/internal/shell"
)

// A Recipe says how a solver is run. Its paths are absolute.
type Recipe struct {
	RunLine, BuildLine string
	Home               string // where its commands start, unless it has a Dir
	File, Dir          string
	Depends            []string // files that count as read
	Opened             []string // files and folders that it may read, even in the home
	LeaveOut           []string // globs for what it does not see in Dir
	AlsoCopy           []string // files and folders outside Dir that it may read
	Env                []string // the names of more variables that it gets
	InputName          string
	FinalNewline       bool
	Raw                *bool // whether it gets every file's own bytes, or none's; if nil, that goes by its own input
	OwnInputOnly       bool
	Language           string
	Needs              []string      // programs that must be installed
	Timeout            time.Duration // for one run
	Memory             int64         // bytes for all of a run's processes; 0 for no limit
	Answer, Clock      *regexp.Regexp
	paths.Captures
}

// A Solver is one program, for all puzzles or for the year, day and part that it has captured.
type Solver struct {
	Recipe
	Label    string           // its name in records
	FromFile bool             // it stands in a solvers file
	Picked   bool             // if not, only its logged answers count
	IsGuest  bool             // it is from one of several trees, and nobody has fitted it to the others' inputs
	NotFor   []paths.Captures // the puzzles for which another solver takes its place

	run   *shell.Command
	build *build   // nil if it needs none
	words []string // of its commands
	placement
}

// A KeyError is a mistake in the value of a key of a solvers file.
type KeyError struct {
	Key string
	Err error
}

func (e KeyError) Error() string { return e.Err.Error() }

// New returns one solver, or for a command that takes {part}, one for each part. They share their build.
func New(r Recipe) (solvers []*Solver, err error) {
	build, err := newBuild(r)
	if err != nil {
		return nil, KeyError{"build", err}
	}
	if r.Dir != "" {
		if info, err := os.Stat(r.Dir); err != nil || !info.IsDir() {
			return nil, KeyError{"dir", fmt.Errorf("there is no folder %s", r.Dir)}
		}
	}
	if err := r.validateAlsoCopy(); err != nil {
		return nil, KeyError{"also_copy", err}
	}
	run, err := r.parseRunLine()
	if err != nil {
		return nil, KeyError{"run", err}
	}
	words := r.wordsOf(r.BuildLine, r.RunLine)
	if r.Language == "" {
		r.Language = r.guessLanguage(words)
	}
	parts := []string{r.Part}
	if r.Part == "" && run.Uses("part") {
		parts = []string{"1", "2"}
	}
	for _, part := range parts {
		r.Part = part
		solvers = append(solvers, &Solver{Recipe: r, Label: cmp.Or(r.Name, r.RunLine), run: run, build: build, words: words})
	}
	return solvers, nil
}

func (r *Recipe) parseRunLine() (*shell.Command, error) {
	run, err := shell.Parse(r.RunLine)
	switch {
	case strings.TrimSpace(r.RunLine) == "":
		return nil, errors.New("no solver is given")
	case err != nil:
		return nil, err
	case run.Uses("file") && r.File == "":
		return nil, errors.New("{file} needs the key files in a solvers file; for the literal text, write {{file}}")
	case run.Uses("bin") && r.BuildLine == "":
		return nil, errors.New("{bin} needs --build, or build in a solvers file; for the literal text, write {{bin}}")
	}
	return run, nil
}

func (r *Recipe) validateAlsoCopy() error {
	for _, path := range r.AlsoCopy {
		if r.Dir == "" {
			return errors.New("also_copy needs a dir")
		}
		if _, err := os.Stat(path); err != nil {
			return err
		}
	}
	return nil
}

// Missing is the first program that the solver needs and that is not installed, if there is one.
func (s *Solver) Missing() string {
	for _, program := range s.Needs {
		if _, err := exec.LookPath(program); err != nil {
			return program
		}
	}
	return ""
}

// Uses reports whether the command to run or the input's name has a placeholder.
func (s *Solver) Uses(placeholder string) bool {
	return s.run.Uses(placeholder) || s.InputName != "" && slices.Contains(shell.Placeholders(s.InputName), placeholder)
}

// Takes reports whether the solver is for an input's puzzle.
func (s *Solver) Takes(input paths.Captures) bool {
	year, day := paths.Number(s.Year), paths.Number(s.Day)
	otherDay := s.Day != "" && (input.Day == "" || day != paths.Number(input.Day))
	otherYear := s.Year != "" && input.Year != "" && year != paths.Number(input.Year)
	if s.IsGuest { // it may be of any year, and so may an input
		otherYear = year != paths.Number(input.Year)
	}
	lacksDay := s.Uses("day") && input.Day == ""
	lacksYear := s.Uses("year") && s.Year == "" && input.Year == ""
	return !otherDay && !otherYear && !lacksDay && !lacksYear && !s.yields(input)
}

func (s *Solver) yields(puzzle paths.Captures) bool {
	return slices.ContainsFunc(s.NotFor, func(c paths.Captures) bool {
		return puzzle.Day != "" && agree(c.Day, puzzle.Day) && agree(c.Year, puzzle.Year)
	})
}

// agree reports whether two captured numbers can be the same.
func agree(a, b string) bool { return a == "" || b == "" || paths.Number(a) == paths.Number(b) }

// Overlaps reports whether two solvers could be run on one input for the same part.
func (s *Solver) Overlaps(other *Solver) bool {
	isSamePuzzle := agree(s.Year, other.Year) && agree(s.Day, other.Day) && !s.yields(other.Captures) && !other.yields(s.Captures)
	return isSamePuzzle && paths.Number(s.Part) == paths.Number(other.Part)
}
