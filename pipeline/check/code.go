package check

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/record"
)

type fileFilter func(path string, info fs.FileInfo) bool

// inputsAndLogs may lie in a solver's folder, and change without changing the solver.
func (c *checker) inputsAndLogs() fileFilter {
	folders := []string{c.scratch.dir}
	if c.opts.Shrink != "" {
		folder, _ := filepath.Abs(c.opts.Shrink) // at worst its files count as code
		folders = append(folders, folder)
	}
	files := map[string]bool{}
	for _, path := range c.cfg.Paths {
		if absolute, err := filepath.Abs(path); err == nil {
			files[absolute] = true
		}
	}
	return func(path string, info fs.FileInfo) bool {
		if info.IsDir() {
			return slices.Contains(folders, path)
		}
		isLog := func(avoided fs.FileInfo) bool { return os.SameFile(avoided, info) }
		return files[path] || filepath.Ext(path) == ".jsonl" || slices.ContainsFunc(c.cfg.Avoid, isLog)
	}
}

// A codeDigest sums up a solver's files.
type codeDigest struct {
	*xxh3.Hasher
	notCode fileFilter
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
	for _, name := range filesNamed(line) {
		path := resolve(home, name)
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

// spelt is a command with the captured values in it. It is never run.
func spelt(line string, own, inputs captures) string {
	return expand(line, func(name string) string {
		if own.field(name) == nil {
			return " "
		}
		return cmp.Or(*own.field(name), *inputs.field(name), "?")
	})
}

// identify sums up the solver's code: its file, its folder, and the files that its commands name.
func (s *solver) identify(notCode fileFilter) {
	code := &codeDigest{Hasher: xxh3.New(), notCode: notCode}
	code.add(filepath.Base(s.file), s.file)
	code.addNamed(cmp.Or(s.dir, s.home), spelt(s.runLine+"\n"+s.buildLine, s.captures, captures{}))
	if s.dir != "" {
		_ = walkFolder(s.dir, notCode, func(e folderEntry) error { // copying it will meet any error again
			code.add(e.name, e.path)
			return nil
		})
	}
	if s.build != nil {
		s.build.version = record.HashOf(fmt.Appendf(nil, "%x %q", code.Sum128().Bytes(), s.buildLine))
		s.build.hasCode = code.files > 0
	}
	fmt.Fprintf(code, "%q\n", []string{s.runLine, s.buildLine, s.inputName, strconv.FormatBool(s.finalNewline), patternText(s.answer), patternText(s.clock), s.name})
	s.version = code.Sum128().Bytes()
	s.named = map[string]record.Hash{}
}

// namedFor sums up the files that the solver's command names only once the input is known.
func (s *solver) namedFor(t *testCase, notCode fileFilter) record.Hash {
	if !s.run.uses("year", "day", "owner") {
		return record.Hash{}
	}
	ofInput := t.captures
	ofInput.owner = t.source.Owner
	line := spelt(s.runLine, s.captures, ofInput)
	if _, known := s.named[line]; !known {
		code := &codeDigest{Hasher: xxh3.New(), notCode: notCode}
		code.addNamed(cmp.Or(s.dir, s.home), line)
		s.named[line] = code.Sum128().Bytes()
	}
	return s.named[line]
}

func patternText(p *regexp.Regexp) string {
	if p == nil {
		return ""
	}
	return p.String()
}
