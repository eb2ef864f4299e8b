package roster

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// Strays is a hint about source files that were perhaps meant to be solvers. It decides nothing, and may be empty.
func (r *Roster) Strays() (hints []string) {
	byFolder := map[string][]*solver.Solver{}
	for _, s := range r.Solvers {
		if s.File != "" {
			byFolder[filepath.Dir(s.File)] = append(byFolder[filepath.Dir(s.File)], s)
		}
	}
	var strays []string
	for dir, solvers := range byFolder {
		strays = append(strays, r.straysIn(dir, solvers)...)
	}
	if len(strays) == 0 {
		return nil
	}
	first := text.Quote(relative(r.here, slices.Min(strays)))
	if len(strays) == 1 {
		return []string{"1 file beside the solvers matches no pattern, and is not run: " + first}
	}
	return []string{fmt.Sprintf("%d files beside the solvers match no pattern, and are not run; the first is %s", len(strays), first)}
}

// straysIn lists the sources whose names stand nowhere in the folder's solvers.
func (r *Roster) straysIn(dir string, solvers []*solver.Solver) (strays []string) {
	var said []byte
	for _, s := range solvers {
		if paths.IsWithin(dir, s.Dir) || s.BuildLine != "" && !strings.Contains(s.BuildLine, "{file}") {
			return nil // the folder is one program
		}
		source, _ := os.ReadFile(s.File) // the solver fails by itself
		said = fmt.Append(append(said, source...), s.RunLine, s.BuildLine, s.Depends)
	}
	entries, _ := os.ReadDir(dir) // the pattern has just read it
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		isSolver := slices.ContainsFunc(solvers, func(s *solver.Solver) bool { return s.File == path })
		isExcepted := slices.ContainsFunc(r.excepted, func(glob string) bool { return isExcepted(glob, solvers[0].Home, path) })
		isNamed := name[0] == '.' || name[0] == '_' || bytes.Contains(said, []byte(strings.TrimSuffix(name, filepath.Ext(name))))
		if solver.LanguageOf(name) != "" && !entry.IsDir() && !isSolver && !isExcepted && !isNamed {
			strays = append(strays, path)
		}
	}
	return strays
}
