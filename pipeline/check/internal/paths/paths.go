package paths

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Resolve takes a relative path to start at base.
func Resolve(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

// Below is a path as seen from dir, if it is dir or lies within it.
func Below(dir, path string) (relative string, within bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// IsWithin reports whether a path is dir or lies within it.
func IsWithin(path, dir string) bool {
	_, within := Below(dir, path)
	return within
}

// Unknown stands in a path for what only an input will say, such as its day. The shell takes it for part of a word.
const Unknown = "%unknown%"

// FilesLike lists the regular files that a path may name, whatever stands in the place of [Unknown].
func FilesLike(path string) []string {
	files := []string{path}
	if strings.Contains(path, Unknown) {
		glob := strings.NewReplacer(Unknown, "*", "*", "[*]", "?", "[?]", "[", "[[]").Replace(path)
		files, _ = filepath.Glob(glob) // a bad pattern names nothing
	}
	return slices.DeleteFunc(files, func(file string) bool {
		info, err := os.Stat(file)
		return err != nil || !info.Mode().IsRegular()
	})
}
