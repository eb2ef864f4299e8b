package runlog

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// Replaces reports whether a resumed run's inputs take the place of the earlier run's: they
// are the same, or the earlier ones are gone, and so have moved. root is that of the resumed run.
func Replaces(now, earlier record.Start, logPath, root string) bool {
	if slices.Equal(now.Paths, earlier.Paths) {
		logWasCopiedAlong := IsBelow(logPath, now.Dir) && !IsBelow(logPath, earlier.Dir)
		switch {
		case earlier.Dir == now.Dir, logWasCopiedAlong:
			return true
		case earlier.Dir == "" && earlier.Root != "" && earlier.Root != now.Root:
			// Only the earlier root's name is known, so look for it next to the present root.
			_, err := os.Stat(filepath.Join(filepath.Dir(root), earlier.Root))
			return err != nil
		}
	}
	given := map[string]bool{}
	for _, path := range now.Paths {
		given[realPath(now.Dir, path)] = true
	}
	return !slices.ContainsFunc(earlier.Paths, func(path string) bool {
		resolved := realPath(cmp.Or(earlier.Dir, now.Dir), path)
		return resolved != "" && !given[resolved]
	})
}

// SearchesAllOf reports whether a resumed run looks wherever the earlier run did.
// Only then is a job that the resumed run does not find known to be gone.
func SearchesAllOf(now, earlier record.Start) bool {
	return !isFiltered(now) && !now.Beside && slices.Equal(now.Paths, earlier.Paths)
}

// IsBelow reports whether a file lies in or below a directory, which is given by its absolute path.
func IsBelow(file, dir string) bool {
	path, err := filepath.Abs(file)
	if err == nil {
		path, err = filepath.Rel(dir, path)
	}
	return err == nil && filepath.IsLocal(path)
}

// realPath is empty for a path that is not there.
func realPath(dir, path string) string {
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(dir, path))
	}
	resolved, _ := filepath.EvalSymlinks(path)
	return resolved
}

// Names are hashes of what a record calls its input. They do not decide the result.
type Names struct{ path, owner uint32 }

// NamesOf hashes the names that a run has for an input.
func NamesOf(input record.Source, run *record.Start) Names {
	dir := xxh3.HashString(cmp.Or(run.Dir, run.Root))
	return Names{path: uint32(xxh3.HashStringSeed(input.Path, dir)), owner: uint32(xxh3.HashString(input.Owner))}
}

// Fit reports whether a record with these names can stand for an input of a resumed run.
// The owner must be the same. So must the path, unless the tree has only moved.
func (n Names) Fit(input record.Source, run *record.Start) bool {
	now := NamesOf(input, run)
	return now.owner == n.owner && (now.path == n.path || !run.Beside)
}
