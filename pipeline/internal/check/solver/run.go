package solver

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An Input is what a solver is run on.
type Input struct {
	paths.Captures // its year, day and owner
	Text           solved.Text
	Form
	InPlaceOf string // the path, from the solver's home, of the input that it may open by itself
}

// A Form is how an input is saved. The zero value has LF line ends, and one at the end.
type Form struct {
	Raw     bool // the text is the file's own bytes, not a clean one without a final line end
	CRLF    bool
	Unended bool // the last line has no line end
}

// Run is for a solver that is built. It gives the solver a copy of the input, so
// that no name of the user's reaches a command line and no solver can spoil an input.
func (s *Solver) Run(ctx context.Context, slot *confine.Slot, in Input, timeout time.Duration) (outcome confine.Outcome, err error) {
	inputName := shell.Expand(s.InputName, func(name string) string { return s.captured(name, in.Captures) })
	if s.InputName != "" && !filepath.IsLocal(inputName) {
		outcome.Err = fmt.Errorf("the input's name %s leaves the solver's directory", inputName)
		return outcome, nil
	}
	view, err := s.takeView(s.InputName + in.InPlaceOf)
	if err != nil {
		return outcome, err
	}
	defer view.Release()

	job := s.newJob(view, s.run, in)
	job.Launch.Timeout, job.Launch.Memory = timeout, s.Memory
	job.InputPath = view.File("input.txt")
	if s.InputName != "" {
		job.InputPath = filepath.Join(job.Launch.Dir, inputName)
	} else if in.InPlaceOf != "" && !s.scope.IsInPlace() {
		job.InputPath = view.Path(filepath.Join(s.needs.Base, in.InPlaceOf))
	}
	job.WriteInput = func(w io.Writer) error { return s.WriteInput(w, in) }
	if !s.run.Uses("input", "text") {
		job.Launch.Stdin = job.InputPath
	}
	if s.build == nil {
		job.Network = confine.ForFetchers
	} else {
		job.After = []record.Hash{s.build.outcome.Reads}
	}
	return slot.Run(ctx, job)
}

// takeView keeps apart the solvers that put their input in different places, since a compiler's cache may have taken it in.
func (s *Solver) takeView(inputName string) (*confine.View, error) {
	if s.build == nil || s.build.view == nil {
		return s.scope.Take(inputName, nil)
	}
	return s.scope.Take(fmt.Sprint("after ", s.buildName(), inputName, s.build.view.File("")), s.build.view)
}

// newJob has what a build and a run share.
func (s *Solver) newJob(view *confine.View, command *shell.Command, in Input) *confine.Job {
	job := &confine.Job{View: view, Command: command, Counted: s.Depends, Programs: s.words}
	job.Launch = shell.Launch{Dir: view.Path(cmp.Or(s.needs.Dir, s.needs.Base)), Env: s.variables}
	job.Launch.Value = func(name string) string {
		switch name {
		case "input":
			return job.InputPath
		case "text":
			text, _ := os.ReadFile(job.InputPath) // it has just been written
			return string(text)
		case "file":
			return view.Path(s.realFile)
		case "bin":
			return s.build.bin
		}
		return s.captured(name, in.Captures)
	}
	return job
}

// captured writes a year or a day as in the solver's path, or else the input's.
func (s *Solver) captured(name string, input paths.Captures) string {
	if name == "name" {
		return cmp.Or(s.Name, s.Label)
	}
	return cmp.Or(*s.Field(name), *input.Field(name))
}

// WriteInput writes the bytes that the solver is given.
func (s *Solver) WriteInput(w io.Writer, in Input) error {
	if in.Raw && s.FinalNewline {
		return in.Text.CopyTo(w)
	}
	end := "\n"
	if in.Raw || in.CRLF {
		text, err := in.Text.Load()
		if err != nil {
			return err
		}
		if in.Raw {
			text = bytes.TrimRight(text, "\r\n")
		} else {
			text, end = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")), "\r\n"
		}
		in.Text = solved.TextOf(text)
	}
	err := in.Text.CopyTo(w)
	if err == nil && s.FinalNewline && !in.Unended {
		_, err = io.WriteString(w, end)
	}
	return err
}
