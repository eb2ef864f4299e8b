package paths

import (
	"os"
	"path/filepath"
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

// WithHome spells out a leading "~/".
func WithHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[1:])
	}
	return path
}

// Absolute is for use once the working directory has been found, so it cannot fail.
func Absolute(path string) string {
	resolved, _ := filepath.Abs(path)
	return resolved
}
