package solver

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/check/internal/depends"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A FileFilter picks files and folders.
type FileFilter func(path string, info fs.FileInfo) bool

// code is what is known of a solver's files.
type code struct {
	notCode FileFilter
	version record.Hash            // of the files and the recipe
	named   map[string]record.Hash // of the files that the command names for some input, by the filled-in command

	tree    *depends.Tree
	digests map[string]record.Hash // by the filled-in commands
}

// A codeDigest sums up a solver's own files for its fingerprint. Logs keep that, so the bytes that it hashes must not change.
type codeDigest struct {
	*xxh3.Hasher
	notCode FileFilter
	files   int
}

func (d *codeDigest) add(name, path string) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || d.notCode(path, info) {
		return
	}
	d.files++
	fmt.Fprintf(d, "%q %d\n", name, info.Size())
	const worthReading = 4 << 20
	if info.Size() > worthReading {
		fmt.Fprintln(d, info.ModTime().UnixNano())
		return
	}
	data, _ := os.ReadFile(path) // a solver that cannot be read will fail by itself
	_, _ = d.Write(data)
}

// addNamed takes the files that a command names, and those directly in a folder that it spells as a path.
func (d *codeDigest) addNamed(home, line string) {
	for _, name := range shell.FilesNamed(line) {
		path := paths.Resolve(home, name)
		d.add(filepath.Base(name), path)
		if filepath.IsAbs(name) || !strings.ContainsAny(name, "./") {
			continue
		}
		entries, _ := os.ReadDir(path) // most are no folders
		for _, entry := range entries {
			d.add(entry.Name(), filepath.Join(path, entry.Name()))
		}
	}
}

// filledIn is a command with the captured values in it. It is never run.
func filledIn(line string, own, input paths.Captures, unknown string) string {
	return shell.Expand(line, func(name string) string {
		if own.Field(name) == nil {
			return " "
		}
		return cmp.Or(*own.Field(name), *input.Field(name), unknown)
	})
}

// ReadCode sums up the solver's file, its folder, and the files that its commands name. It comes before any build.
func (s *Solver) ReadCode(notCode FileFilter) {
	digest := &codeDigest{Hasher: xxh3.New(), notCode: notCode}
	digest.add(filepath.Base(s.File), s.File)
	digest.addNamed(cmp.Or(s.Dir, s.Home), filledIn(s.RunLine+"\n"+s.BuildLine, s.Captures, paths.Captures{}, "?"))
	if s.Dir != "" {
		_ = walkFolder(s.Dir, s.leavesOut, notCode, func(e folderEntry) error { // copying it will meet any error again
			digest.add(e.name, e.path)
			return nil
		})
	}
	if s.build != nil {
		s.build.version = record.HashOf(fmt.Appendf(nil, "%x %q%s", digest.Sum128().Bytes(), s.BuildLine, strings.Join(s.copySettings(), "\n")))
		s.build.hasCode = digest.files > 0
	}
	fmt.Fprintf(digest, "%q\n", s.settings())
	s.code = code{notCode: notCode, version: digest.Sum128().Bytes(), named: map[string]record.Hash{}}
}

// Version changes with the solver's settings or code, which takes in the files that its
// command names only once the input is known, such as day{day}.py. It is for one goroutine.
func (s *Solver) Version(input paths.Captures) string {
	line := filledIn(s.RunLine, s.Captures, input, "?")
	if _, known := s.code.named[line]; !known && s.run.Uses("year", "day", "owner") {
		digest := &codeDigest{Hasher: xxh3.New(), notCode: s.code.notCode}
		digest.addNamed(cmp.Or(s.Dir, s.Home), line)
		s.code.named[line] = digest.Sum128().Bytes()
	}
	return fmt.Sprintf("%x %x", s.code.version, s.code.named[line])
}

func (s *Solver) settings() []string {
	return []string{s.RunLine, s.BuildLine, s.InputName, strconv.FormatBool(s.FinalNewline), patternText(s.Answer), patternText(s.Clock), s.Name}
}

func patternText(p *regexp.Regexp) string {
	if p == nil {
		return ""
	}
	return p.String()
}
