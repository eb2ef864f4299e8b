package solver

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
)

// A source visits all that a copy has, parents first.
type source func(skip FileFilter, visit func(folderEntry) error) error

// wholeFolder is a source that leaves nothing out.
func wholeFolder(dir string) source {
	return func(skip FileFilter, visit func(folderEntry) error) error { return walkFolder(dir, nil, skip, visit) }
}

func (r *Recipe) validateAlsoCopy() error {
	for i, path := range r.AlsoCopy {
		overlaps := func(other string) bool { return paths.IsWithin(path, other) || paths.IsWithin(other, path) }
		if r.Dir == "" {
			return errors.New("also_copy needs a dir")
		}
		if overlaps(r.Dir) || slices.ContainsFunc(r.AlsoCopy[:i], overlaps) {
			return fmt.Errorf("%s overlaps a folder that is copied already", path)
		}
		if filepath.VolumeName(path) != filepath.VolumeName(r.Dir) {
			return fmt.Errorf("%s is on another drive than dir", path)
		}
		if _, err := os.Stat(path); err != nil {
			return err
		}
	}
	return nil
}

// inCopy is where a path of the user's is in a copy. The copy stands for the nearest folder that holds Dir and AlsoCopy.
func (r *Recipe) inCopy(copied, path string) string {
	top := r.Dir
	for _, other := range r.AlsoCopy {
		for !paths.IsWithin(other, top) {
			top = filepath.Dir(top)
		}
	}
	below, _ := paths.Below(top, path)
	return filepath.Join(copied, below)
}

// fileIn is the solver's file in a copy, if there is a copy and it has the file.
func (r *Recipe) fileIn(copied string) string {
	if copied == "" || !paths.IsWithin(r.File, r.Dir) {
		return r.File
	}
	return r.inCopy(copied, r.File)
}

// leavesOut takes a path from Dir, or from a folder of AlsoCopy.
func (r *Recipe) leavesOut(below string) bool {
	return slices.ContainsFunc(r.LeaveOut, func(glob string) bool {
		glob = path.Clean(glob)
		return doublestar.MatchUnvalidated(glob, filepath.Base(below)) || doublestar.MatchUnvalidated(glob, filepath.ToSlash(below))
	})
}

// walkProject is the source of a copy of the user's files.
func (r *Recipe) walkProject(skip FileFilter, visit func(folderEntry) error) error {
	visited := map[string]bool{".": true}
	var visitWithParents func(path string) error
	visitWithParents = func(path string) error {
		name := r.inCopy("", path)
		if visited[name] {
			return nil
		}
		visited[name] = true
		info, err := os.Stat(path)
		if err = cmp.Or(err, visitWithParents(filepath.Dir(path))); err != nil {
			return err
		}
		return visit(folderEntry{name: name, path: path, info: info})
	}
	for _, top := range append([]string{r.Dir}, r.AlsoCopy...) {
		if err := visitWithParents(top); err != nil {
			return err
		}
		if info, err := os.Stat(top); err == nil && !info.IsDir() {
			continue
		}
		prefix := r.inCopy("", top)
		err := walkFolder(top, r.leavesOut, skip, func(e folderEntry) error {
			e.name = filepath.Join(prefix, e.name)
			return visit(e)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// copySettings say what the copy has. They are empty by default, since logs keep the digests of such solvers.
func (r *Recipe) copySettings() (settings []string) {
	for _, glob := range r.LeaveOut {
		settings = append(settings, "leave out "+glob)
	}
	for _, path := range r.AlsoCopy {
		fromDir, _ := paths.Below(r.Dir, path)
		settings = append(settings, "also copy "+filepath.ToSlash(fromDir))
	}
	return settings
}
