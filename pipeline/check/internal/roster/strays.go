package roster

import (
	"fmt"
	"slices"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/check/internal/depends"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/solver"
)

// hintAtStrays tells of files that were perhaps meant to be solvers.
func (r *Roster) hintAtStrays(here string) {
	strays := slices.DeleteFunc(depends.Strays(solver.Programs(r.Solvers)), func(file string) bool {
		home := r.Solvers[0].Home // only a file's solvers have files, and they come first
		return slices.ContainsFunc(r.excepted, func(glob string) bool { return isExcepted(glob, home, file) })
	})
	for _, pattern := range []*paths.Pattern{r.Inputs, r.Answers, r.Examples} {
		if pattern == nil || len(strays) == 0 {
			continue
		}
		matches, _ := pattern.Find(false) // the run meets any error again
		for _, m := range matches {
			if i, found := slices.BinarySearch(strays, paths.Resolve(here, m.Path)); found {
				strays = slices.Delete(strays, i, i+1)
			}
		}
	}
	if len(strays) == 0 {
		return
	}
	first := text.Quote(relative(here, strays[0]))
	hint := "1 file beside the solvers matches no pattern, and is not run: " + first
	if len(strays) > 1 {
		hint = fmt.Sprintf("%d files beside the solvers match no pattern, and are not run; the first is %s", len(strays), first)
	}
	r.Hints = append(r.Hints, hint)
}
