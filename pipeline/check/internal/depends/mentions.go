package depends

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
)

// A use says how sure it is that a word names a file. No language is parsed: a mention too many only costs time.
type use int

const (
	anywhere use = iota + 1
	inPath       // in a path, a quoted name or a command
	imported     // on a line that imports or includes
)

// wordUses has each word of a text, in lower case, with its surest use.
type wordUses map[string]use

var importKeywords = []string{"from", "import", "include", "load", "mod", "open", "require", "require_relative", "source", "use", "using"}

func isImport(line string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimLeft(line, " \t"), "pub "), " ")
	return strings.HasPrefix(first, "#include") || slices.Contains(importKeywords, first)
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// add takes a text in lower case.
func (w wordUses) add(text string, u use) {
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		if w[word] < u {
			w[word] = u
		}
	}
}

func sourceWords(source string) wordUses {
	endsPath := func(r rune) bool { return isSeparator(r) && !strings.ContainsRune(`_.-/"'`, r) }
	words := wordUses{}
	for line := range strings.Lines(strings.ToLower(source)) {
		if isImport(line) {
			words.add(line, imported)
			continue
		}
		for token := range strings.FieldsFuncSeq(line, endsPath) {
			quoted := strings.Count(token, `"`) > 1 || strings.Count(token, "'") > 1
			if quoted || strings.Contains(token, "/") {
				words.add(token, inPath)
			} else {
				words.add(token, anywhere)
			}
		}
	}
	return words
}

func commandWords(commands string) wordUses {
	words := wordUses{}
	words.add(strings.ToLower(strings.ReplaceAll(commands, paths.Unknown, " ")), inPath)
	if words["make"] != 0 {
		words["makefile"] = inPath
	}
	return words
}

// of is the least sure use among the words of a node's name, and 0 if one is missing.
func (w wordUses) of(n *node) use {
	least := imported
	for _, word := range n.words {
		least = min(least, w[word])
	}
	return least
}

func (t *Tree) index(n *node) {
	name := filepath.Base(n.path)
	if !n.isDir && n.role != document {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	if n.words = strings.FieldsFunc(strings.ToLower(name), isSeparator); len(n.words) > 0 {
		last := n.words[len(n.words)-1]
		t.byWord[last] = append(t.byWord[last], n)
	}
}

// uses lists the files that a file mentions.
func (t *Tree) uses(n *node) []*node {
	if !n.isDir && n.role != document && n.isText() {
		n.uses = t.mentionedBy(n.parent, sourceWords(string(n.text)))
		n.text = nil
	}
	return n.uses
}

// mentionedBy lists the files that a text in dir may mean. The text must also name each folder
// on the way there, so that day9 in one person's folder is not everybody's day9. An import
// that leads nowhere in this way goes by a search path, and may mean any file of that name.
func (t *Tree) mentionedBy(dir *node, words wordUses) (files []*node) {
	around := map[*node]bool{}
	for n := dir; n != nil; n = n.parent {
		around[n] = true
	}
	isOnTheWay := func(n *node) bool {
		for !around[n] && n != nil && words.of(n) != 0 {
			n = n.parent
		}
		return around[n]
	}
	for word := range words {
		var near, far []*node
		for _, n := range t.byWord[word] {
			switch use := words.of(n); {
			case use == 0, n.isDir && use == anywhere:
			case isOnTheWay(n):
				near = append(near, n)
			case use == imported:
				far = append(far, n)
			}
		}
		if near == nil {
			near = far
		}
		leadsOn := func(child *node) bool { return len(child.words) > 0 && words.of(child) >= inPath }
		for _, n := range near {
			// A path that ends at a folder, as that of a package does, means all the code in it.
			if !around[n] && !slices.ContainsFunc(n.children, leadsOn) {
				files = append(files, slices.DeleteFunc(n.files(), func(file *node) bool { return file != n && file.role == document })...)
			}
		}
	}
	return files
}
