package roster

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/internal/shell"
)

// A solverTable is one [[solver]] of a file.
type solverTable struct {
	Name  string `toml:"name"`
	Files string `toml:"files"`
	Year  int    `toml:"year"`
	commonKeys
}

// matches are the table's files, or else the folders that its dir finds, or else one that says nothing.
func (t *solverTable) matches(home string) ([]paths.Match, error) {
	key, given := "files", t.Files
	if given == "" {
		key, given = "dir", valueOr(t.Dir, "")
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
	list = slices.DeleteFunc(list, func(m paths.Match) bool { return isExcepted(valueOr(t.Except, ""), home, m.Path) })
	if len(list) == 0 {
		return nil, keyError(key, fmt.Errorf("nothing matches %s", text.Quote(given)))
	}
	return list, nil
}

func isExcepted(glob, home, file string) bool {
	glob = path.Clean(glob)
	return doublestar.MatchUnvalidated(glob, filepath.Base(file)) || doublestar.MatchUnvalidated(glob, relative(home, file))
}

func (t *solverTable) solvers(defaults solver.Recipe) (solvers []*solver.Solver, err error) {
	shared, err := t.recipe(defaults)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(shared.RunLine) == "" {
		return nil, keyError("run", errors.New("a solver needs a command to run"))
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
		if err := listed.addTo(&r, match.Captures); err != nil {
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
	r.Part = cmp.Or(match.Part, given(valueOr(t.Part, 0)))
	r.Name = cmp.Or(match.Name, match.Owner)
	known := r.Captures
	known.Owner = match.Owner
	dir, err := fill(known, valueOr(t.Dir, ""))
	below, isAbove := strings.CutPrefix(path.Clean(t.Files), path.Clean(valueOr(t.Dir, "."))+"/")
	switch {
	case t.Files == "" && match.Path != "":
		r.Dir = match.Path // dir is the pattern
	case err != nil:
		return r, keyError("dir", err)
	case isAbove && !strings.Contains(below, "**"): // the file may spell the day in another way than its folder
		r.Dir = filepath.Join(match.Path, strings.Repeat("../", 1+strings.Count(below, "/")))
	case dir != "":
		r.Dir = paths.Resolve(r.Home, dir)
	}
	r.AlsoCopy = slices.Clone(r.AlsoCopy)
	for i, other := range r.AlsoCopy {
		r.AlsoCopy[i] = paths.Resolve(r.Dir, other)
	}
	if t.Files != "" {
		r.File = match.Path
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
