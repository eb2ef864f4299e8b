package inputs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// A Selection says which files to find.
type Selection struct {
	Paths []string // files, directories, or [Stdin]
	// A glob without a slash is matched against names; any other against the
	// path: below the root, as given, or in full. "**" crosses directories.
	Include, Exclude []string
	// Root, if set, is a directory that the root must not lie below.
	Root string
	// Avoid lists files and directories that are never inputs, such as the run's own log.
	Avoid []fs.FileInfo
}

// A File is something that was found. It may turn out not to be an input.
type File struct {
	Path  string // as the user's argument leads to it
	Job   string // below the root, with forward slashes
	Named bool   // an argument itself, not found in a directory
	Err   error  // why it cannot be read, if that is known already

	pipe       bool
	hasAnswers bool // its directory may hold expected answers
}

// A Finder walks a [Selection].
type Finder struct {
	sel              Selection
	include, exclude globs
	root             string
	rootIsUnnamed    bool // some path starts at the root or above it
	args             []argument
	named            map[string]bool // the arguments' jobs, so that no walk finds one of them again

	findsMembers sync.Once
	members      map[string]bool
}

type argument struct{ path, job string }

// NewFinder checks the selection and finds its root: the deepest directory that all its paths share.
func NewFinder(sel Selection) (*Finder, error) {
	if err := sel.Validate(); err != nil {
		return nil, err
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("finding the working directory: %w", err)
	}
	f := &Finder{sel: sel, include: newGlobs(sel.Include), exclude: newGlobs(sel.Exclude), named: map[string]bool{}}
	if sel.Root != "" {
		f.root = absolutePath(here, sel.Root)
	}
	absolute := make([]string, len(sel.Paths))
	for i, path := range sel.Paths {
		absolute[i] = absolutePath(here, path)
		if path != Stdin {
			f.widenRoot(path, absolute[i])
		}
	}
	for i, path := range sel.Paths {
		job, err := filepath.Rel(f.root, absolute[i])
		if err != nil || path == Stdin {
			job = path
		}
		job = filepath.ToSlash(job)
		if above := strings.TrimSuffix(filepath.ToSlash(filepath.Clean(path)), job); path != Stdin && !filepath.IsAbs(path) && strings.Trim(above, "./") == "" {
			f.rootIsUnnamed = true
		}
		if !f.named[job] {
			f.named[job] = true
			f.args = append(f.args, argument{path, job})
		}
	}
	return f, nil
}

// absolutePath spares the system call where it can. On Windows, "\tmp" and "Z:x" are neither absolute nor below here.
func absolutePath(here, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	if os.IsPathSeparator(path[0]) || filepath.VolumeName(path) != "" {
		if absolute, err := filepath.Abs(path); err == nil {
			return absolute
		}
	}
	return filepath.Join(here, path)
}

func (f *Finder) widenRoot(path, absolute string) {
	if f.root == "" || absolute == f.root || !within(absolute, f.root) {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			absolute = filepath.Dir(absolute)
		}
	}
	if f.root == "" {
		f.root = absolute
	}
	for !within(absolute, f.root) && f.root != filepath.Dir(f.root) {
		f.root = filepath.Dir(f.root)
	}
}

func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, withSeparator(dir))
}

func withSeparator(dir string) string {
	if os.IsPathSeparator(dir[len(dir)-1]) {
		return dir
	}
	return dir + string(filepath.Separator)
}

// Root is the absolute path of the deepest directory that all paths share.
func (f *Finder) Root() string { return f.root }

// UnnamedRoot is the name of the root, if the paths do not show it, as "." does not.
func (f *Finder) UnnamedRoot() string {
	if !f.rootIsUnnamed {
		return ""
	}
	return filepath.Base(f.root)
}

// withoutPath strips the path from an error of the file system: the record names it already.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
