package inputs

import (
	"fmt"
	"iter"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// Owner guesses whose a file is: the first element of its path below the root
// that is more than a year, a day, a number, a language or a word like "input"; failing
// that, the root's name.
func (f *Finder) Owner(file File) string {
	if file.Path == Stdin {
		return "stdin"
	}
	for rest, more := file.Job, true; more; {
		var element string
		element, rest, more = strings.Cut(rest, "/")
		if !more {
			element = stem(element)
		}
		if isTop := len(element)+1+len(rest) == len(file.Job); !isNobody(element) || more && isTop && f.isMember(element) {
			return element
		}
	}
	return filepath.Base(f.root)
}

func (f *Finder) isMember(folder string) bool {
	f.findsMembers.Do(func() { f.members = findMembers(f.root) })
	return f.members[folder]
}

// findMembers lists the root's repositories, and its folders that are named like a language or a number, but are laid out like a person's beside them.
func findMembers(root string) map[string]bool {
	namesIn := func(folder string) (names []string) {
		entries, _ := os.ReadDir(filepath.Join(root, folder)) // the walk reports it
		for _, entry := range entries {
			if name := entry.Name(); name[0] != '.' && (entry.IsDir() || folder != "" && HasPlainExtension(name)) {
				names = append(names, name)
			}
		}
		return names
	}
	folders := namesIn("")
	doubtful := slices.DeleteFunc(slices.Clone(folders), func(name string) bool {
		return !slices.Contains(languages, strings.ToLower(name)) && (!longNumber().MatchString(name) || strings.HasPrefix(name, "20"))
	})
	members, inPeople := map[string]bool{}, map[string]bool{}
	for _, folder := range folders {
		if len(doubtful) > 0 && !isNobody(folder) {
			for _, name := range namesIn(folder) {
				inPeople[name] = true
			}
		}
	}
	for _, folder := range doubtful {
		members[folder] = slices.ContainsFunc(namesIn(folder), func(name string) bool { return inPeople[name] })
	}
	for _, folder := range folders {
		if _, err := os.Lstat(filepath.Join(root, folder, ".git")); err == nil {
			members[folder] = true
		}
	}
	return members
}

var longNumber = text.Pattern(`^\d{3,}$`)

// OwnerBy is the first group of a pattern, which may be nil, in a path.
func OwnerBy(pattern *regexp.Regexp, path string) (owner string, found bool) {
	if pattern == nil {
		return "", false
	}
	groups := pattern.FindStringSubmatch(path)
	if len(groups) < 2 {
		groups = pattern.FindStringSubmatch(filepath.ToSlash(path)) // so that one pattern serves on Windows too
	}
	if len(groups) < 2 {
		return "", false
	}
	return groups[1], groups[1] != ""
}

// NamedLikeInput reports whether a file's place and name say that it should be the input of that year and day.
func (f *Finder) NamedLikeInput(file File, year, day int) bool {
	where := strings.ToLower(filepath.ToSlash(f.root) + "/" + file.Job)
	name := path.Base(where)
	if name[0] == '.' || !HasPlainExtension(name) || namesSomethingElse(name) {
		return false
	}
	folder := path.Base(path.Dir(where))
	if !generic(stem(name)) && !strings.Contains(name, "input") && !strings.HasPrefix(folder, "input") {
		return false
	}
	numbers := slices.Collect(runs(fullDate().ReplaceAllString(where, ""), isDigit))
	has := func(format string, args ...any) bool { return slices.Contains(numbers, fmt.Sprintf(format, args...)) }
	return has("%d", year) && (has("%d", day) || has("%02d", day)) || has("%d%02d", year, day)
}

func namesSomethingElse(name string) bool {
	for word := range runs(name, isLetter) {
		word = strings.Trim(strings.ReplaceAll(word, "input", " "), " ")
		if slices.Contains([]string{"example", "sample", "test", "answer", "output"}, strings.TrimSuffix(word, "s")) {
			return true
		}
	}
	return false
}

var fullDate = text.Pattern(`\d{4}-\d\d-\d\d`)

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

// languages leave out those that are mostly first names, such as Julia.
var languages = strings.Fields(`awk bash clojure cpp c++ csharp c# cs dart dotnet elixir elm erlang fortran fsharp f# go golang groovy
	haskell java javascript js jvm kotlin lisp lua matlab nim node nodejs ocaml perl php powershell prolog py python racket rs ruby rust
	scala scheme shell sql swift ts typescript zig`)

// notPeople are those, and the parts of a project.
var notPeople = slices.Concat(languages, strings.Fields(`app assets bin cmd core crates doc docs example examples files lib main res resources sample samples solution solutions source sources src
	test testdata tests`))

// generic reports whether a name is made only of numbers, punctuation and generic words.
func generic(name string) bool { return onlyOf(name, nil) }

// isNobody is true for a generic name too.
func isNobody(name string) bool {
	if n := len(name); n > 1 && isDigit(name[n-2]) && strings.ContainsAny(name[n-1:], "abAB") {
		name = name[:n-1] // the part, as in day11a
	}
	return onlyOf(name, notPeople)
}

// onlyOf lets generic words run together, and one of the others stand last.
func onlyOf(name string, others []string) bool {
	numbered := strings.ContainsFunc(name, func(r rune) bool { return '0' <= r && r <= '9' })
	for word := range runs(name, isLetter) {
		word = strings.ToLower(word)
		if numbered && (word == "d" || word == "y") {
			continue
		}
		for word != "" && !slices.Contains(others, word) {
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
