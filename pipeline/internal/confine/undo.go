package confine

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Release undoes what was written in the view, and leaves it to the next run. A view that cannot be restored is not used again.
func (v *View) Release() {
	v.mu.Lock()
	err := errors.Join(v.err, v.undo())
	v.mu.Unlock()
	if err == nil {
		v.scope.mu.Lock()
		v.scope.idle[v.name][v.number] = v
		v.scope.mu.Unlock()
	}
}

func (v *View) undo() error {
	// A folder comes before what is in it, so that nothing is removed through a link that has taken its place.
	for _, path := range slices.Sorted(maps.Keys(v.written)) {
		if err := removeAll(v.Path(path)); err != nil {
			return err
		}
		v.forget(path)
	}
	clear(v.written)
	v.linked = nil
	return errors.Join(removeAllBut(v.temporary()), removeAllBut(v.dir, v.root, v.temporary()))
}

func removeAllBut(dir string, kept ...string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); !slices.Contains(kept, path) {
			err = errors.Join(err, removeAll(path))
		}
	}
	return err
}

// forget has a path made anew when it is next asked for.
func (v *View) forget(path string) {
	if parent := v.nodes[filepath.Dir(path)]; parent != nil {
		parent.listed = false
		parent.children = slices.DeleteFunc(parent.children, func(child string) bool { return child == path })
	}
	for left := []string{path}; len(left) > 0; left = left[1:] {
		if n := v.nodes[left[0]]; n != nil {
			left = append(left, n.children...)
			delete(v.nodes, left[0])
		}
	}
}

// findWrites is for a run that was not observed.
func (v *View) findWrites() {
	for path, n := range v.nodes {
		was, now := n.placed, stampOf(v.Path(path))
		if n.kind != folder {
			if n.kind == absent && now != (stamp{}) || n.kind != absent && now != was {
				v.written[path] = true
			}
			continue
		}
		if now.Inode != was.Inode || now.Mode != was.Mode {
			v.written[path] = true
			continue
		}
		entries, _ := os.ReadDir(v.Path(path)) // then one above it has changed
		for _, entry := range entries {
			if child := filepath.Join(path, entry.Name()); v.nodes[child] == nil {
				v.written[child] = true
			}
		}
	}
}

// removeAll also removes folders that were made read-only.
func removeAll(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	_ = filepath.WalkDir(path, func(path string, entry fs.DirEntry, err error) error { // removing meets any error again
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(path)
}

// Keep is for a view in which a build has run. It returns the view that the runs must copy from, or nil if any will do.
func (v *View) Keep() *View {
	isInProject := func(path string) bool { return v.scope.zoneOf(path) == open }
	if v.scope.site.guarded || slices.ContainsFunc(slices.Collect(maps.Keys(v.written)), isInProject) {
		return v
	}
	v.Release()
	return nil
}
