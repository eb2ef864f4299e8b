package roster

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/check/internal/solver"
)

// A solverTable is one [[solver]] of a file.
type solverTable struct {
	Name         string   `toml:"name"`
	Files        string   `toml:"files"`
	Except       string   `toml:"except"`
	Dir          string   `toml:"dir"`
	Build        string   `toml:"build"`
	Run          string   `toml:"run"`
	Depends      []string `toml:"depends"`
	InputName    string   `toml:"input_name"`
	FinalNewline *bool    `toml:"final_newline"`
	Answer       string   `toml:"answer"`
	Time         string   `toml:"time"`
	Year         int      `toml:"year"`
	Day          *int     `toml:"day"`
	Part         int      `toml:"part"`
}

// recipe is the table's own, before any pattern has been matched.
func (t *solverTable) recipe(r solver.Recipe) (_ solver.Recipe, err error) {
	r.RunLine, r.BuildLine = t.Run, cmp.Or(t.Build, r.BuildLine)
	r.InputName = cmp.Or(t.InputName, r.InputName)
	if t.FinalNewline != nil {
		r.FinalNewline = *t.FinalNewline
	}
	switch {
	case strings.TrimSpace(t.Run) == "":
		return r, keyError("run", errors.New("a solver needs a command to run"))
	case t.Part < 0 || t.Part > 2:
		return r, keyError("part", errors.New("the part must be 1 or 2"))
	case t.Day != nil && (*t.Day < 0 || *t.Day > 99):
		return r, keyError("day", errors.New("there is no such day"))
	case !doublestar.ValidatePattern(t.Except):
		return r, keyError("except", errors.New("this is not a valid glob"))
	}
	if err := paths.ValidateStars(t.Except); err != nil {
		return r, keyError("except", err)
	}
	if t.Answer != "" {
		r.Answer, err = regexp.Compile(t.Answer)
		if err != nil {
			return r, keyError("answer", err)
		}
	}
	if t.Time != "" {
		r.Clock, err = regexp.Compile(t.Time)
		if err != nil {
			return r, keyError("time", err)
		}
	}
	return r, validate(r)
}

// matches are the table's files, or else the folders that its dir finds, or else one that says nothing.
func (t *solverTable) matches(home string) ([]paths.Match, error) {
	key, given := "files", t.Files
	if given == "" {
		key, given = "dir", t.Dir
	}
	if given == "" || key == "dir" && !strings.ContainsAny(given, "{*?") {
		return []paths.Match{{}}, nil
	}
	p, err := paths.NewPattern(home, given)
	if err != nil {
		return nil, keyError(key, err)
	}
	list, err := p.Find(key == "dir")
	if err != nil {
		return nil, keyError(key, err)
	}
	except := path.Clean(t.Except)
	list = slices.DeleteFunc(list, func(m paths.Match) bool {
		return doublestar.MatchUnvalidated(except, filepath.Base(m.Path)) || doublestar.MatchUnvalidated(except, relative(home, m.Path))
	})
	if len(list) == 0 {
		return nil, keyError(key, fmt.Errorf("nothing matches %s", text.Quote(given)))
	}
	return list, nil
}

func (t *solverTable) solvers(defaults solver.Recipe) (solvers []*solver.Solver, err error) {
	shared, err := t.recipe(defaults)
	if err != nil {
		return nil, err
	}
	matches, err := t.matches(shared.Home)
	if err != nil {
		return nil, err
	}
	listed := newDependsKey(t.Depends, shared.Home)
	for _, match := range matches {
		r, err := t.fillIn(shared, match)
		if err != nil {
			return nil, err
		}
		r.Depends, err = listed.filesOf(match.Captures, r.Captures)
		if err != nil {
			return nil, keyError("depends", err)
		}
		forParts, err := solver.New(r)
		if err != nil {
			return nil, err
		}
		for _, s := range forParts {
			s.FromFile = true
		}
		solvers = append(solvers, forParts...)
	}
	return solvers, listed.unmatched()
}

// fillIn makes the recipe of one match.
func (t *solverTable) fillIn(r solver.Recipe, match paths.Match) (_ solver.Recipe, err error) {
	given := func(n int) string { return strings.TrimPrefix(strconv.Itoa(n), "0") }
	r.Year = cmp.Or(match.Year, given(t.Year))
	r.Day = match.Day
	if r.Day == "" && t.Day != nil {
		r.Day = strconv.Itoa(*t.Day)
	}
	r.Part = cmp.Or(match.Part, given(t.Part))
	r.Name = cmp.Or(match.Name, match.Owner)
	known := r.Captures
	known.Owner = match.Owner
	dir, err := fill(known, t.Dir)
	switch {
	case t.Files == "" && match.Path != "":
		r.Dir = match.Path // dir is the pattern
	case err != nil:
		return r, keyError("dir", err)
	case dir != "":
		r.Dir = paths.Resolve(r.Home, dir)
	}
	if t.Files != "" {
		r.File, r.Folder = match.Path, match.Folder
	}
	name, err := fill(known, t.Name)
	if err != nil {
		return r, keyError("name", err)
	}
	r.Name = cmp.Or(name, r.Name, relative(r.Home, match.Path))
	return r, nil
}

func fill(c paths.Captures, template string) (string, error) {
	for _, name := range shell.Placeholders(template) {
		if field := c.Field(name); field == nil || *field == "" {
			return "", fmt.Errorf("{%s} is not captured by the solver's pattern", name)
		}
	}
	return shell.Expand(template, func(name string) string { return *c.Field(name) }), nil
}
