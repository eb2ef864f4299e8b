package paths

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Walk visits what is below dir, and enters each folder for which visit returns true.
// It follows links, unless they lead in a circle. It goes on after a folder
// that cannot be read, and returns the first such error.
func Walk(dir string, visit func(path string, isDir bool) (enter bool)) error {
	resolved, err := filepath.EvalSymlinks(dir)
	if err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	if err != nil {
		return err
	}
	return walk(dir, []string{resolved}, visit)
}

// walk takes the real paths of the folders that it is in, with dir's last.
func walk(dir string, entered []string, visit func(string, bool) bool) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		resolved := filepath.Join(entered[len(entered)-1], entry.Name())
		isDir, circles := entry.IsDir(), false
		if entry.Type()&fs.ModeSymlink != 0 {
			resolved, _ = filepath.EvalSymlinks(resolved) // a broken link is visited as a file
			info, err := os.Stat(resolved)
			isDir = err == nil && info.IsDir()
			circles = slices.ContainsFunc(entered, func(above string) bool { return IsWithin(above, resolved) })
		}
		if visit(path, isDir) && isDir && !circles {
			err = cmp.Or(err, walk(path, append(slices.Clip(entered), resolved), visit))
		}
	}
	return err
}
