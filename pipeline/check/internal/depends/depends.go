// Package depends sums up the files that a solver may depend on, so that a build or a run
// is taken over only while they are unchanged. A digest covers relative paths and content,
// and so is the same in another checkout.
//
// A file counts for a solver in one of three ways:
//
//   - It is the solver's own: its file, in its dir, or named by its commands.
//   - It is shared code in a scope around one of those. The whole tree is a scope, and so is each person's folder.
//   - A file that counts mentions it. Only so do other solvers' files and documents count.
package depends

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Program is where a solver's code is. Its paths are absolute, and all but Root may be empty.
type Program struct {
	Root      string // the shared code is below it
	File, Dir string
	Folder    string   // its author's
	Commands  string   // filled in, with [paths.Unknown] for what is not known yet
	Siblings  bool     // its build may read any file beside File, as "cc *.c" and make do
	Listed    []string // if not nil, the files that take the place of all shared code

	AlsoCopied []string                // files and folders that count as Dir does
	LeavesOut  func(below string) bool // of the copy of those and Dir; may be nil
}

// copied lists the files and folders that a run gets a copy of.
func (p *Program) copied() []string {
	if p.Dir == "" {
		return nil
	}
	return append([]string{p.Dir}, p.AlsoCopied...)
}

// start is where the commands run.
func (p *Program) start() string { return cmp.Or(p.Dir, p.Root) }

// A Tree has the files of all solvers of a run, and reads each at most once. It is for one goroutine.
type Tree struct {
	other   NotCode
	copiers map[string][]*Program // of each folder that is copied, and those that run in it uncopied
	nodes   map[string]*node      // by path
	byWord  map[string][]*node    // by the last word of the name
	written map[string]bool       // the paths that commands write to
	named   map[string][]*node    // the files that a path in a command may mean
}

// NewTree finds the files, and reads the shared ones. It comes before any solver has run.
func NewTree(programs []Program, other NotCode) *Tree {
	t := &Tree{other: other, nodes: map[string]*node{}, byWord: map[string][]*node{}, written: map[string]bool{}, named: map[string][]*node{}}
	t.copiers = copiersOf(programs)
	for _, p := range programs {
		for _, name := range shell.FilesWritten(p.Commands) {
			t.written[paths.Resolve(p.start(), name)] = true
		}
	}
	for _, p := range programs {
		t.addScopes(&p)
	}
	for _, p := range programs {
		t.claim(&p)
	}
	for _, n := range t.nodes {
		if n.isScope {
			n.sum = n.sumBelow(false)
		}
	}
	return t
}

// addScopes scans the folders in which a program may have code.
func (t *Tree) addScopes(p *Program) {
	for _, path := range p.AlsoCopied {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			t.scan(path)
		}
	}
	if p.Listed != nil {
		t.scan(p.Dir)
		return
	}
	t.addScope(p.Root)
	t.addScope(p.Dir)
	t.addScope(p.Folder)
	for _, file := range t.ownFiles(p) {
		if !file.inScope() && file.isText() {
			t.addScope(file.parent.path)
		}
	}
	for _, dir := range foldersNamed(p) {
		if n := t.nodes[dir]; (n == nil || !n.scanned) && !t.isLeftOut(dir) {
			t.addScope(dir)
		}
	}
}

func (t *Tree) addScope(dir string) {
	if dir != "" {
		t.scan(dir)
		t.node(dir).isScope = true
	}
}

// claim takes a solver's files out of the shared code. A file that the commands
// name is its own only if it has no other: otherwise that is a runner or a library.
func (t *Tree) claim(p *Program) {
	for _, dir := range []string{p.Dir, p.Folder} {
		if n := t.nodes[dir]; n != nil && n.scanned {
			n.isScope = true
		}
	}
	for _, file := range t.ownFiles(p) {
		if file.path == p.File || p.File == "" && p.Dir == "" && !buildFile().MatchString(filepath.Base(file.path)) {
			file.role = private
		}
	}
}

// ownFiles are a program's file and those that its commands name.
func (t *Tree) ownFiles(p *Program) (files []*node) {
	if p.File != "" {
		files = append(files, t.node(p.File))
	}
	for _, name := range pathsIn(p.Commands) {
		if !isInstalled(name) || paths.IsWithin(name, p.Root) {
			files = append(files, t.filesLike(paths.Resolve(p.start(), name))...)
		}
	}
	return files
}

// filesLike asks the file system once, since many solvers have the same command.
func (t *Tree) filesLike(pattern string) []*node {
	files, known := t.named[pattern]
	if known {
		return files
	}
	for _, path := range paths.FilesLike(pattern) {
		if !t.isIgnored(path) {
			files = append(files, t.node(path))
		}
	}
	t.named[pattern] = files
	return files
}

// Named lists the files and folders that a program's commands name, apart from installed ones.
func Named(p Program) []string {
	named := foldersNamed(&p)
	for _, name := range pathsIn(p.Commands) {
		if !isInstalled(name) || paths.IsWithin(name, p.Root) {
			named = append(named, paths.FilesLike(paths.Resolve(p.start(), name))...)
		}
	}
	return named
}

// foldersNamed are those that the commands spell as paths.
func foldersNamed(p *Program) (dirs []string) {
	for _, name := range pathsIn(p.Commands) {
		path := paths.Resolve(p.start(), name)
		if !strings.ContainsAny(name, "./") || isInstalled(name) {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			dirs = append(dirs, path)
		}
	}
	return dirs
}

// pathsIn lists what may be a path in a command, as in -I../lib and PYTHONPATH=a:b too.
func pathsIn(commands string) (names []string) {
	for _, word := range shell.FilesNamed(commands) {
		names = append(names, word)
		names = append(names, strings.FieldsFunc(strings.TrimPrefix(word, "-I"), func(r rune) bool { return r == '=' || r == ':' })...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Digest is zero if the program may depend on more files than are worth reading.
func (t *Tree) Digest(p Program) record.Hash {
	own := t.ownFiles(&p)
	for _, path := range p.Listed {
		if !t.isIgnored(path) {
			own = append(own, t.node(path))
		}
	}
	for _, path := range p.copied() {
		own = append(own, t.node(path))
	}
	counted := map[*node]bool{}
	for _, n := range own {
		counted[n] = true
	}
	if p.Listed == nil {
		t.addShared(counted, &p)
	}

	var lines []string
	for n := range counted {
		sum, known := n.digest(slices.Contains(p.copied(), n.path))
		if !known {
			return record.Hash{}
		}
		name, within := paths.Below(p.Root, n.path)
		if !within {
			name = "" // the way there may differ between checkouts
		}
		lines = append(lines, fmt.Sprintf("%q %x", filepath.ToSlash(name), sum))
	}
	slices.Sort(lines)
	return xxh3.HashString128(strings.Join(lines, "\n")).Bytes()
}

// addShared adds to a program's own files all that they mention, and the scopes around both.
func (t *Tree) addShared(counted map[*node]bool, p *Program) {
	queue := slices.Collect(maps.Keys(counted))
	queue = append(queue, t.mentionedBy(t.node(p.start()), commandWords(p.Commands))...)
	for _, path := range p.copied() {
		queue = append(queue, t.node(path).files()...)
	}
	if p.Siblings {
		queue = append(queue, t.node(filepath.Dir(p.File)).files()...)
	}
	for _, dir := range append(foldersNamed(p), p.Root) {
		queue = append(queue, t.node(dir))
	}
	visited := map[*node]bool{}
	for len(queue) > 0 {
		n := queue[0]
		queue = queue[1:]
		if visited[n] {
			continue
		}
		visited[n] = true
		if n.isScope || !n.isDir && n.role != shared {
			counted[n] = true
		}
		if n.parent != nil {
			queue = append(queue, n.parent)
		}
		queue = append(queue, t.uses(n)...)
	}
}
