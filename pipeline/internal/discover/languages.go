package discover

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A language says how a source is known for a program, and how that is run.
type language struct {
	extensions string
	manifest   string                // if set, the row is only for a source with this file above it
	suffix     func() *regexp.Regexp // if set, only for such paths
	inProject  bool                  // commands must start beside the manifest
	program    func() *regexp.Regexp // what a program has, and a library has not
	needs      string
	build, run string
}

var (
	hasMain     = text.Pattern(`\bmain\s*\(`)
	prints      = text.Pattern(`(?m)^[ \t]*(?:[^#/\s][^#\n]*)?\b(?:print\w*|puts|p|pp|say|echo|awk|console\.log)\b[ ("]`)
	takesPath   = text.Pattern(`argv\[[12]\]|argv\.slice|ARGV|os\.Args\[1|args\[[01]\]|args\(\)|flag\.Arg|add_argument\(\s*["']\w`)
	crateBinary = text.Pattern(`src/bin/[^/]*$`)
	crateMain   = text.Pattern(`src/main\.rs$`)
	anything    = text.Pattern(``)
)

// languages are tried in order.
var languages = []language{
	{extensions: ".py", program: prints, needs: "python3", run: "python3 {file}"},
	{extensions: ".js .mjs .cjs", program: prints, needs: "node", run: "node {file}"},
	{extensions: ".ts", program: prints, needs: "tsx", run: "tsx {file}"},
	{extensions: ".rb", program: prints, needs: "ruby", run: "ruby {file}"},
	{extensions: ".pl", program: prints, needs: "perl", run: "perl {file}"},
	{extensions: ".php", program: prints, needs: "php", run: "php {file}"},
	{extensions: ".sh .bash", program: prints, needs: "bash", run: "bash {file}"},
	{extensions: ".awk", program: prints, needs: "awk", run: "awk -f {file}"},
	{extensions: ".java", program: hasMain, needs: "java", run: "java {file}"},
	{extensions: ".c", program: hasMain, needs: "cc", build: "cc -O2 -o {bin} {file} -lm", run: "{bin}"},
	{extensions: ".cc .cpp .cxx", program: hasMain, needs: "c++", build: "c++ -O2 -std=c++20 -o {bin} {file}", run: "{bin}"},
	{extensions: ".go", manifest: "go.mod", program: hasMain, needs: "go", build: `go build -C "$(dirname {file})" -o {bin}`, run: "{bin}"},
	{extensions: ".go", program: hasMain, needs: "go", build: "go build -o {bin} {file}", run: "{bin}"},
	{
		extensions: ".rs", manifest: "Cargo.toml", suffix: crateMain, inProject: true, program: anything, needs: "cargo",
		build: "cargo build -q --release", run: "cargo run -q --release --",
	},
	{
		extensions: ".rs", manifest: "Cargo.toml", suffix: crateBinary, inProject: true, program: anything, needs: "cargo",
		build: `cargo build -q --release --bin "$(basename {file} .rs)"`, run: `cargo run -q --release --bin "$(basename {file} .rs)" --`,
	},
	{extensions: ".rs", program: hasMain, needs: "rustc", build: "rustc -O --edition 2021 -o {bin} {file}", run: "{bin}"},
}

// languageOf is nil for a file that we cannot run. The project is the folder of its manifest, if its language has one.
func (t *Tree) languageOf(f *file) (l *language, project string) {
	for i := range languages {
		l = &languages[i]
		if !slices.Contains(strings.Fields(l.extensions), path.Ext(f.path)) || l.suffix != nil && !l.suffix().MatchString(f.path) {
			continue
		}
		if l.manifest == "" {
			return l, ""
		}
		// A folder with a program for each day or part is no package.
		folder := path.Dir(f.shape.pattern)
		if isPackage := strings.Contains(folder, "{day}") && (f.part == 0 || strings.Contains(folder, "{part}")); !isPackage && !l.inProject {
			continue
		}
		for _, folder := range foldersAbove(f.path) {
			if t.has[path.Join(folder, l.manifest)] {
				return l, folder
			}
		}
	}
	return nil, ""
}

// foldersAbove starts with a file's own, and ends with ".".
func foldersAbove(file string) (folders []string) {
	for file != "." {
		file = path.Dir(file)
		folders = append(folders, file)
	}
	return folders
}

func isSource(file string) bool {
	return slices.ContainsFunc(languages, func(l language) bool { return slices.Contains(strings.Fields(l.extensions), path.Ext(file)) })
}

var (
	javaPackage = text.Pattern(`(?m)^package ([\w.]+);`)
	javaClass   = text.Pattern(`^[\w.{}]+$`)
)

// commands are the row's, but for Java in a package: its launcher would not find the other classes.
func (l *language) commands(pattern string, source []byte) (build, run string) {
	declared := javaPackage().FindSubmatch(source)
	if declared == nil || path.Ext(pattern) != ".java" {
		return l.build, l.run
	}
	depth := 1 + bytes.Count(declared[1], []byte("."))
	names := strings.Split(strings.TrimSuffix(pattern, ".java"), "/")
	class := strings.Join(names[max(0, len(names)-1-depth):], ".")
	if !javaClass().MatchString(class) {
		return l.build, l.run
	}
	return `javac -d {bin} -sourcepath "$(dirname {file})` + strings.Repeat("/..", depth) + `" {file}`, "java -cp {bin} " + class
}
