package roster

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/check/internal/depends"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
)

// A dependsKey finds the files that a table's key "depends" lists, once for all its solvers.
type dependsKey struct {
	patterns []string
	home     string
	found    map[string][]string // by the filled-in pattern
	matched  map[string]bool     // by the pattern as it is given
}

func newDependsKey(patterns []string, home string) *dependsKey {
	return &dependsKey{patterns: patterns, home: home, found: map[string][]string{}, matched: map[string]bool{}}
}

// filesOf is nil only if the table does not have the key.
func (d *dependsKey) filesOf(match, own paths.Captures) ([]string, error) {
	if d.patterns == nil {
		return nil, nil
	}
	own.Owner, own.Name = match.Owner, cmp.Or(match.Name, own.Name)
	files := []string{}
	for _, pattern := range d.patterns {
		filled, err := fill(own, pattern)
		if _, known := d.found[filled]; err == nil && !known {
			d.found[filled], err = findFiles(d.home, filled)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, d.found[filled]...)
		d.matched[pattern] = d.matched[pattern] || len(d.found[filled]) > 0
	}
	return files, nil
}

// unmatched refuses a pattern that has found nothing for any solver, since a misspelt one would let stale runs pass.
func (d *dependsKey) unmatched() error {
	for _, pattern := range d.patterns {
		if !d.matched[pattern] {
			return keyError("depends", fmt.Errorf("nothing matches %s", text.Quote(pattern)))
		}
	}
	return nil
}

// findFiles takes a folder for all that is in it, less the caches that the pattern does not name.
func findFiles(home, given string) (files []string, err error) {
	isUnnamedCache := func(name string) bool { return depends.IsCache(name) && !strings.Contains(given, name) }
	for _, pattern := range []string{given, given + "/**"} {
		p, err := paths.NewPattern(home, pattern)
		if err != nil {
			return nil, err
		}
		matches, err := p.Find(false)
		if err != nil {
			return nil, err
		}
		for _, m := range matches {
			below, _ := paths.Below(p.Dir, m.Path)
			if !slices.ContainsFunc(strings.Split(filepath.ToSlash(below), "/"), isUnnamedCache) {
				files = append(files, m.Path)
			}
		}
	}
	return files, nil
}
