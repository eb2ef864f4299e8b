package inputs

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Validate checks the globs, and that no path is empty, as an unset shell variable leaves it.
func (s Selection) Validate() error {
	if slices.Contains(s.Paths, "") {
		return errors.New("a path is empty")
	}
	for _, glob := range slices.Concat(s.Include, s.Exclude) {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	return nil
}

func (f *Finder) chosen(file File) bool {
	return !f.excluded(file) && (len(f.sel.Include) == 0 || included(f.sel.Include, file))
}

func (f *Finder) excluded(file File) bool { return matchesAny(f.sel.Exclude, file.Job, file.Path) }

// included also takes what lies in a directory that a glob matches. A file that
// cannot be examined stays in: it may be a directory that holds matches.
func included(globs []string, file File) bool {
	if _, harmless := errors.AsType[NotInput](file.Err); file.Err != nil && !harmless {
		return true
	}
	for job, given := file.Job, file.Path; job != "." && job != "/"; job, given = path.Dir(job), filepath.Dir(given) {
		if matchesAny(globs, job, given) {
			return true
		}
	}
	return false
}

func matchesAny(globs []string, job, given string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = strings.TrimSuffix(glob, "/")
		if !strings.Contains(glob, "/") {
			return doublestar.MatchUnvalidated(glob, path.Base(job))
		}
		glob = strings.TrimPrefix(glob, "./")
		return doublestar.MatchUnvalidated(glob, job) || doublestar.MatchUnvalidated(glob, filepath.ToSlash(filepath.Clean(given)))
	})
}

// ParsePathList reads paths, one a line or parted by zero bytes as "find -print0" writes them.
func ParsePathList(raw []byte) (paths []string) {
	separator := []byte{0}
	if bytes.IndexByte(raw, 0) < 0 || hasWideMark(raw) {
		// Not decode: a name that is not UTF-8 must keep its bytes.
		if wide := wideEncoding(raw); wide != nil {
			raw, _ = toUTF8(raw, wide, unlimited{})
		}
		raw = unixLineEnds(withoutMark(bytes.Clone(raw)))
		separator = []byte{'\n'}
	}
	for line := range bytes.SplitSeq(raw, separator) {
		if len(line) > 0 {
			paths = append(paths, string(line))
		}
	}
	return paths
}
