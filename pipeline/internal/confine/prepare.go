package confine

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/puzzlebatch/batch/pipeline/internal/confine/kernel"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// A project with more than this, as a home has, is neither copied nor read as a whole.
const (
	mostFiles = 100_000
	mostBytes = 2 << 30
)

// A volume counts what has been copied or read.
type volume struct{ files, bytes int64 }

func (v *volume) add(f *fact) (fits bool) {
	v.files++
	if f != nil && f.isFile() {
		v.bytes += f.info.Size()
	}
	return v.files <= mostFiles && v.bytes <= mostBytes
}

// prepare does what must come before the command starts.
func (o *observer) prepare() error {
	site := o.scope.site
	for _, path := range o.job.Counted {
		o.count(path, true)
	}
	if !site.guarded {
		for _, word := range o.job.Programs {
			if program, err := exec.LookPath(word); err == nil && filepath.IsAbs(program) {
				o.count(program, false)
				o.goesByTimes = o.goesByTimes || comparesTimes(program)
			}
		}
	}
	switch {
	case o.scope.IsInPlace():
		o.countProject()
	case !site.guarded:
		site.shareCrates()
		o.copyProject()
	}
	if o.view.err != nil || o.job.InputPath == "" {
		return o.view.err
	}
	return o.placeInput()
}

// count takes a file of the user's for read, with the links on the way to it. It returns where those lead.
func (o *observer) count(path string, moves bool) string {
	if o.scope.site.opts.Catalog == nil {
		return path
	}
	end, _ := follow(path, true, func(path string, last bool) (string, error) { // a loop of links is counted too
		f := o.scope.firstFact(question{path: path})
		if last || !f.isDir() {
			o.noteInPlace(f, moves)
		}
		return f.target, nil
	})
	return end
}

// countProject is for a run of which we see nothing.
func (o *observer) countProject() {
	s := o.scope
	var read volume
	seen := map[string]bool{}
	for left := append([]string(nil), s.roots...); len(left) > 0 && s.site.opts.Catalog != nil; left = left[1:] {
		path := o.count(left[0], true)
		f := s.firstFact(question{path: path})
		if !read.add(f) {
			o.blind = true
			return
		}
		if !f.isDir() || seen[path] || s.isLinked(path) || path != left[0] && paths.IsWithin(left[0], path) {
			continue
		}
		seen[path] = true
		listing := s.firstFact(question{path, itsNames})
		o.noteInPlace(listing, true)
		for _, name := range listing.names {
			left = append(left, filepath.Join(path, name))
		}
	}
}

// copyProject is for a run that cannot ask for its files one by one.
func (o *observer) copyProject() {
	s, v := o.scope, o.view
	v.mu.Lock()
	defer v.mu.Unlock()
	o.reachInView(s.site.home)
	for path, z := range s.zones {
		if z == installed && paths.IsWithin(path, s.site.home) && runtime.GOOS != "windows" { // where a link takes a privilege
			o.reachInView(path)
		}
	}

	var copied volume
	seen := map[string]bool{}
	for left := append([]string(nil), s.roots...); len(left) > 0 && v.err == nil; left = left[1:] {
		top := o.reachInView(left[0])
		if seen[top] || top != left[0] && paths.IsWithin(left[0], top) { // a link to a folder above itself
			continue
		}
		v.fillBelow(top, func(path string, n *node) {
			seen[path] = true
			o.note(n.fact, n.listing)
			if n.kind == link {
				left = append(left, path)
			}
			if !copied.add(n.fact) {
				v.fail(fmt.Errorf("%s is too large to copy; start in the solver's own folder, or leave out what it does not need", s.roots[0]))
			}
		})
	}
}

// reachInView follows the links of a view, and returns where they end. The caller holds the lock.
func (o *observer) reachInView(path string) string {
	end, _ := follow(path, true, func(path string, _ bool) (string, error) { // the solver meets a loop of links again
		o.view.reach(filepath.VolumeName(path) + string(filepath.Separator))
		n := o.view.reach(path)
		if n.kind != folder {
			o.note(n.fact)
		}
		if n.target == path {
			return "", errDevice // it leads out, to what is installed
		}
		return n.target, nil
	})
	return end
}

// placeInput takes the place of the author's own input, which is then not read.
func (o *observer) placeInput() error {
	v, path := o.view, o.job.InputPath
	if o.scope.site.guarded && paths.IsWithin(path, v.root) {
		o.claim(path)
	}
	root, err := os.OpenRoot(v.dir) // so that no link leads to the user's files
	if err != nil {
		return err
	}
	defer root.Close()
	name, _ := paths.Below(v.dir, path)
	if err := errors.Join(root.MkdirAll(filepath.Dir(name), 0o700), root.RemoveAll(name)); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(o.job.WriteInput(file), file.Close())
}

// claim tells the view of a file that we are about to write in it, and of the folders that it needs.
func (o *observer) claim(path string) {
	dir, _ := follow(filepath.Dir(path), true, func(path string, _ bool) (target string, stop error) {
		if v, own := o.viewAt(path); v != nil {
			target = o.visitView(v, own, false)
			o.act(v, own, kernel.Create)
		}
		return target, nil
	})
	if v, own := o.viewAt(filepath.Join(dir, filepath.Base(path))); v == o.view {
		v.forget(own)
		v.nodes[own], v.written[own] = new(node), true
	}
}
