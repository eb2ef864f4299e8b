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

	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/discover"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// UsualFile is the solvers file that init writes, and that a tree is described by if it has one.
const UsualFile = "solvers.toml"

// A Tree is what one solvers file says of files other than solvers.
type Tree struct {
	Dir               string         // as it was given
	File              string         // of solvers, if it has one
	IsSearched        bool           // by us, for want of that
	Owner             string         // of all in it, if it is one person's among others
	Year              int            // for paths that name none
	Inputs            *Inputs        // nil if it names none
	Answers, Examples *paths.Pattern // likewise
}

// Discover is a solvers file for the working directory.
func Discover() ([]byte, error) {
	if people, _, _ := discover.People(nil); people != nil { // searching meets an error again
		return nil, fmt.Errorf("the folders here are people's, such as %s; check needs no file for that, and init works inside each", people[0].Dir)
	}
	tree, err := searchHere()
	if err != nil {
		return nil, err
	}
	return tree.SolversFile(), nil
}

func searchHere() (*discover.Tree, error) {
	tree, err := discover.Open(".")
	switch {
	case err != nil:
		return nil, err
	case !tree.HasSolvers():
		return nil, errors.New("no solver was found here: a solver is a whole program with its day in its path, such as day07/main.py")
	case len(tree.Inputs()) == 0:
		return nil, errors.New("solvers were found here, but no input: an input's path must have its day, as day07/input.txt has")
	}
	return tree, nil
}

func hasUsualFile(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, UsualFile))
	return err == nil
}

// find is for a check that names no solvers.
func (r *Roster) find(ctx context.Context, defaults solver.Recipe) error {
	isElsewhere := func(path string) bool { return !paths.IsWithin(paths.Absolute(path), r.here) }
	if hasUsualFile(".") && !slices.ContainsFunc(r.Paths, isElsewhere) {
		return r.addFile(ctx, UsualFile, defaults)
	}
	people, others, err := discover.People(r.Paths)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(people, func(p discover.Person) bool { return p.HasSolvers() || hasUsualFile(p.Dir) }):
		r.Named = slices.DeleteFunc(slices.Clone(r.Paths), func(path string) bool { return slices.Contains(others, path) })
		r.Paths = others
		return r.addPeople(ctx, people, defaults)
	case hasUsualFile("."):
		return r.addFile(ctx, UsualFile, defaults)
	}
	found, err := searchHere()
	if err != nil {
		return fmt.Errorf("%w; or name solvers with --solver CMD or --solvers FILE", err)
	}
	return r.addFound(found, ".", defaults)
}

func (r *Roster) addFound(found *discover.Tree, dir string, defaults solver.Recipe) error {
	for _, reason := range found.LeftOut() {
		r.Hints = append(r.Hints, strings.TrimPrefix(dir+": ", ".: ")+reason)
	}
	if err := r.add(found.SolversFile(), &Tree{Dir: dir, IsSearched: true}, defaults); err != nil {
		return fmt.Errorf("the solvers file that init would write in %s: %w", dir, err)
	}
	return nil
}

func (r *Roster) addPeople(ctx context.Context, people []discover.Person, defaults solver.Recipe) (err error) {
	for _, p := range people {
		first := len(r.Solvers)
		if hasUsualFile(p.Dir) {
			err = r.addFile(ctx, filepath.Join(p.Dir, UsualFile), defaults)
		} else {
			err = r.addFound(p.Tree, p.Dir, defaults)
		}
		if err != nil {
			return err
		}
		tree, own := r.Trees[len(r.Trees)-1], r.Solvers[first:]
		tree.Owner, tree.Year = p.Name, cmp.Or(tree.Year, p.Year)
		if len(own) == 0 {
			r.Hints = append(r.Hints, "no solver was found in "+p.Dir)
		}
		if tree.Inputs == nil {
			r.Hints = append(r.Hints, "no input was found in "+p.Dir)
		}
		for _, s := range own {
			if tree.Year != 0 {
				s.Year = cmp.Or(s.Year, strconv.Itoa(tree.Year))
			}
			s.Name, s.Label, s.IsGuest = p.Name, p.Name+"/"+s.Label, true
		}
		for _, s := range own {
			if !slices.ContainsFunc(own, func(other *solver.Solver) bool { return other != s && other.Overlaps(s) }) {
				s.Label = p.Name
			}
		}
	}
	return nil
}

// TreeOf is the tree that holds a path, or else the first.
func (r *Roster) TreeOf(path string) *Tree {
	holds := func(t *Tree) bool {
		return len(r.Trees) > 1 && paths.IsWithin(paths.Absolute(path), paths.Absolute(t.Dir))
	}
	return r.Trees[max(0, slices.IndexFunc(r.Trees, holds))]
}

// Find lists the inputs of all trees, and their examples. The folders hold all of each, and are empty if no tree has a pattern.
func (r *Roster) Find() (inputs, examples Found, err error) {
	for _, t := range r.Trees {
		if t.Inputs != nil {
			matches, findErr := t.Inputs.Find()
			inputs.add(t, t.Inputs.Dir, matches)
			err = cmp.Or(err, findErr)
		}
		if t.Examples != nil {
			matches, findErr := t.Examples.Find(false)
			examples.add(t, t.Examples.Dir, matches)
			err = cmp.Or(err, findErr)
		}
	}
	return inputs, examples, err
}

// Found is what patterns have matched.
type Found struct {
	Dir     string // holds all that they can match; empty if there is no pattern
	Matches []paths.Match
}

func (f *Found) add(t *Tree, dir string, matches []paths.Match) {
	if t.Owner != "" {
		dir = t.Dir // so that a job keeps its name when a year is added
	}
	f.Dir = commonDir(cmp.Or(f.Dir, dir), dir)
	for _, m := range matches {
		m.Owner = cmp.Or(m.Owner, m.Name, t.Owner)
		if t.Year != 0 {
			m.Year = cmp.Or(m.Year, strconv.Itoa(t.Year))
		}
		f.Matches = append(f.Matches, m)
	}
}
