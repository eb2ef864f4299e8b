package inputs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// A Selection says which files to find.
type Selection struct {
	Paths []string // files, directories, or [Stdin]
	// A glob without a slash is matched against names; any other against the
	// path, both below the root and as given. "**" crosses directories.
	Include, Exclude []string
	// Avoid lists files that are never inputs, such as the run's own log.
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
	sel   Selection
	root  string
	args  []argument
	named map[string]bool // the arguments' jobs, so that no walk finds one of them again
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
	f := &Finder{sel: sel, named: map[string]bool{}}
	absolute := make([]string, len(sel.Paths))
	for i, path := range sel.Paths {
		absolute[i] = filepath.Clean(path)
		if !filepath.IsAbs(path) {
			absolute[i] = filepath.Join(here, path)
		}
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
		if !f.named[job] {
			f.named[job] = true
			f.args = append(f.args, argument{path, job})
		}
	}
	return f, nil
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

// Files is [Finder.Walk] without a context.
func (f *Finder) Files(sorted bool) iter.Seq[File] { return f.Walk(context.Background(), sorted) }

// Walk yields every selected file once, following symbolic links, until ctx
// ends. Unless sorted is set, a very large directory comes in the order it is
// stored in, so that its listing need not be held.
func (f *Finder) Walk(ctx context.Context, sorted bool) iter.Seq[File] {
	return func(yield func(File) bool) {
		w := walker{Finder: f, ctx: ctx, sorted: sorted, yield: yield}
		for _, arg := range f.args {
			file := File{Path: arg.path, Job: arg.job, Named: true, hasAnswers: true}
			if arg.path == Stdin {
				file.pipe = true
				file.hasAnswers = false
				if !yield(file) {
					return
				}
			} else if !w.examine(file) {
				return
			}
		}
	}
}

// A walker's methods return false once the consumer has stopped.
type walker struct {
	*Finder
	ctx       context.Context
	sorted    bool
	yield     func(File) bool
	ancestors []fs.FileInfo
}

// examine deals with a path whose type is not known to be a regular file.
func (w *walker) examine(file File) bool {
	if w.ctx.Err() != nil {
		return false
	}
	info, err := os.Stat(file.Path)
	switch {
	case err != nil:
		file.Err = withoutPath(err)
		if link, linkErr := os.Lstat(file.Path); linkErr == nil && link.Mode()&fs.ModeSymlink != 0 && !errors.Is(err, fs.ErrPermission) {
			file.Err = NotInput("a dangling symbolic link: " + file.Err.Error())
		}
	case info.IsDir():
		return file.Job != "." && w.excluded(file) || w.enter(file, info)
	case slices.ContainsFunc(w.sel.Avoid, func(avoid fs.FileInfo) bool { return os.SameFile(avoid, info) }):
		return true
	case file.Named && info.Mode()&fs.ModeNamedPipe != 0:
		file.pipe = true
	case !isRegular(info.Mode()):
		file.Err = NotInput("not a regular file, but a pipe, a socket or a device")
	}
	return !w.chosen(file) || w.yield(file)
}

// listingChunk is how many entries of a directory are held at a time.
const listingChunk = 2048

func (w *walker) enter(dir File, info fs.FileInfo) bool {
	if slices.ContainsFunc(w.ancestors, func(ancestor fs.FileInfo) bool { return os.SameFile(ancestor, info) }) {
		dir.Err = NotInput("a link to a directory that contains it")
		return w.yield(dir)
	}
	w.ancestors = append(w.ancestors, info)
	defer func() { w.ancestors = w.ancestors[:len(w.ancestors)-1] }()

	pathPrefix, jobPrefix := withSeparator(dir.Path), dir.Job+"/"
	if dir.Path == "." {
		pathPrefix = ""
	}
	if dir.Job == "." {
		jobPrefix = ""
	}
	chunk := listingChunk
	if w.sorted {
		chunk = -1
	}
	first, hasAnswers := true, false
	for entries, err := range listing(dir.Path, chunk) {
		if first {
			// An answer can lie anywhere in a listing that does not fit one chunk.
			hasAnswers = slices.ContainsFunc(entries, isAnswerFile) || len(entries) == chunk && holdsAnswers(dir.Path)
			first = false
		}
		slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
		for _, entry := range entries {
			if !w.visit(File{Path: pathPrefix + entry.Name(), Job: jobPrefix + entry.Name(), hasAnswers: hasAnswers}, entry) {
				return false
			}
		}
		if err != nil {
			dir.Err = fmt.Errorf("cannot list the directory: %w", withoutPath(err))
			return w.yield(dir)
		}
	}
	return true
}

func (w *walker) visit(file File, entry fs.DirEntry) bool {
	name := entry.Name()
	switch {
	case w.ctx.Err() != nil:
		return false
	case w.named[file.Job], name == ".git" || name == ".hg" || name == ".svn":
		return true
	case !entry.Type().IsRegular(), slices.ContainsFunc(w.sel.Avoid, func(avoid fs.FileInfo) bool { return avoid.Name() == name }):
		return w.examine(file)
	}
	return !w.chosen(file) || w.yield(file)
}

// listing yields a directory's entries in chunks, or all at once if chunk is negative.
func listing(path string, chunk int) iter.Seq2[[]fs.DirEntry, error] {
	return func(yield func([]fs.DirEntry, error) bool) {
		dir, err := os.OpenFile(path, os.O_RDONLY|openNonBlocking, 0)
		if err != nil {
			yield(nil, err)
			return
		}
		defer dir.Close()
		for {
			entries, err := dir.ReadDir(chunk)
			if errors.Is(err, io.EOF) || !yield(entries, err) || err != nil || chunk < 0 {
				return
			}
		}
	}
}

// holdsAnswers says yes when in doubt.
func holdsAnswers(dir string) bool {
	for entries, err := range listing(dir, listingChunk) {
		if err != nil || slices.ContainsFunc(entries, isAnswerFile) {
			return true
		}
	}
	return false
}

// withoutPath strips the path from an error of the file system: the record names it already.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
