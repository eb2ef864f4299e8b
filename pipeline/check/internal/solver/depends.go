package solver

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/check/internal/depends"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// ReadDependencies reads the shared code. It comes after [Solver.ReadCode], and before any solver has run.
func ReadDependencies(solvers []*Solver, other depends.NotCode) {
	tree := depends.NewTree(Programs(solvers), other)
	for _, s := range solvers {
		s.code.tree, s.code.digests = tree, map[string]record.Hash{}
	}
}

// Programs says where the solvers' code is, for any input.
func Programs(solvers []*Solver) (programs []depends.Program) {
	for _, s := range solvers {
		programs = append(programs, s.program(s.RunLine+"\n"+s.BuildLine, paths.Captures{}))
	}
	return programs
}

func (s *Solver) program(commands string, input paths.Captures) depends.Program {
	p := depends.Program{Root: s.Home, File: s.File, Dir: s.Dir, Folder: s.Folder, Listed: s.Depends, AlsoCopied: s.AlsoCopy}
	if len(s.LeaveOut) > 0 {
		p.LeavesOut = s.leavesOut
	}
	p.Commands = shell.Expand(commands, func(name string) string {
		if own := s.Field(name); own != nil {
			return cmp.Or(*own, *input.Field(name), paths.Unknown)
		}
		return "%" + name + "%" // a word, or "cc -o {bin} d.c" would seem to write d.c
	})
	if s.File != "" && s.build != nil {
		p.Siblings = !s.build.command.Uses("file") || strings.Contains(s.BuildLine, "*")
	}
	if !s.FromFile {
		p.Root = cmp.Or(s.Dir, s.Home)
	}
	return p
}

// Digest changes with the solver's settings, and with any file that it may depend on for an input.
// It is the same in another checkout, and zero if those files are too many to read.
// It is for one goroutine, and comes before [Solver.Build], which otherwise keeps no build.
func (s *Solver) Digest(input paths.Captures) record.Hash {
	p := s.program(s.RunLine+"\n"+s.BuildLine, input)
	digest, known := s.code.digests[p.Commands]
	if known {
		return digest
	}
	if b := s.build; b != nil && b.depends == (record.Hash{}) {
		if files := s.code.tree.Digest(s.program(s.BuildLine, paths.Captures{})); files != (record.Hash{}) {
			b.depends = files // only once, since a worker may be reading it after that
		}
	}
	if files := s.code.tree.Digest(p); files != (record.Hash{}) {
		settings := append(s.settings(), s.copySettings()...)
		if s.Memory != 0 { // logs keep the digests of solvers without a limit
			settings = append(settings, fmt.Sprint("memory ", s.Memory))
		}
		digest = record.HashOf(fmt.Appendf(files[:], "%q", settings))
	}
	s.code.digests[p.Commands] = digest
	return digest
}

// NamedPaths lists the files and folders that the solver's commands name.
func (s *Solver) NamedPaths() []string {
	return depends.Named(s.program(s.RunLine+"\n"+s.BuildLine, paths.Captures{}))
}
