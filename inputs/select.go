package inputs

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/puzzlebatch/batch/inputs/text"
)

// Validate checks the globs, and that no path is empty, as an unset shell variable leaves it.
func (s Selection) Validate() error {
	if slices.Contains(s.Paths, "") {
		return errors.New("a path is empty")
	}
	for _, glob := range slices.Concat(s.Include, s.Exclude) {
		if !doublestar.ValidatePattern(filepath.ToSlash(glob)) {
			return fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	return nil
}

// Takes reports whether the globs let a file through, and all the directories above it.
func (f *Finder) Takes(file File) bool {
	return !f.exclude.matchAbove(f.root, file.Job, file.Path) && f.included(file)
}

func (f *Finder) chosen(file File) bool { return !f.excluded(file) && f.included(file) }

// excluded looks above only an argument: a walk has not entered a directory that is excluded.
func (f *Finder) excluded(file File) bool {
	if file.Named && len(f.exclude) > 0 {
		return f.exclude.matchAbove(f.root, file.Job, file.Path)
	}
	return f.exclude.match(f.root, file.Job, file.Path)
}

// included also takes what lies in a directory that a glob matches. A file that
// cannot be examined stays in: it may be a directory that holds matches.
func (f *Finder) included(file File) bool {
	if _, harmless := errors.AsType[NotInput](file.Err); len(f.include) == 0 || file.Err != nil && !harmless {
		return true
	}
	return f.include.matchAbove(f.root, file.Job, file.Path)
}

// Hints names the globs that have matched nothing so far.
func (f *Finder) Hints() (hints []string) {
	for _, glob := range f.include.unused() {
		hints = append(hints, fmt.Sprintf("--include %s matched nothing", text.Quote(glob)))
	}
	for _, glob := range f.exclude.unused() {
		hints = append(hints, fmt.Sprintf("--exclude %s matched nothing", text.Quote(glob)))
	}
	return hints
}

// ParsePathList reads paths, one a line or parted by zero bytes as "find -print0" writes them.
func ParsePathList(raw []byte) (paths []string) {
	separator := []byte{0}
	if bytes.IndexByte(raw, 0) < 0 || hasWideMark(raw) {
		// Not decode: a name that is not UTF-8 must keep its bytes.
		raw, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // it replaces what is invalid
		raw = unixLineEnds(raw)
		separator = []byte{'\n'}
	}
	for line := range bytes.SplitSeq(raw, separator) {
		if len(line) > 0 {
			paths = append(paths, string(line))
		}
	}
	return paths
}
