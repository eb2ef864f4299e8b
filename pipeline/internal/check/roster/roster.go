// Package roster turns flags or a solvers file into a list of solvers.
package roster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/internal/shell"
)

// A Spec is where solvers and inputs come from.
type Spec struct {
	Defaults          solver.Recipe // with no command, and a Dir that may be relative
	File              string        // a solvers file; without it and without commands, the working directory is searched
	Commands          []string      // more solvers
	Inputs            []string      // patterns that replace the file's
	Answers, Examples string        // likewise
	Pick              []string
	Paths             []string // of the command line
	Year              int      // replaces the file's
}

// A Roster is the solvers of a run, and where its inputs are.
type Roster struct {
	Solvers []*solver.Solver
	Trees   []*Tree  // at least one
	Named   []string // the paths that have named people's trees
	Paths   []string // the others
	Hints   []string

	here     string   // the working directory
	excepted []string // the tables' globs
}

// Load finds the solvers, and gives each a label of its own.
func Load(ctx context.Context, spec Spec) (*Roster, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	defaults := spec.Defaults
	defaults.Home = here
	if defaults.Dir != "" {
		defaults.Dir = paths.Resolve(here, defaults.Dir)
	}
	if err := validate(defaults); err != nil {
		return nil, err
	}

	r := &Roster{here: here, Paths: spec.Paths}
	switch {
	case spec.File != "":
		err = r.addFile(ctx, spec.File, defaults)
	case len(spec.Commands) == 0:
		err = r.find(ctx, defaults)
	default:
		r.Trees = []*Tree{{Dir: "."}}
	}
	if err != nil {
		return nil, err
	}
	solvers, err := commandSolvers(spec.Commands, defaults)
	if err != nil {
		return nil, err
	}
	r.Solvers = append(r.Solvers, solvers...)
	if len(r.Solvers) == 0 {
		return nil, errors.New("no solver is given")
	}
	if err := r.override(spec); err != nil {
		return nil, err
	}
	return r, errors.Join(r.tellApart(), r.pick(spec.Pick))
}

// override lays the flags over the files.
func (r *Roster) override(spec Spec) (err error) {
	for _, t := range r.Trees {
		if t.Owner == "" || t.Year == 0 {
			t.Year = cmp.Or(spec.Year, t.Year)
		}
	}
	for _, s := range r.Solvers {
		if s.IsGuest && s.Year == "" && spec.Year != 0 {
			s.Year = strconv.Itoa(spec.Year)
		}
	}
	if len(r.Trees) > 1 && len(spec.Inputs)+len(spec.Answers)+len(spec.Examples) > 0 {
		return errors.New("one pattern cannot serve several repositories; put it in a solvers.toml in the one that it is for")
	}
	t := r.Trees[0]
	if len(spec.Inputs) > 0 {
		if t.Inputs, err = newInputs(".", spec.Inputs); err != nil {
			return fmt.Errorf("the pattern of inputs: %w", err)
		}
	}
	for _, p := range []struct {
		what, given string
		pattern     **paths.Pattern
	}{{"answers", spec.Answers, &t.Answers}, {"examples", spec.Examples, &t.Examples}} {
		if p.given == "" {
			continue
		}
		if *p.pattern, err = paths.NewPattern(".", p.given); err != nil {
			return fmt.Errorf("the pattern of %s: %w", p.what, err)
		}
	}
	return nil
}

// validate checks the settings that both flags and a file can give.
func validate(r solver.Recipe) error {
	switch {
	case r.InputName != "" && !filepath.IsLocal(r.InputName):
		return keyError("input_name", errors.New("the input's name must stay inside the solver's directory"))
	case r.Clock != nil && r.Clock.NumSubexp() == 0:
		return keyError("time", errors.New("the time pattern needs a group in parentheses"))
	}
	for _, name := range shell.Placeholders(r.InputName) {
		if !slices.Contains([]string{"year", "day", "owner"}, name) {
			return keyError("input_name", errors.New("the input's name may have {year}, {day} and {owner}, and no other placeholder"))
		}
	}
	if slices.ContainsFunc(r.Env, func(name string) bool { return strings.Contains(name, "=") }) {
		return keyError("env", errors.New("env takes the names of variables; to set one, write NAME=value before the command"))
	}
	for _, glob := range r.LeaveOut {
		if err := validateGlob(glob); err != nil {
			return keyError("leave_out", err)
		}
	}
	return nil
}

func keyError(key string, err error) error { return solver.KeyError{Key: key, Err: err} }

// tellApart gives solvers that would share a name their files' extensions, and if need be their whole paths.
func (r *Roster) tellApart() error {
	for _, longer := range []func(*solver.Solver) string{
		func(s *solver.Solver) string { return s.Label + filepath.Ext(s.File) },
		func(s *solver.Solver) string { return relative(s.Home, cmp.Or(s.File, s.Dir)) },
	} {
		for _, s := range r.namesakes() {
			if s.FromFile {
				s.Label = cmp.Or(longer(s), s.Label)
			}
		}
	}
	if twins := r.namesakes(); len(twins) > 0 {
		return fmt.Errorf("two solvers are called %s; give them different names or commands, so that no solver votes twice", text.Quote(twins[0].Label))
	}
	return nil
}

func (r *Roster) namesakes() (twins []*solver.Solver) {
	byLabel := map[string][]*solver.Solver{}
	for _, s := range r.Solvers {
		byLabel[s.Label] = append(byLabel[s.Label], s)
	}
	for _, s := range r.Solvers {
		if slices.ContainsFunc(byLabel[s.Label], func(other *solver.Solver) bool { return other != s && other.Overlaps(s) }) {
			twins = append(twins, s)
		}
	}
	return twins
}

// relative is a path as seen from home, or empty.
func relative(home, path string) string {
	below, err := filepath.Rel(home, path)
	if err != nil {
		return ""
	}
	return filepath.ToSlash(below)
}

func (r *Roster) pick(names []string) error {
	for _, s := range r.Solvers {
		s.Picked = len(names) == 0 || slices.Contains(names, s.Label) || slices.Contains(names, s.Name)
	}
	for _, name := range names {
		if !slices.ContainsFunc(r.Solvers, func(s *solver.Solver) bool { return s.Label == name || s.Name == name }) {
			return fmt.Errorf("there is no solver %s to pick", text.Quote(name))
		}
	}
	return nil
}
