package solver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/internal/shell"
)

const buildTimeout = 20 * time.Minute

// A build is done once in each check, when a solver is first needed. Only toolchains keep work from one check to the next.
type build struct {
	command *shell.Command

	once    sync.Once
	bin     string
	view    *confine.View // as the build has left it; nil if it has left nothing there
	outcome confine.Outcome
	err     error // ours
}

// newBuild is nil for a solver that needs none.
func newBuild(r Recipe) (*build, error) {
	if r.BuildLine == "" {
		return nil, nil //nolint:nilnil // that is no fault
	}
	c, err := shell.Parse(r.BuildLine)
	if err != nil {
		return nil, err
	}
	for _, name := range shell.Placeholders(r.BuildLine) {
		field := r.Field(name)
		switch {
		case name == "input" || name == "text" || name == "owner":
			return nil, fmt.Errorf("a build runs once for all inputs, so it cannot use {%s}; to compile the input in, build in the run command, and set dir and input_name", name)
		case field != nil && *field == "", name == "file" && r.File == "":
			return nil, fmt.Errorf("{%s} is not captured by the solver's pattern", name)
		}
	}
	return &build{command: c}, nil
}

// Build builds at most once, and waits for that. The failure is nil if the solver can be run.
func (s *Solver) Build(ctx context.Context, slot *confine.Slot) (failure *confine.Outcome, err error) {
	b := s.build
	if b == nil {
		return nil, nil //nolint:nilnil // there is nothing to do
	}
	b.once.Do(func() { b.err = s.make(ctx, slot) })
	if b.outcome.Err != nil {
		failure = &b.outcome
	}
	return failure, b.err
}

// buildName is the same in each check, and differs between solvers.
func (s *Solver) buildName() string {
	return fmt.Sprintf("%q", []string{s.File, s.BuildLine, s.Year, s.Day, s.Name})
}

func (s *Solver) make(ctx context.Context, slot *confine.Slot) error {
	b := s.build
	view, err := s.scope.Take("build "+s.buildName(), nil)
	if err != nil {
		return err
	}
	products, err := os.MkdirTemp(s.site.Dir(), "built")
	if err != nil {
		return err
	}
	b.bin = filepath.Join(products, "bin"+shell.ProgramSuffix)

	job := s.newJob(view, b.command, Input{})
	job.Launch.Timeout, job.Network = buildTimeout, confine.ForAll
	b.outcome, err = slot.Run(ctx, job)
	if _, missing := os.Stat(b.bin); b.outcome.Err == nil && b.command.Uses("bin") && missing != nil {
		b.outcome.Err = errors.New("the build did not write {bin}")
	}
	b.view = view.Keep()
	return err
}
