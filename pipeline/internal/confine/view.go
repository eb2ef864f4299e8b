package confine

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// A View is a private tree that stands for the file system. It has only what has been asked of it so far.
// It serves one run after another, and between them loses what a run has changed.
type View struct {
	scope  *Scope
	name   string // views of one name serve the same runs
	number int
	dir    string // holds the root, and the other files of a run
	root   string
	built  *View // if set, it has the files that this one copies, as a build has left them
	times  *fileTimes

	mu      sync.Mutex       // the runs that follow a build all use its view
	nodes   map[string]*node // by the user's path
	written map[string]bool  // likewise
	linked  []string         // in the home, and open because the project has links to them
	err     error            // our first failure to copy
}

// A node is what a view has at a path. It says nothing of what a run has written there since.
type node struct {
	kind     nodeKind
	target   string // of a link
	children []string
	listed   bool // it has all its children
	placed   stamp

	fact    *fact // nil if nothing of the user's could be here
	listing *fact
	denied  bool // the user has something here
}

type nodeKind uint8

const (
	absent nodeKind = iota
	folder
	link
	placeholder // an empty file, which is there to be listed
	file
)

// Take returns a view that nobody is using, and that has only served under this name. built may be nil.
func (s *Scope) Take(name string, built *View) (*View, error) {
	if !s.site.guarded && built == nil {
		name = "" // a whole copy takes long to make
	}
	s.mu.Lock()
	views := s.idle[name]
	number := slices.IndexFunc(views, func(v *View) bool { return v != nil })
	if number >= 0 {
		v := views[number]
		views[number] = nil
		s.mu.Unlock()
		v.times.now = time.Now()
		return v, nil
	}
	s.idle[name] = append(views, nil)
	s.mu.Unlock()

	v := &View{scope: s, name: name, number: len(views), built: built, nodes: map[string]*node{}, written: map[string]bool{}}
	v.dir = filepath.Join(s.site.dir, shortHash(fmt.Sprint(s.name, name, v.number)))
	v.root = filepath.Join(v.dir, "root")
	v.times = openFileTimes(s.site.cache, v.dir, s.site.opts.Fresh)
	s.site.mu.Lock()
	s.site.views = append(s.site.views, v)
	s.site.mu.Unlock()
	return v, os.MkdirAll(v.temporary(), 0o700)
}

// Path is where the view has a path of the user's.
func (v *View) Path(path string) string {
	if v.scope.IsInPlace() {
		return path
	}
	volume := filepath.VolumeName(path)
	return filepath.Join(v.root, strings.TrimSuffix(volume, ":"), path[len(volume):])
}

// File is a place for a file of ours, outside the tree.
func (v *View) File(name string) string { return filepath.Join(v.dir, name) }

func (v *View) temporary() string { return v.File("tmp") }

// reach makes sure that the view has what belongs at a path, whose folder has been reached. The caller holds the lock.
func (v *View) reach(path string) *node {
	n := v.sketch(path)
	if n.kind == placeholder {
		v.fail(v.fill(path, n))
	}
	return n
}

// sketch is like reach, but leaves a file empty.
func (v *View) sketch(path string) *node {
	if n := v.nodes[path]; n != nil {
		return n
	}
	dir := filepath.Dir(path)
	parent := v.nodes[dir]
	n := new(node)
	switch {
	case dir == path:
		n.kind = folder
		v.fail(os.MkdirAll(v.Path(path), 0o700))
		n.placed = stampOf(v.Path(path))
	case parent == nil || parent.kind != folder:
		return n // below what a run has made
	default:
		v.describe(path, parent, n)
		v.fail(v.place(path, n))
		parent.children = append(parent.children, path)
	}
	v.nodes[path] = n
	return n
}

// describe finds out what belongs at a path.
func (v *View) describe(path string, parent, n *node) {
	if v.built != nil {
		v.built.mu.Lock()
		defer v.built.mu.Unlock()
		original := v.built.sketch(path)
		n.fact, n.denied = original.fact, original.denied
		if info, err := os.Lstat(v.built.Path(path)); err == nil {
			n.kind = kindOf(info)
			n.target, _ = os.Readlink(v.built.Path(path)) // most are no links
		}
		v.fail(v.built.err)
		return
	}
	switch s := v.scope; {
	case v.isPrivate(path):
		n.denied = stampOf(path) != stamp{}
	case parent.listed:
		n.fact = &fact{answer: answer{question: question{path: path}}}
		n.denied = s.glance(path).hidden
	case s.isLinked(path) && stampOf(path) != (stamp{}):
		n.kind, n.target = link, path
	default:
		n.fact = s.glance(path)
		n.kind, n.denied = kindOf(n.fact.info), n.fact.hidden
		if n.kind == link {
			n.target = v.redirect(path, n.fact.target)
		}
	}
	if n.kind == absent && paths.IsWithin(v.scope.site.home, path) { // even for a user who has none
		n.kind, n.fact = folder, nil
	}
}

func (v *View) isPrivate(path string) bool {
	isOnTheWay := func(target string) bool { return paths.IsWithin(path, target) || paths.IsWithin(target, path) }
	return v.scope.isPrivate(path) && !slices.ContainsFunc(v.linked, isOnTheWay)
}

// redirect keeps a link within the view. One of the project's opens its target, unless that is some program's data.
func (v *View) redirect(path, target string) string {
	v.times.noteLink(path)
	for _, step := range stepsOf(path) {
		if below, _ := paths.Below(v.scope.site.home, step); v.scope.isPrivate(step) && !isProgramsData(below) && v.scope.zoneOf(path) == open {
			v.openForRun(step)
			v.written[path] = true // so that the next run opens it anew
		}
	}
	if relative, err := filepath.Rel(filepath.Dir(path), target); err == nil && filepath.IsAbs(target) {
		return relative
	}
	return target
}

// openForRun shows a private path until the view is released.
func (v *View) openForRun(path string) {
	v.linked = append(v.linked, path)
	for ; v.scope.isPrivate(path); path = filepath.Dir(path) {
		if n := v.nodes[path]; n == nil || n.kind == absent {
			v.forget(path)
		}
		v.written[path] = true
	}
}

// list gives a folder all its names.
func (v *View) list(dir string, n *node) {
	if n.kind != folder || n.listed {
		return
	}
	var names []string
	var kinds map[string]nodeKind
	if v.built == nil {
		n.listing = newFact(question{dir, itsNames})
		kinds = v.scope.entriesOf(dir)
		names = slices.Sorted(maps.Keys(kinds))
	} else {
		names, n.listing = v.built.namesNow(dir)
	}
	for _, name := range names {
		v.sketch(filepath.Join(dir, name))
	}
	n.listed = true
	if v.built == nil { // it may differ from the user's by now, by what was asked for earlier
		for _, path := range n.children {
			switch f := v.nodes[path].fact; {
			case f == nil, v.scope.leadsOn[dir] && v.scope.isPrivate(path):
			case f.info == nil:
				delete(kinds, filepath.Base(path))
			default:
				kinds[filepath.Base(path)] = kindOf(f.info)
			}
		}
		n.listing.sum = sumOfEntries(kinds)
	}
}

// namesNow lists a folder as the build has left it.
func (v *View) namesNow(dir string) (names []string, original *fact) {
	v.mu.Lock()
	defer v.mu.Unlock()
	n := v.sketch(dir)
	v.list(dir, n)
	entries, err := os.ReadDir(v.Path(dir))
	v.fail(err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, n.listing
}

// fillBelow reaches all that is in a folder, and visits it.
func (v *View) fillBelow(path string, visit func(string, *node)) {
	n := v.reach(path)
	v.list(path, n)
	visit(path, n)
	for i := 0; i < len(n.children) && v.err == nil; i++ {
		v.fillBelow(n.children[i], visit)
	}
}

func (v *View) fail(err error) { v.err = cmp.Or(v.err, err) }
