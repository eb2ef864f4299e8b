package solver

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"

	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
)

// A Scratch is the directory for all that a run makes for its solvers.
type Scratch struct {
	dir         string
	environment []string // marks the solvers' processes as this run's
	copies      idleCopies
	// Close ends what is left of those processes, and removes the directory.
	Close func()
}

// NewScratch makes a directory that goes even if this process is killed.
func NewScratch() (*Scratch, error) {
	dir, err := os.MkdirTemp("", "batch-check-")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, err
	}
	mark := "BATCH_CHECK=" + dir
	s := &Scratch{dir: dir, environment: append(os.Environ(), mark)}
	s.copies.byFolder = map[string][]*folderCopy{}
	s.Close, err = shell.StartWatchdog(mark, dir)
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	return s, nil
}

// Dir is an absolute path.
func (s *Scratch) Dir() string { return s.dir }

// A Slot is where one solver runs at a time. Its path stays the same, which lets compilers use their caches.
type Slot struct {
	scratch *Scratch
	path    string
}

// Slot returns the slot of a worker, by its number.
func (s *Scratch) Slot(worker int) Slot {
	return Slot{s, filepath.Join(s.dir, strconv.Itoa(worker))}
}
