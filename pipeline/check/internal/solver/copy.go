package solver

import (
	"cmp"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
)

// A folderCopy is a private copy of a solver's folder. It serves one run after another: only what has changed is copied again.
type folderCopy struct {
	path    string
	entries map[string]*copiedEntry // by name; the folder itself is "."
}

type copiedEntry struct {
	from  folderEntry
	stamp stamp // of the copy; zero if a change could go unseen
}

// A stamp changes with any write to a file, even if its time is set back. A folder's does not cover what is in it.
type stamp struct {
	inode   uint64
	mode    uint32
	changed int64 // the file system's time of the last change to content or attributes
}

func newFolderCopy(path string) *folderCopy {
	return &folderCopy{path: path, entries: map[string]*copiedEntry{}}
}

// update makes a copy that is new or cleaned equal to its source, less the scratch directory.
func (c *folderCopy) update(from source, scratch string) error {
	start := time.Now()
	if err := os.MkdirAll(c.path, 0o700); err != nil {
		return err
	}
	old := c.entries
	c.entries = make(map[string]*copiedEntry, len(old))
	c.entries["."] = new(copiedEntry)
	delete(old, ".")
	fresh := []string{"."}
	ours := func(path string, _ fs.FileInfo) bool { return path == scratch || path == c.path }
	var wanted []folderEntry
	err := from(ours, func(e folderEntry) error {
		if kept := old[e.name]; kept != nil && kept.from.isSame(e) {
			c.entries[e.name] = kept
			delete(old, e.name)
		} else {
			wanted = append(wanted, e)
		}
		return nil
	})
	// All that is outdated goes first, so that no path in old leads through a new link.
	for name := range old {
		err = cmp.Or(err, os.RemoveAll(filepath.Join(c.path, name)))
	}
	if err != nil {
		return err
	}
	for _, e := range wanted {
		if err := e.copyTo(filepath.Join(c.path, e.name)); err != nil {
			return err
		}
		c.entries[e.name] = &copiedEntry{from: e}
		fresh = append(fresh, e.name)
	}
	if len(wanted) > 0 && time.Since(start) > 100*time.Millisecond {
		time.Sleep(10 * time.Millisecond) // a tick of the file system's clock, so that a large last file gets a stamp
	}
	return c.takeStamps(fresh)
}

// takeStamps gives none to a file from the current tick of the file system's clock, since a write in that tick would not show.
func (c *folderCopy) takeStamps(names []string) error {
	if err := os.Chmod(c.path, 0o700); err != nil {
		return err
	}
	now := stampOf(c.path).changed
	for _, name := range names {
		entry := c.entries[name]
		s := stampOf(filepath.Join(c.path, name))
		if name == "." || entry.from.isFolder() {
			s.changed = 0
		}
		if s.changed < now {
			entry.stamp = s
		}
	}
	return nil
}

// clean removes all that a run has added or changed.
func (c *folderCopy) clean() error {
	intact := make(map[string]*copiedEntry, len(c.entries))
	err := filepath.WalkDir(c.path, func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name, _ := paths.Below(c.path, path)
		now := stampOf(path)
		if d.IsDir() {
			now.changed = 0
		}
		if entry := c.entries[name]; entry != nil && entry.stamp == now && now != (stamp{}) {
			intact[name] = entry
			return nil
		}
		if err := os.RemoveAll(path); err != nil || !d.IsDir() {
			return err
		}
		return fs.SkipDir
	})
	c.entries = intact
	return err
}

func (e folderEntry) isFolder() bool { return e.target == "" && e.info.IsDir() }

// isSame reports whether a copy of one entry will do for the other.
func (e folderEntry) isSame(other folderEntry) bool {
	if e.target != "" || other.target != "" || e.isFolder() {
		return e.target == other.target && e.isFolder() == other.isFolder()
	}
	a, b := e.info, other.info
	return os.SameFile(a, b) && a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime())
}

// idleCopies are those that no run is using.
type idleCopies struct {
	mu       sync.Mutex
	byFolder map[string][]*folderCopy
}

// take moves a copy of a folder to path, or else begins one there.
func (idle *idleCopies) take(folder, path string) *folderCopy {
	idle.mu.Lock()
	defer idle.mu.Unlock()
	if copies := idle.byFolder[folder]; len(copies) > 0 {
		c := copies[len(copies)-1]
		idle.byFolder[folder] = copies[:len(copies)-1]
		if os.Rename(c.path, path) == nil {
			c.path = path
			return c
		}
	}
	return newFolderCopy(path)
}

// put cleans a copy and moves it aside, or else removes it.
func (idle *idleCopies) put(folder string, c *folderCopy) {
	aside := c.path + "-" + rand.Text()
	if c.clean() != nil || os.Rename(c.path, aside) != nil {
		removeFolder(c.path)
		return
	}
	c.path = aside
	idle.mu.Lock()
	defer idle.mu.Unlock()
	idle.byFolder[folder] = append(idle.byFolder[folder], c)
}
