package confine

import (
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/confine/kernel"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// scratchFiles are those that runs have made in places that they share: beside the source
// that their build has seen, beside its program, and in shared memory. Each is one run's alone, and goes with it.
type scratchFiles struct {
	mu     sync.Mutex
	owners map[string]*observer
	// looking has the path at which a run was last allowed to look. The kernel may not have done so until the run asks again.
	looking sync.Map // by *observer
}

func (s *scratchFiles) ownerOf(path string) *observer {
	for ; len(s.owners) > 0 && path != filepath.Dir(path); path = filepath.Dir(path) {
		if owner := s.owners[path]; owner != nil {
			return owner
		}
	}
	return nil
}

func (o *observer) isShared(path string) bool {
	site := o.scope.site
	isRun := o.job.InputPath != ""
	isBuilds := paths.IsWithin(path, site.dir) && !paths.IsWithin(path, o.view.dir) && !paths.IsWithin(path, site.cache)
	return isRun && isBuilds || paths.IsWithin(path, site.sharedMemory)
}

// share decides on a use of a shared place. It waits while another run owns the path.
func (o *observer) share(path string, action kernel.Action) syscall.Errno {
	all := &o.scope.site.scratch
	all.mu.Lock()
	defer all.mu.Unlock()
	for owner := all.ownerOf(path); owner != nil; owner = all.ownerOf(path) {
		switch {
		case owner == o:
			return 0
		case len(o.scratch) > 0: // two runs must not wait for each other
			return syscall.EBUSY
		}
		all.mu.Unlock()
		<-owner.ended
		all.mu.Lock()
	}
	exists := stampOf(path) != stamp{}
	switch {
	case action < kernel.Write, action == kernel.Create && exists:
		all.looking.Store(o, path)
	case !exists || o.isUsersCopy(path):
		all.owners[path] = o
		o.scratch = append(o.scratch, path)
		all.awaitLooks(path)
	case paths.IsWithin(path, o.scope.site.sharedMemory):
		o.deny(Writing, path)
		return syscall.EACCES
	}
	return 0
}

// awaitLooks lets other runs find a path as it is, before it is written. One that has not asked again for a second is long past that.
func (s *scratchFiles) awaitLooks(path string) {
	s.mu.Unlock()
	defer s.mu.Lock()
	end := time.Now().Add(time.Second)
	for run := range s.looking.Range {
		for at, _ := s.looking.Load(run); at == path && time.Now().Before(end); at, _ = s.looking.Load(run) {
			time.Sleep(time.Millisecond)
		}
	}
}

// isUsersCopy reports whether a file in a build's view can be made anew.
func (o *observer) isUsersCopy(path string) bool {
	v, own := o.viewAt(path)
	if v == nil {
		return false
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	n := v.nodes[own]
	return n != nil && n.kind == file && n.placed == stampOf(path)
}

// dropScratch is for a run that has ended.
func (o *observer) dropScratch() {
	defer close(o.ended)
	all := &o.scope.site.scratch
	all.looking.Delete(o)
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, path := range o.scratch {
		_ = removeAll(path) // the next run that writes it meets any error again
		delete(all.owners, path)
		if v, own := o.viewAt(path); v != nil {
			v.mu.Lock()
			v.forget(own)
			delete(v.written, own)
			v.mu.Unlock()
		}
	}
}
