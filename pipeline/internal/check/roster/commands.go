package roster

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// isPattern reports whether the flags' folder stands for many. One that exists is taken as it is spelt.
func isPattern(defaults solver.Recipe) bool {
	_, missing := os.Stat(defaults.Dir)
	return missing != nil && strings.ContainsAny(relative(defaults.Home, defaults.Dir), "{*?")
}

// commandSolvers makes a solver of each command in each folder.
func commandSolvers(commands []string, defaults solver.Recipe) (solvers []*solver.Solver, err error) {
	folders := []paths.Match{{Path: defaults.Dir}}
	if len(commands) > 0 && isPattern(defaults) {
		folders, err = findFolders(defaults.Home, relative(defaults.Home, defaults.Dir))
		if err != nil {
			return nil, fmt.Errorf("--dir: %w", err)
		}
	}
	for _, line := range commands {
		for _, folder := range folders {
			r := defaults
			r.RunLine, r.Dir, r.Captures = line, folder.Path, folder.Captures
			forParts, err := solver.New(r)
			if err != nil {
				return nil, err
			}
			for _, s := range forParts {
				if s.Name != "" && len(commands) > 1 {
					s.Label += ": " + line
				}
			}
			solvers = append(solvers, forParts...)
		}
	}
	return solvers, nil
}

// findFolders names each after its person, or else after its path if only that tells it from the others of its day.
func findFolders(home, given string) ([]paths.Match, error) {
	pattern, err := paths.NewPattern(home, given)
	if err != nil {
		return nil, err
	}
	folders, err := pattern.Find(true)
	if err == nil && len(folders) == 0 {
		err = fmt.Errorf("nothing matches %s", text.Quote(given))
	}
	for i := range folders {
		m := &folders[i]
		m.Name, m.Owner = cmp.Or(m.Name, m.Owner), ""
		if m.Name == "" && strings.ContainsAny(given, "*?") {
			m.Name = relative(home, m.Path)
		}
	}
	return folders, err
}
