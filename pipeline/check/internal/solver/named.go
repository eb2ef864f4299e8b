package solver

import (
	"cmp"
	"os"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/check/internal/depends"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// commandsForAnyInput is like [filledIn], but leaves a word in the place of every placeholder.
func (s *Solver) commandsForAnyInput() string {
	return shell.Expand(s.RunLine+"\n"+s.BuildLine, func(name string) string {
		if field := s.Field(name); field != nil {
			return cmp.Or(*field, paths.Unknown)
		}
		return "%" + name + "%"
	})
}

// NamedPaths lists the files and folders that the solver's commands name.
func (s *Solver) NamedPaths() []string {
	return depends.Named(depends.Program{Root: s.Home, Dir: s.Dir, Commands: s.commandsForAnyInput()})
}

// readUnlogged sums up the code that the hashes in logs miss. For those, [filledIn]
// drops {bin} from "cc -o {bin} d.c", and so d.c is taken for the compiler's output.
func (s *Solver) readUnlogged(notCode FileFilter) record.Hash {
	digest := &codeDigest{Hasher: xxh3.New(), notCode: notCode}
	commands, start := s.commandsForAnyInput(), cmp.Or(s.Dir, s.Home)
	read, written := shell.FilesNamed(commands), shell.FilesWritten(commands)
	for _, name := range shell.FilesWritten(filledIn(s.RunLine+"\n"+s.BuildLine, s.Captures, paths.Captures{}, "?")) {
		path := paths.Resolve(start, name)
		info, err := os.Stat(path)
		isHashedAnyway := err == nil && (s.Dir != "" || info.IsDir()) && paths.IsWithin(path, start)
		if slices.Contains(read, name) && !slices.Contains(written, name) && !isHashedAnyway {
			digest.addNamed(start, shell.Join([]string{name}))
		}
	}
	if digest.files == 0 {
		return record.Hash{}
	}
	return digest.Sum128().Bytes()
}

// Unlogged changes with code that neither [Solver.Version] nor [Solver.Digest] covers.
// Unless it is zero, an earlier build or run may be stale.
func (s *Solver) Unlogged() record.Hash { return s.code.unlogged }
