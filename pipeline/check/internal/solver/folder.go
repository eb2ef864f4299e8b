package solver

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
)

// A folderEntry is a file, a directory, or a link that stays within the folder.
type folderEntry struct {
	name   string // below the folder
	path   string
	info   fs.FileInfo
	target string // of a link, from its own directory
}

// walkFolder visits what a private copy has, parents first. A link that leads
// out is followed, so that nothing can be written through it to the user's own files.
// leavesOut takes an entry's name, and may be nil.
func walkFolder(dir string, leavesOut func(string) bool, skip FileFilter, visit func(folderEntry) error) error {
	top, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	var walk func(resolved, name string, followed []string) error
	walk = func(resolved, name string, followed []string) error {
		entries, err := os.ReadDir(resolved)
		for _, entry := range entries {
			e := folderEntry{name: filepath.Join(name, entry.Name()), path: filepath.Join(resolved, entry.Name())}
			if leavesOut != nil && leavesOut(e.name) {
				continue
			}
			next := followed
			if entry.Type()&fs.ModeSymlink != 0 {
				target, err := filepath.EvalSymlinks(e.path)
				if err != nil || makesLoop(target, top, followed) {
					continue
				}
				e.path, next = target, append(slices.Clip(followed), target)
				if paths.IsWithin(target, top) {
					e.target, _ = filepath.Rel(filepath.Join(top, name), target) // both are absolute
				}
			}
			info, err := os.Stat(e.path)
			if err != nil || entry.Name() == ".git" || skip(e.path, info) || !info.IsDir() && !info.Mode().IsRegular() {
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

// makesLoop reports whether following a link would come back to it.
func makesLoop(target, top string, followed []string) bool {
	above := func(dir string) bool { return paths.IsWithin(dir, target) }
	return slices.ContainsFunc(followed, above) || target != top && above(top)
}

// copyTo keeps a file's time, by which build tools know what is done.
func (e folderEntry) copyTo(path string) error {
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
}

func copyFile(from, to string, mode fs.FileMode) error {
	if mode&0o111 != 0 {
		// A process that is forked now would hold the copy open for writing, and the copy could not be run: "text file busy".
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
	}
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

// removeFolder moves aside what it cannot remove, such as a directory that a solver has made read-only.
func removeFolder(folder string) {
	if os.RemoveAll(folder) != nil {
		_ = os.Rename(folder, fmt.Sprint(folder, "-", time.Now().UnixNano())) // or the next copy fails, and says so
	}
}
