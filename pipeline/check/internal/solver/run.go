package solver

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
)

// An Input is what a solver is run on.
type Input struct {
	paths.Captures // its year, day and owner
	Text           solved.Text
	Raw            bool // the text is the file's own bytes, not a clean one without a final line end
}

// Run is for a solver that is built. It gives the solver a copy of the input, so
// that no name of the user's reaches a command line and no solver can spoil an input.
func (s *Solver) Run(ctx context.Context, slot Slot, in Input, timeout time.Duration) (shell.Execution, error) {
	var folder string
	start := s.Home
	switch {
	case s.Dir != "":
		folder, start = slot.path, s.inCopy(slot.path, s.Dir)
		original, from := s.original()
		copied := slot.scratch.copies.take(original, folder)
		if err := copied.update(from, slot.scratch.dir); err != nil {
			removeFolder(folder)
			return shell.Execution{Err: copyError(err)}, nil // only this solver fails
		}
		defer slot.scratch.copies.put(original, copied)
	case s.InputName != "":
		folder, start = slot.path, slot.path
		defer removeFolder(folder)
		if err := os.Mkdir(folder, 0o700); err != nil {
			return shell.Execution{Err: err}, nil // only this solver fails
		}
	}
	inputPath := slot.path + "-input.txt"
	if s.InputName != "" {
		name := shell.Expand(s.InputName, func(name string) string { return s.value(name, in, "", "") })
		if !filepath.IsLocal(name) {
			return shell.Execution{Err: fmt.Errorf("the input's name %s leaves the solver's directory", name)}, nil
		}
		inputPath = filepath.Join(start, name)
		// The author's own input may be there, or a link to it.
		if err := errors.Join(os.MkdirAll(filepath.Dir(inputPath), 0o700), os.RemoveAll(inputPath)); err != nil {
			return shell.Execution{}, err
		}
	}
	if err := s.writeInput(inputPath, in); err != nil {
		return shell.Execution{}, err
	}
	defer os.Remove(inputPath)

	launch := shell.Launch{
		Value:   func(name string) string { return s.value(name, in, folder, inputPath) },
		Dir:     start,
		Env:     slot.scratch.environment,
		Timeout: timeout,
		Memory:  s.Memory,
	}
	if !s.run.Uses("input", "text") {
		stdin, err := os.Open(inputPath)
		if err != nil {
			return shell.Execution{}, err
		}
		defer stdin.Close()
		launch.Stdin = stdin
	}
	return s.run.Run(ctx, launch)
}

// original is what each run gets a copy of: the solver's folder as the build has left it.
func (s *Solver) original() (folder string, from source) {
	if s.build == nil {
		return s.Dir, s.walkProject
	}
	folder = folderIn(s.build.products)
	return folder, wholeFolder(folder)
}

func copyError(err error) error { return fmt.Errorf("its folder cannot be copied: %w", err) }

// writeInput ends the text as the solver wants it.
func (s *Solver) writeInput(path string, in Input) error {
	if in.Raw && !s.FinalNewline {
		raw, err := in.Text.Load()
		return errors.Join(err, os.WriteFile(path, bytes.TrimRight(raw, "\r\n"), 0o600))
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	err = in.Text.CopyTo(file)
	if err == nil && !in.Raw && s.FinalNewline {
		_, err = file.WriteString("\n")
	}
	return errors.Join(err, file.Close())
}

// value is what a placeholder stands for. A year or a day is written as in the solver's path, or else the input's.
func (s *Solver) value(name string, in Input, folder, inputPath string) string {
	switch name {
	case "input":
		return inputPath
	case "text":
		text, _ := os.ReadFile(inputPath) // it has just been written
		return string(text)
	case "file":
		return s.fileIn(folder)
	case "bin":
		return binIn(s.build.products)
	case shell.Home:
		return s.Home
	case "name":
		return cmp.Or(s.Name, s.Label)
	}
	return cmp.Or(*s.Field(name), *in.Field(name))
}
