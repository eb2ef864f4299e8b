package paths

import "path/filepath"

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
