package inputs

import (
	"iter"
	"path"
	"path/filepath"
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
	numbers := slices.Collect(runs(where, isDigit))
	has := func(year, day string) bool {
		return slices.Contains(numbers, year) && slices.Contains(numbers, day) || slices.Contains(numbers, year+day)
	}
	name := path.Base(where)
	extension := strings.TrimLeft(name[len(stem(name)):], ".0123456789")
	extension, _, _ = strings.Cut(extension, ".")
	plain := slices.Contains([]string{"", "txt", "in", "input", "dat", "data", "gz", "gpg", "age", "enc"}, extension)
	named := generic(stem(name)) || strings.Contains(name, "input") || strings.HasPrefix(path.Base(path.Dir(where)), "input")
	other := slices.ContainsFunc([]string{"example", "sample", "test", "answer", "output"}, func(word string) bool {
		return strings.Contains(name, word)
	})
	return (has("2020", "11") || has("2015", "16")) && plain && named && !other && name[0] != '.'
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
		for start, end := 0, 0; start < len(s); start = end + 1 {
			for end = start; end < len(s) && belongs(s[end]); end++ {
			}
			if end > start && !yield(s[start:end]) {
				return
			}
		}
	}
}
