// Package confine decides what a solver can see and change, and tells what it has read.
//
// A command runs in a [View]: a private tree that stands for the whole file system, and has the
// project and the home at their usual places below its root. On Linux, package kernel shows us each
// path before the solver's system call uses it. So a file is copied into the view only when it is asked
// for, what is closed is refused, and we know all that the run has read, and all that it has missed.
// Elsewhere the whole project is copied first, and all of it counts as read.
//
// Showing a solver only its likely files, and all of them if it then fails, would not do. A solver that
// misses a file may well go on and print something else, and one that fails would depend on everything.
//
// Read site.go, scope.go, slot.go, observer.go, view.go and proof.go, in that order.
package confine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/puzzlebatch/batch/pipeline/internal/confine/kernel"
	"github.com/puzzlebatch/batch/pipeline/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Options describe a check to its [Site].
type Options struct {
	Needs      []Needs       // of each solver
	Answers    []string      // files that no solver may read
	Logs       []fs.FileInfo // more of those, which are being written
	Unconfined bool
	Fresh      bool // drop the work that Go and Cargo have kept
	// Catalog, if set, gets what each run has read. Without it, no run can be taken over.
	Catalog *Catalog
	Workers int
}

// A Site is where the solvers of one check run.
type Site struct {
	opts      Options
	dir       string // for all that lasts only as long as the check
	cache     string // for the toolchains' caches of this project
	folders   []fs.FileInfo
	home      string
	variables []string        // of ours, for all views
	zones     map[string]zone // those that all scopes share
	answers   map[string]bool
	scopes    map[string]*Scope
	sums      contentSums

	sharedMemory string
	scratch      scratchFiles
	opened       int64       // by the file system's clock
	outdated     atomic.Bool // a run has used a file that is newer than the kernel's rules

	rules   *kernel.Ruleset
	limited bool // by Landlock
	guarded bool // we see each path that a solver uses
	slots   []*Slot

	mu           sync.Mutex
	views        []*View
	shareCrates  func()
	stopWatchdog func()
}

// Open makes a site that is cleared even if this process is killed.
func Open(opts Options) (_ *Site, err error) {
	s := &Site{opts: opts, home: homeDir(), answers: map[string]bool{}, scopes: map[string]*Scope{}}
	project := shortHash(opts.Needs[0].project(s.home))
	if s.dir, err = claimDir(project); err != nil {
		return nil, err
	}
	if s.stopWatchdog, err = shell.StartWatchdog(s.mark(), s.dir); err != nil {
		return nil, errors.Join(err, os.Remove(s.dir))
	}
	s.opened, s.sharedMemory, s.scratch.owners = stampOf(s.dir).Changed, RealPath("/dev/shm"), map[string]*observer{}
	s.cache = openCache(project, s.dir)
	if opts.Fresh {
		_ = removeAll(filepath.Join(s.cache, cacheFolders["GOCACHE"])) // if that fails, Go cannot write there either
	}
	for _, dir := range []string{s.dir, filepath.Dir(s.cache)} {
		if info, err := os.Stat(dir); err == nil {
			s.folders = append(s.folders, info)
		}
	}
	s.shareCrates = sync.OnceFunc(s.linkCrates)
	s.zones, s.variables = s.commonZones(), s.sharedVariables()
	for _, path := range opts.Answers {
		s.answers[RealPath(path)] = true
	}
	for _, needs := range opts.Needs {
		s.Scope(needs)
	}
	for range opts.Workers {
		s.slots = append(s.slots, &Slot{site: s})
	}
	if !opts.Unconfined {
		s.rules = kernel.NewRuleset(s.limits())
		if first := s.slots[0]; first.startSpawner() == nil {
			s.limited, s.guarded = first.spawner.Limited, first.spawner.Guarded
		}
	}
	return s, nil
}

// claimDir takes the same name in each check of a project if it can, since toolchains know their work by its path.
func claimDir(project string) (string, error) {
	temporary, err := filepath.Abs(os.TempDir())
	for i := 0; err == nil; i++ {
		dir := filepath.Join(RealPath(temporary), fmt.Sprintf("batch-check-%s-%d", project, i))
		if err := os.Mkdir(dir, 0o700); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
	return "", err
}

func shortHash(text string) string { return record.HashOf([]byte(text)).String()[:10] }

// mark is in the environment of all solvers' processes, for the watchdog to know them by.
func (s *Site) mark() string { return "BATCH_CHECK=" + s.dir }

// limits are the least that do for all scopes. The observer holds each solver to its own.
func (s *Site) limits() kernel.Limits {
	limits := kernel.Limits{
		Readable: []string{"/"},
		Writable: []string{s.dir, s.cache, "/dev/null", "/dev/zero", "/dev/full", s.sharedMemory},
	}
	closed := map[string]bool{}
	for _, scope := range s.scopes {
		for path, z := range scope.zones {
			if z == private || z == open {
				wasClosed, known := closed[path]
				closed[path] = z == private && (wasClosed || !known)
			}
		}
	}
	for path, z := range s.zones {
		if z == installed {
			closed[path] = false
		}
	}
	for path := range s.answers {
		closed[path] = true
	}
	for path, isClosed := range closed {
		if isClosed {
			limits.Closed = append(limits.Closed, path)
		} else {
			limits.Readable = append(limits.Readable, path)
		}
	}
	return limits
}

// Confinement says how much of it the system enforces.
func (s *Site) Confinement() record.Confinement {
	switch {
	case s.opts.Unconfined:
		return record.Unconfined
	case s.limited && s.guarded:
		return record.FullyConfined
	}
	return record.PartlyConfined
}

// Dir is a folder for other files that last as long as the check.
func (s *Site) Dir() string { return s.dir }

// Folders are those that we write in, and which may lie among the inputs.
func (s *Site) Folders() []fs.FileInfo { return s.folders }

// Slot is for one worker, by its number.
func (s *Site) Slot(worker int) *Slot { return s.slots[worker] }

// Close ends what is left of the solvers' processes, and removes their files.
func (s *Site) Close() {
	for _, slot := range s.slots {
		if slot.spawner != nil {
			slot.spawner.Close()
		}
	}
	s.rules.Close()
	for _, v := range s.views {
		v.times.save()
	}
	s.stopWatchdog()
}
