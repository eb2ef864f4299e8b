package solver

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

var languageByExtension = map[string]string{
	".adb": "Ada", ".asm": "Assembly", ".awk": "AWK", ".bash": "Shell", ".c": "C", ".cc": "C++", ".cjs": "JavaScript",
	".clj": "Clojure", ".cpp": "C++", ".cr": "Crystal", ".cs": "C#", ".cxx": "C++", ".d": "D", ".dart": "Dart",
	".erl": "Erlang", ".ex": "Elixir", ".exs": "Elixir", ".f90": "Fortran", ".fs": "F#", ".fsx": "F#", ".gleam": "Gleam",
	".go": "Go", ".groovy": "Groovy", ".hs": "Haskell", ".java": "Java", ".jl": "Julia", ".jq": "jq", ".js": "JavaScript",
	".kt": "Kotlin", ".kts": "Kotlin", ".lisp": "Lisp", ".lua": "Lua", ".mjs": "JavaScript", ".ml": "OCaml", ".nim": "Nim",
	".odin": "Odin", ".pas": "Pascal", ".php": "PHP", ".pl": "Perl", ".ps1": "PowerShell", ".py": "Python", ".pyx": "Cython",
	".r": "R", ".raku": "Raku", ".rb": "Ruby", ".rkt": "Racket", ".rs": "Rust", ".scala": "Scala", ".scm": "Scheme",
	".sh": "Shell", ".sql": "SQL", ".swift": "Swift", ".tcl": "Tcl", ".ts": "TypeScript", ".v": "V", ".zig": "Zig",
}

// languageByManifest has only the manifests that serve one language.
var languageByManifest = map[string]string{
	"Cargo.toml": "Rust", "go.mod": "Go", "pyproject.toml": "Python", "mix.exs": "Elixir", "dune-project": "OCaml", "stack.yaml": "Haskell",
}

// LanguageOf is empty for a file that is no source.
func LanguageOf(file string) string { return languageByExtension[strings.ToLower(filepath.Ext(file))] }

// guessLanguage goes by the solver's file, or else its folder, or else a file that its commands name. It may be empty.
func (r *Recipe) guessLanguage(words []string) string {
	if language := LanguageOf(r.File); language != "" {
		return language
	}
	if language := r.languageOfDir(); language != "" {
		return language
	}
	for _, name := range words {
		if language := LanguageOf(name); language != "" {
			return language
		}
	}
	return ""
}

// NamesMissingSource reports whether a complaint is about a source file that the command names, and that does not exist.
func (r *Recipe) NamesMissingSource(complaint string) bool {
	for _, name := range r.wordsOf(r.RunLine) {
		if LanguageOf(name) == "" || !strings.Contains(complaint, filepath.Base(name)) {
			continue
		}
		if !filepath.IsAbs(name) {
			name = filepath.Join(cmp.Or(r.Dir, r.Home), name)
		}
		if _, err := os.Stat(name); err != nil {
			return true
		}
	}
	return false
}

// languageOfDir goes by a manifest, or else by the commonest source among the first files.
func (r *Recipe) languageOfDir() (commonest string) {
	if r.Dir == "" {
		return ""
	}
	entries, _ := os.ReadDir(r.Dir) // copying the folder meets any error again
	for _, entry := range entries {
		if language := languageByManifest[entry.Name()]; language != "" {
			return language
		}
	}
	const mostFiles = 1000
	folder := confine.Needs{Dir: r.Dir, LeaveOut: r.LeaveOut}
	seen, sources := 0, map[string]int{}
	_ = paths.Walk(r.Dir, func(path string, isDir bool) bool {
		seen++
		if name := filepath.Base(path); seen > mostFiles || name[0] == '.' || name == "node_modules" || folder.LeavesOut(path) {
			return false
		}
		if language := LanguageOf(path); language != "" && !isDir {
			sources[language]++
			if sources[language] > sources[commonest] {
				commonest = language
			}
		}
		return true
	})
	return commonest
}
