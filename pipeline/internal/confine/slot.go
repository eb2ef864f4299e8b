package confine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/internal/confine/kernel"
	"github.com/puzzlebatch/batch/pipeline/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Network says who may reach it.
type Network uint8

// The choices.
const (
	ForNobody   Network = iota
	ForFetchers         // programs that fetch packages, and not the solver that they build
	ForAll
)

// A Job is one build or run.
type Job struct {
	View    *View
	Command *shell.Command
	// Launch has paths of the view. Its Env has only the user's variables, from [Site.Variables].
	Launch  shell.Launch
	Network Network

	InputPath  string // in the view, or one of its files; empty for a build
	WriteInput func(io.Writer) error

	Counted  []string      // files that count as read
	Programs []string      // words of the command, which count if we cannot see what it runs
	After    []record.Hash // what the build has read
}

// An Outcome is how a job went.
type Outcome struct {
	shell.Execution
	Reads   record.Hash // in the catalog; zero if the run must not be taken over
	Denials []Denial
	// EndedOnDenial says that the last of those was the last thing that the job asked for.
	EndedOnDenial bool
}

// A Slot is where one job runs at a time.
type Slot struct {
	site    *Site
	spawner *kernel.Spawner

	mu      sync.Mutex
	current *observer
}

func (s *Slot) startSpawner() (err error) {
	s.spawner, err = kernel.NewSpawner(s.site.rules, guard{s})
	return err
}

func (s *Slot) spawn() (shell.Spawner, error) {
	if !s.site.limited && !s.site.guarded {
		return os.StartProcess, nil
	}
	if s.spawner == nil {
		if err := s.startSpawner(); err != nil {
			return nil, err
		}
	}
	if s.spawner.Limited != s.site.limited || s.spawner.Guarded != s.site.guarded {
		return nil, errors.New("the kernel has refused to confine another solver")
	}
	return s.spawner.Spawn, nil
}

// Run returns an error only if the fault is ours, or the context has ended.
func (s *Slot) Run(ctx context.Context, job *Job) (Outcome, error) {
	v, o, launch := job.View, newObserver(job), job.Launch
	var err error
	if launch.Spawn, err = s.spawn(); err != nil {
		return Outcome{}, err
	}
	if err := o.prepare(); err != nil {
		return Outcome{}, fmt.Errorf("making a solver's private folder: %w", err)
	}
	launch.Env = v.environment(launch.Env)
	if s.site.guarded {
		launch.Observer = report{guard{s}, o}
	}

	s.setObserver(o)
	run, err := job.Command.Run(ctx, launch)
	s.setObserver(nil)
	o.dropScratch()

	v.mu.Lock()
	defer v.mu.Unlock()
	if !s.site.guarded || o.blind {
		v.findWrites()
	}
	if err == nil && v.err != nil {
		err = fmt.Errorf("making a solver's private folder: %w", v.err)
	}
	ranOutOfRoom := run.Err != nil && noRoom().MatchString(run.Stderr+run.Stdout)
	if err == nil && ranOutOfRoom {
		err = s.site.checkRoom()
	}
	outcome := Outcome{Execution: run, Denials: o.denials, EndedOnDenial: o.justDenied}
	outcome.Stderr = v.withUsersPaths(run.Stderr)
	if s.site.opts.Catalog != nil && !o.blind && !ranOutOfRoom && !o.mayBeChance(&run) {
		outcome.Reads = o.conclude()
	}
	return outcome, err
}

// mayBeChance reports whether a run may have failed for a reason that is in no file that we know of.
func (o *observer) mayBeChance(run *shell.Execution) bool {
	const signalled = 128 // a shell adds the signal, which may be the kernel's when the machine's memory runs out
	switch {
	case run.Err == nil:
		return false
	case errors.Is(run.Err, shell.ErrTimeout), errors.Is(run.Err, shell.ErrOutOfMemory), errors.Is(run.Err, shell.ErrFlood):
		return o.online
	}
	return o.online || !o.scope.site.guarded || run.ExitCode == nil || *run.ExitCode > signalled
}

var noRoom = text.Pattern(`(?i)no space left on device|disk quota exceeded|not enough space on the disk`)

// checkRoom tells a full disk from a solver that has filled it.
func (s *Site) checkRoom() error {
	for _, dir := range []string{s.dir, s.cache} {
		probe, err := os.CreateTemp(dir, "room")
		if err == nil {
			_, err = probe.Write(make([]byte, 8<<20))
			err = errors.Join(err, probe.Close(), os.Remove(probe.Name()))
		}
		if err != nil {
			return fmt.Errorf("there is no room for the solvers' files: %w", err)
		}
	}
	return nil
}

// withUsersPaths makes a message name the files that the user knows.
func (v *View) withUsersPaths(message string) string {
	message = withoutJavaNotice(message)
	for ; v != nil && filepath.Separator == '/'; v = v.built {
		message = strings.ReplaceAll(message, v.root+"/", "/")
	}
	return message
}

func (s *Slot) setObserver(o *observer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.current = o
}
