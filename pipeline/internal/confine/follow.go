package confine

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// follow walks along a path as the kernel does, and returns where it ends. visit gives the target of a link.
// If visit has a reason to stop, that is returned too.
func follow(path string, followsLast bool, visit func(path string, last bool) (target string, stop error)) (string, error) {
	const separator, mostLinks = string(filepath.Separator), 40
	at, rest := "", path
	for links := 0; ; {
		if filepath.IsAbs(rest) {
			at = filepath.VolumeName(rest) + separator
			rest = strings.TrimLeft(rest[len(at):], separator)
		}
		if rest == "" {
			return at, nil
		}
		name, after, more := strings.Cut(rest, separator)
		rest = strings.TrimLeft(after, separator)
		next := filepath.Join(at, name)
		target, stop := visit(next, rest == "")
		switch {
		case stop != nil:
			return next, stop
		case target == "" || !more && !followsLast:
			at = next
		case links == mostLinks:
			return next, syscall.ELOOP
		default:
			links++
			rest = target
			if more {
				rest += separator + after
			}
		}
	}
}

// RealPath is an absolute path without links, as far as it exists.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(RealPath(dir), filepath.Base(path))
	}
	return path
}

// stepsOf lists the links on the way along a path, and where it ends.
func stepsOf(path string) (steps []string) {
	end, _ := follow(path, true, func(path string, _ bool) (string, error) { // the solver meets a loop of links again
		target, _ := os.Readlink(path) // most are no links
		if target != "" {
			steps = append(steps, path)
		}
		return target, nil
	})
	return append(steps, end)
}
