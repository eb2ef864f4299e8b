package inputs

import (
	"iter"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Owner guesses whose a file is: the first element of its path below the root
// that is more than a year, a day, a number or a word like "input"; failing
// that, the root's name.
func (f *Finder) Owner(file File) string {
	if file.Path == Stdin {
		return "stdin"
	}
	for rest, more := file.Job, true; more; {
		var element string
		if element, rest, more = strings.Cut(rest, "/"); !more {
			element = stem(element)
		}
		if !generic(element) {
			return element
		}
	}
	return filepath.Base(f.root)
}

// LooksLikeInput reports whether a file's place and name say that it should be
// an input: the path has the year and day of one of our puzzles.
func (f *Finder) LooksLikeInput(file File) bool {
	where := strings.ToLower(filepath.ToSlash(f.root) + "/" + file.Job)
	numbers := slices.Collect(runs(fullDate.ReplaceAllString(where, ""), isDigit))
	has := func(year, day string) bool {
		return slices.Contains(numbers, year) && slices.Contains(numbers, day) || slices.Contains(numbers, year+day)
	}
	name := path.Base(where)
	named := generic(stem(name)) || strings.Contains(name, "input") || strings.HasPrefix(path.Base(path.Dir(where)), "input")
	other := slices.ContainsFunc(slices.Collect(runs(name, isLetter)), func(word string) bool {
		word = strings.Trim(strings.ReplaceAll(word, "input", " "), " ")
		return slices.Contains([]string{"example", "sample", "test", "answer", "output"}, strings.TrimSuffix(word, "s"))
	})
	return (has("2020", "11") || has("2015", "16")) && HasPlainExtension(name) && named && !other && name[0] != '.'
}

var fullDate = regexp.MustCompile(`\d{4}-\d\d-\d\d`)

// HasPlainExtension reports whether a file is named like data, and not like a program or a page.
func HasPlainExtension(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	extension, _, _ := strings.Cut(strings.TrimLeft(name[len(stem(name)):], ".0123456789"), ".")
	return slices.Contains([]string{"", "txt", "text", "in", "input", "dat", "data", "gz", "gpg", "age", "enc"}, extension)
}

// stem drops a name's extension, and that of its compression or encryption.
func stem(name string) string {
	for _, wrapper := range [...]string{".gz", ".gpg", ".age", ".enc"} {
		name = strings.TrimSuffix(name, wrapper)
	}
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		return name[:dot]
	}
	return name
}

// genericWords has longer words before their prefixes.
var genericWords = [...]string{"inputs", "input", "aoc", "days", "day", "year", "adventofcode", "advent", "of", "code", "puzzles", "puzzle", "data", "in", "part"}

// generic reports whether a name is made only of numbers, punctuation and generic words.
func generic(name string) bool {
	numbered := strings.ContainsFunc(name, func(r rune) bool { return '0' <= r && r <= '9' })
	for word := range runs(name, isLetter) {
		if word = strings.ToLower(word); numbered && (word == "d" || word == "y") {
			continue
		}
		for word != "" {
			i := slices.IndexFunc(genericWords[:], func(known string) bool { return strings.HasPrefix(word, known) })
			if i < 0 {
				return false
			}
			word = word[len(genericWords[i]):]
		}
	}
	return true
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isLetter counts as a letter all that is not a digit or a mark that parts words in file names.
func isLetter(c byte) bool { return !isDigit(c) && c != '-' && c != '_' && c != '.' && c != ' ' }

// runs yields the longest runs of bytes that belong.
func runs(s string, belongs func(byte) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for end := range len(s) + 1 {
			if end < len(s) && belongs(s[end]) {
				continue
			}
			if end > start && !yield(s[start:end]) {
				return
			}
			start = end + 1
		}
	}
}
