package depends

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// NotCode is what a run knows to be something else. Its paths are absolute.
type NotCode struct {
	Paths     map[string]bool // inputs, our own outputs, and folders of outputs
	InputDirs []string        // folders that are searched for inputs, and may have code too
	Logs      []fs.FileInfo
}

func (o *NotCode) isOpenLog(info fs.FileInfo) bool {
	return slices.ContainsFunc(o.Logs, func(log fs.FileInfo) bool { return os.SameFile(log, info) })
}

// A role says for which solvers a file counts.
type role int

const (
	shared   role = iota // for all in its scope
	private              // a solver's file or a compiled one: for those that mention its stem
	document             // for those that mention its whole name
)

var (
	cacheFolder = text.Pattern(`^(\.(git|hg|svn|jj|bzr|github|idea|vscode|cache|venv|tox|gradle|stack-work|\w+_cache|ipynb_checkpoints)|__pycache__|node_modules|\.?zig-cache|nimcache|_build|dist-newstyle)$`)
	litter      = text.Pattern(`^(\.git.*|\.DS_Store|Thumbs\.db|nohup\.out|#.*#|\.#.*|.*junit.*\.xml)$|(~|\.(jsonl|jsonl\.gz|log|pyc|swp|orig|rej|bak))$`)
	buildFile   = text.Pattern(`(?i)^((gnu)?makefile|cmakelists\.txt|requirements.*\.txt|go\.mod|.*\.(toml|json))$`)
	compiled    = text.Pattern(`\.(o|obj|class|hi|beam|cm[iox])$`)
	documentExt = text.Pattern(`(?i)\.(md|markdown|rst|adoc|pdf|docx?|odt|xlsx?|ods|html?|[ct]sv|png|jpe?g|gif|svg|webp|bmp|ico|mp4|webm)$`)
	plainText   = text.Pattern(`(?i)^(readme|licen[cs]e|copying|changelog|authors|todo|notes?|(.*[-_.])?(input|output|example|sample|answer|expected)s?)[-_\d]*(\.(txt|in|out))?$`)
)

// IsCache reports whether a folder's name is that of a cache, of version control, or of installed packages.
func IsCache(name string) bool { return cacheFolder().MatchString(name) }

func (t *Tree) isIgnoredFolder(path string) bool {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(path, name))
		return err == nil
	}
	return t.other.Paths[path] || IsCache(filepath.Base(path)) || has("CACHEDIR.TAG") || has("pyvenv.cfg")
}

func (t *Tree) isIgnored(path string) bool {
	name := filepath.Base(path)
	return t.other.Paths[path] || t.written[path] || inputs.IsAnswerFile(name) || litter().MatchString(name)
}

func (t *Tree) roleOf(path string) role {
	name, ext := filepath.Base(path), filepath.Ext(path)
	holdsFile := func(dir string) bool { return paths.IsWithin(path, dir) }
	switch {
	case compiled().MatchString(ext):
		return private
	case documentExt().MatchString(ext), plainText().MatchString(name):
		return document
	case (ext == ".txt" || ext == ".in") && slices.ContainsFunc(t.other.InputDirs, holdsFile) && !buildFile().MatchString(name):
		return document
	}
	return shared
}

func isLog(head []byte) bool {
	return bytes.HasPrefix(head, []byte(record.Opening)) || bytes.HasPrefix(head, []byte(record.CSVOpening))
}

// isInstalled reports whether a command's word is a path of the system's, such as /usr/bin/python3, which differs between machines.
func isInstalled(word string) bool {
	top, below, _ := strings.Cut(strings.TrimPrefix(word, "/"), "/")
	return strings.HasPrefix(word, "/") && (below == "" || slices.Contains([]string{"bin", "dev", "etc", "nix", "proc", "sys", "usr"}, top))
}
