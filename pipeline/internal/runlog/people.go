package runlog

import (
	"path"
	"slices"
	"strings"
)

// namePeople is for checks of revision 0, which have no person. There, one person's solvers
// of a puzzle differ in their extensions, or else go by their paths.
func namePeople(checks []locatedCheck) {
	type family struct{ puzzle, stem string }
	familyOf := func(c locatedCheck) family { return family{c.Puzzle, strings.TrimSuffix(c.Solver, path.Ext(c.Solver))} }
	owners, members := map[string]bool{}, map[family][]string{}
	checks = slices.DeleteFunc(slices.Clone(checks), func(c locatedCheck) bool { return c.revision > 0 })
	for _, c := range checks {
		owners[c.Owner] = true
		if f := familyOf(c); !slices.Contains(members[f], c.Solver) {
			members[f] = append(members[f], c.Solver)
		}
	}
	for _, c := range checks {
		f := familyOf(c)
		inPath := slices.DeleteFunc(strings.Split(f.stem, "/"), func(name string) bool { return name == "" || !owners[name] })
		switch {
		case owners[c.Solver]:
		case len(inPath) == 1:
			c.Person = inPath[0]
		case len(members[f]) > 1:
			c.Person = f.stem
		}
	}
}
