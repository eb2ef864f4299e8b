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

const (
	// listingChunk is how many entries of a directory are held at a time.
	listingChunk = 2048
	// maxFollows bounds how often a walk goes through one link to a directory. Links
	// that lead to more links multiply: thirty folders could hold a billion paths.
	maxFollows = 100
)

// Walk yields every selected file once, following symbolic links, until ctx
// ends. Unless sorted is set, the files of a very large directory come in the
// order they are stored in, so that its listing need not be held.
func (f *Finder) Walk(ctx context.Context, sorted bool) iter.Seq[File] {
	return func(yield func(File) bool) {
		w := walker{Finder: f, ctx: ctx, sorted: sorted, yield: yield, follows: map[string]int{}}
		for _, arg := range f.args {
			file := File{Path: arg.path, Job: arg.job, Named: true}
			var goOn bool
			if arg.path == Stdin {
				file.pipe = true
				goOn = yield(file)
			} else {
				file.hasAnswers = true
				goOn = w.examine(file, false)
			}
			if !goOn {
				return
			}
		}
	}
}

// A walker's methods return false once the consumer has stopped.
type walker struct {
	*Finder
	ctx     context.Context
	sorted  bool
	yield   func(File) bool
	inside  []folder       // from the argument down
	follows map[string]int // by the real place of each link
}

type folder struct {
	info fs.FileInfo
	real string // its absolute path, without links
}

// examine deals with a path whose type is not known to be a regular file.
func (w *walker) examine(file File, plainDir bool) bool {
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
	case slices.ContainsFunc(w.sel.Avoid, func(avoid fs.FileInfo) bool { return os.SameFile(avoid, info) }):
		return true
	case info.IsDir():
		return file.Job != "." && w.excluded(file) || w.descend(file, info, plainDir)
	case file.Named && info.Mode()&fs.ModeNamedPipe != 0:
		file.pipe = true
	case !isRegular(info.Mode()):
		file.Err = NotInput("not a regular file, but a pipe, a socket or a device")
	}
	return !w.chosen(file) || w.yield(file)
}

// descend enters a directory, unless it is a link that must not be followed.
func (w *walker) descend(dir File, info fs.FileInfo, plain bool) bool {
	var place string
	if len(w.inside) > 0 {
		place = filepath.Join(w.inside[len(w.inside)-1].real, filepath.Base(dir.Path))
	}
	here := folder{info: info, real: place}
	if !plain {
		here.real = realPath(dir.Path)
		w.follows[place]++
	}
	leadsBack := func(outer folder) bool {
		return os.SameFile(outer.info, info) || !plain && within(outer.real, here.real)
	}
	switch {
	case slices.ContainsFunc(w.inside, leadsBack):
		dir.Err = NotInput("a link to a directory that contains it")
		return w.yield(dir)
	case place != "" && w.follows[place] > maxFollows:
		dir.Err = fmt.Errorf("this link has been followed %d times by other paths, which is the limit", maxFollows)
		return w.yield(dir)
	}
	w.inside = append(w.inside, here)
	defer func() { w.inside = w.inside[:len(w.inside)-1] }()
	return w.list(dir)
}

// realPath does what it can: a path that it cannot resolve is still caught if it is its own ancestor.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if filepath.IsAbs(path) {
		return path
	}
	here, _ := os.Getwd()
	if resolved, err := filepath.EvalSymlinks(here); err == nil {
		here = resolved
	}
	return filepath.Join(here, path)
}

// list goes deeper only once the directory is closed, so that depth costs no
// descriptors, and always in the order of the names, so that the limit on links
// strikes the same paths however the directory is stored.
func (w *walker) list(dir File) bool {
	pathPrefix, jobPrefix := withSeparator(dir.Path), dir.Job+"/"
	if dir.Path == "." {
		pathPrefix = ""
	}
	if dir.Job == "." {
		jobPrefix = ""
	}
	hasAnswers := false
	visit := func(entry fs.DirEntry) bool {
		return w.visit(File{Path: pathPrefix + entry.Name(), Job: jobPrefix + entry.Name(), hasAnswers: hasAnswers}, entry)
	}

	var later []fs.DirEntry
	var failure error
	first := true
	for entries, err := range listing(dir.Path) {
		if first {
			// An answer can lie anywhere in a listing that does not fit one chunk.
			hasAnswers = slices.ContainsFunc(entries, isAnswerFile) || len(entries) == listingChunk && holdsAnswers(dir.Path)
		}
		keepsAll := w.sorted || first && len(entries) < listingChunk
		first, failure = false, err
		for _, entry := range entries {
			if keepsAll || !entry.Type().IsRegular() {
				later = append(later, entry)
			} else if !visit(entry) {
				return false
			}
		}
	}
	slices.SortFunc(later, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	for _, entry := range later {
		if !visit(entry) {
			return false
		}
	}
	if failure != nil {
		dir.Err = fmt.Errorf("cannot list the directory: %w", withoutPath(failure))
		return w.yield(dir)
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
		return w.examine(file, entry.Type() == fs.ModeDir)
	}
	return !w.chosen(file) || w.yield(file)
}

// listing yields a directory's entries in chunks.
func listing(path string) iter.Seq2[[]fs.DirEntry, error] {
	return func(yield func([]fs.DirEntry, error) bool) {
		dir, err := os.OpenFile(path, os.O_RDONLY|openNonBlocking, 0)
		if err != nil {
			yield(nil, err)
			return
		}
		defer dir.Close()
		for {
			entries, err := dir.ReadDir(listingChunk)
			if errors.Is(err, io.EOF) || !yield(entries, err) || err != nil {
				return
			}
		}
	}
}

// holdsAnswers says yes when in doubt.
func holdsAnswers(dir string) bool {
	for entries, err := range listing(dir) {
		if err != nil || slices.ContainsFunc(entries, isAnswerFile) {
			return true
		}
	}
	return false
}
