package depends

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
)

// notASolver matches the names of hidden and private files, of programs without an extension, and of data.
var notASolver = text.Pattern(`^[._]|^[^.]*$|\.(txt|in|out|exe|lock|sum|ya?ml)$`)

// Strays lists, in order, the files beside the programs' own that could be solvers, and that no program names.
func Strays(programs []Program) (strays []string) {
	t := NewTree(nil, NotCode{})
	used := map[string]bool{}
	byFolder := map[string][]string{} // the programs' files
	for _, p := range programs {
		for _, file := range t.ownFiles(&p) {
			used[file.path] = true
		}
		for _, path := range p.Listed {
			used[path] = true
		}
		if dir := filepath.Dir(p.File); p.File != "" {
			byFolder[dir] = append(byFolder[dir], p.File)
			used[dir] = used[dir] || p.Siblings || paths.IsWithin(dir, p.Dir)
		}
	}
	for dir, sources := range byFolder {
		if used[dir] {
			continue
		}
		var others []string
		entries, _ := os.ReadDir(dir) // the pattern has just read it
		for _, entry := range entries {
			name, path := entry.Name(), filepath.Join(dir, entry.Name())
			isCode := !entry.IsDir() && !t.isIgnored(path) && t.roleOf(path) == shared
			if isCode && !used[path] && !notASolver().MatchString(name) && !buildFile().MatchString(name) {
				others = append(others, path)
			}
		}
		strays = append(strays, t.unnamed(others, sources)...)
	}
	slices.Sort(strays)
	return strays
}

// unnamed keeps the files that the sources neither import nor spell out, not even by way of another of those files.
func (t *Tree) unnamed(files, sources []string) []string {
	for len(sources) > 0 && len(files) > 0 {
		source := t.node(sources[0])
		sources = sources[1:]
		source.load()
		words := sourceWords(string(source.text))
		files = slices.DeleteFunc(files, func(path string) bool {
			file := t.node(path)
			if file.words == nil {
				t.index(file)
			}
			named := words.of(file) == imported || bytes.Contains(source.text, []byte(filepath.Base(path)))
			if named {
				sources = append(sources, path)
			}
			return named
		})
	}
	return files
}
