package roster

import (
	"cmp"
	"fmt"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// A dependsKey finds what a table's key "depends" lists, once for all its solvers.
type dependsKey struct {
	patterns []string
	home     string
	found    map[string]*listed // by the filled-in pattern
	matched  map[string]bool    // by the pattern as it is given
}

// listed is what one pattern has found.
type listed struct {
	matches []string // files and folders
	files   []string // those in the folders too
}

func newDependsKey(patterns []string, home string) *dependsKey {
	return &dependsKey{patterns: patterns, home: home, found: map[string]*listed{}, matched: map[string]bool{}}
}

// addTo gives the recipe of one match what the key lists for it.
func (d *dependsKey) addTo(r *solver.Recipe, match paths.Captures) error {
	own := r.Captures
	own.Owner, own.Name = match.Owner, cmp.Or(match.Name, own.Name)
	for _, pattern := range d.patterns {
		filled, err := fill(own, pattern)
		if err == nil && d.found[filled] == nil {
			d.found[filled], err = findListed(d.home, filled)
		}
		if err != nil {
			return err
		}
		found := d.found[filled]
		r.Opened, r.Depends = append(r.Opened, found.matches...), append(r.Depends, found.files...)
		d.matched[pattern] = d.matched[pattern] || len(found.matches) > 0
	}
	return nil
}

// unmatched refuses a pattern that has found nothing for any solver, since it must be misspelt.
func (d *dependsKey) unmatched() error {
	for _, pattern := range d.patterns {
		if !d.matched[pattern] {
			return keyError("depends", fmt.Errorf("nothing matches %s", text.Quote(pattern)))
		}
	}
	return nil
}

func findListed(home, given string) (*listed, error) {
	p, err := paths.NewPattern(home, paths.WithHome(given))
	if err != nil {
		return nil, err
	}
	found := new(listed)
	addFile := func(path string, isDir bool) bool {
		if !isDir {
			found.files = append(found.files, path)
		}
		return true
	}
	for _, folders := range []bool{false, true} {
		matches, err := p.Find(folders)
		for _, m := range matches {
			found.matches = append(found.matches, m.Path)
			if addFile(m.Path, folders); folders {
				err = cmp.Or(err, paths.Walk(m.Path, addFile))
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}
