package inputs

import (
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"
)

// A glob is one pattern of a [Selection].
type glob struct {
	given, clean string
	namesOnly    bool
	matched      atomic.Bool
}

type globs []*glob

func newGlobs(patterns []string) (list globs) {
	for _, given := range patterns {
		slashed := strings.TrimRight(filepath.ToSlash(given), "/")
		list = append(list, &glob{given: given, clean: path.Clean(slashed), namesOnly: !strings.Contains(slashed, "/")})
	}
	return list
}

// match tries every glob, so that each knows whether it was of use.
func (list globs) match(root, job, given string) (matched bool) {
	for _, g := range list {
		if g.matches(root, job, given) {
			g.matched.Store(true)
			matched = true
		}
	}
	return matched
}

// matchAbove also tries the directories between the root and the file.
func (list globs) matchAbove(root, job, given string) (matched bool) {
	for ; job != "." && job != "/"; job, given = path.Dir(job), filepath.Dir(given) {
		matched = list.match(root, job, given) || matched
	}
	return matched
}

func (g *glob) matches(root, job, given string) bool {
	matches := func(name string) bool { return doublestar.MatchUnvalidated(g.clean, name) }
	if g.namesOnly {
		return matches(path.Base(job))
	}
	// A leading slash stands for the run's root, or for that of the file system.
	return matches(job) || matches(filepath.ToSlash(filepath.Clean(given))) || matches("/"+job) || matches(path.Join(filepath.ToSlash(root), job))
}

func (list globs) unused() (patterns []string) {
	for _, g := range list {
		if !g.matched.Load() {
			patterns = append(patterns, g.given)
		}
	}
	return patterns
}
