package check

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
)

// A scratch is the directory for all that a run makes for its solvers.
type scratch struct {
	dir         string
	environment []string // marks the solvers' processes as this run's
	names       atomic.Int64
	close       func()
}

func newScratch() (*scratch, error) {
	dir, err := os.MkdirTemp("", "batch-check-")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, err
	}
	mark := "BATCH_CHECK=" + dir
	s := &scratch{dir: dir, environment: append(os.Environ(), mark)}
	s.close, err = startWatchdog(mark, dir)
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	return s, nil
}

// newPath is that of nothing yet.
func (s *scratch) newPath() string {
	return filepath.Join(s.dir, strconv.FormatInt(s.names.Add(1), 10))
}

// A folderEntry is a file, a directory, or a link that stays within the folder.
type folderEntry struct {
	name   string // below the folder
	path   string
	info   fs.FileInfo
	target string // of a link, from its own directory
}

// walkFolder visits what a private copy has, parents first. A link that leads
// out is followed, so that nothing can be written through it to the user's own files.
func walkFolder(dir string, leaveOut fileFilter, visit func(folderEntry) error) error {
	top, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	var walk func(resolved, name string, followed []string) error
	walk = func(resolved, name string, followed []string) error {
		entries, err := os.ReadDir(resolved)
		for _, entry := range entries {
			e := folderEntry{name: filepath.Join(name, entry.Name()), path: filepath.Join(resolved, entry.Name())}
			next := followed
			if entry.Type()&fs.ModeSymlink != 0 {
				target, err := filepath.EvalSymlinks(e.path)
				if err != nil || leadsRound(target, top, followed) {
					continue
				}
				e.path, next = target, append(slices.Clip(followed), target)
				if isWithin(target, top) {
					e.target, _ = filepath.Rel(filepath.Join(top, name), target) // both are absolute
				}
			}
			info, err := os.Stat(e.path)
			if err != nil || entry.Name() == ".git" || leaveOut(e.path, info) || !info.IsDir() && !info.Mode().IsRegular() {
				continue
			}
			e.info = info
			err = visit(e)
			if err == nil && info.IsDir() && e.target == "" {
				err = walk(e.path, e.name, next)
			}
			if err != nil {
				return err
			}
		}
		return err
	}
	return walk(top, "", nil)
}

// leadsRound reports whether following a link would come back to it.
func leadsRound(target, top string, followed []string) bool {
	above := func(dir string) bool { return isWithin(dir, target) }
	return slices.ContainsFunc(followed, above) || target != top && above(top)
}

func isWithin(path, dir string) bool {
	below, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(below)
}

// copyFolder keeps the files' times, by which build tools know what is done.
func (s *scratch) copyFolder(from, to string) error {
	if err := os.MkdirAll(to, 0o700); err != nil {
		return err
	}
	ours := func(path string, _ fs.FileInfo) bool { return path == s.dir || path == to }
	return walkFolder(from, ours, func(e folderEntry) error {
		path := filepath.Join(to, e.name)
		switch {
		case e.target != "":
			return os.Symlink(e.target, path)
		case e.info.IsDir():
			return os.Mkdir(path, 0o700)
		}
		if err := copyFile(e.path, path, e.info.Mode().Perm()|0o200); err != nil {
			return err
		}
		return os.Chtimes(path, e.info.ModTime(), e.info.ModTime())
	})
}

func copyFile(from, to string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
