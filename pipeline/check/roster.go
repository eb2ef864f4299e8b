package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A roster is the solvers of a run, and where its inputs are.
type roster struct {
	solvers []*solver
	inputs  *pattern // nil if only our own kinds are inputs
	year    int
}

func (o *Options) roster(ctx context.Context) (*roster, error) {
	if err := o.validateSettings(); err != nil {
		return nil, err
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	group := cmp.Or(o.Group, new(Group))
	defaults := recipe{home: here, inputName: o.InputName, finalNewline: !o.NoFinalNewline, answer: o.Answer, clock: o.Time}
	if o.Dir != "" {
		defaults.dir = resolve(here, o.Dir)
	}

	r := new(roster)
	if group.File != "" {
		r, err = readSolversFile(ctx, group.File, defaults)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", group.File, err)
		}
	}
	lines := group.Solvers
	if o.Solver != "" || len(lines)+len(r.solvers) == 0 {
		lines = append([]string{o.Solver}, lines...)
	}
	for _, line := range lines {
		defaults.runLine = line
		for _, each := range forParts(defaults) {
			s, err := newSolver(each)
			if err != nil {
				return nil, err
			}
			r.solvers = append(r.solvers, s)
		}
	}
	if group.Inputs != "" {
		r.inputs, err = newPattern(".", group.Inputs)
		if err != nil {
			return nil, fmt.Errorf("the pattern of inputs: %w", err)
		}
	}
	return r, errors.Join(r.tellApart(), r.pick(group.Pick))
}

// tellApart gives solvers that would share a name their files' extensions, and if need be their whole paths.
func (r *roster) tellApart() error {
	for _, longer := range []func(*solver) string{
		func(s *solver) string { return s.label + filepath.Ext(s.file) },
		func(s *solver) string { return s.below(cmp.Or(s.file, s.dir)) },
	} {
		for _, s := range r.namesakes() {
			if s.fromFile {
				s.label = cmp.Or(longer(s), s.label)
			}
		}
	}
	if twins := r.namesakes(); len(twins) > 0 {
		return fmt.Errorf("two solvers are called %s; one twice would be a majority", text.Quote(twins[0].label))
	}
	return nil
}

func (r *roster) namesakes() (twins []*solver) {
	byLabel := map[string][]*solver{}
	for _, s := range r.solvers {
		byLabel[s.label] = append(byLabel[s.label], s)
	}
	for _, s := range r.solvers {
		if slices.ContainsFunc(byLabel[s.label], func(other *solver) bool { return other != s && other.overlaps(s) }) {
			twins = append(twins, s)
		}
	}
	return twins
}

// below is a path as seen from the solver's home, or empty.
func (r *recipe) below(path string) string {
	relative, err := filepath.Rel(r.home, path)
	if err != nil {
		return ""
	}
	return filepath.ToSlash(relative)
}

func (r *roster) pick(names []string) error {
	for _, s := range r.solvers {
		s.picked = len(names) == 0 || slices.Contains(names, s.label) || slices.Contains(names, s.name)
	}
	for _, name := range names {
		if !slices.ContainsFunc(r.solvers, func(s *solver) bool { return s.label == name || s.name == name }) {
			return fmt.Errorf("there is no solver %s to pick", text.Quote(name))
		}
	}
	return nil
}
