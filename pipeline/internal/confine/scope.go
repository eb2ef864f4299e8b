package confine

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A zone says how a path is treated, and all below it up to the next zone.
type zone uint8

const (
	plain     zone = iota // readable, and copied into a view when asked for
	open                  // likewise, even within the home: the project, and what a solver needs beside it
	private               // not there
	installed             // readable where it is; a view has a link to it
	settings              // likewise, but only its links count as read, since the rest differs between any two machines
	devices               // left to the kernel
	ours                  // writable, and not counted
)

var systemZones = map[zone][]string{
	installed: {"/bin", "/sbin", "/lib", "/lib32", "/lib64", "/usr", "/opt", "/nix", "/gnu", "/snap", "/System", "/Library", "/Applications"},
	settings:  {"/etc", "/run"},
	devices:   {"/dev", "/proc", "/sys"},
}

func (s *Site) commonZones() map[string]zone {
	zones := map[string]zone{}
	for _, path := range toolchains(s.home) {
		zones[path] = installed
	}
	for z, list := range systemZones {
		for _, path := range list {
			zones[path] = z
		}
	}
	if s.home != filepath.Dir(s.home) && !s.opts.Unconfined {
		zones[s.home] = private
	}
	zones[filepath.Dir(s.cache)] = private // the other projects'
	zones[s.cache], zones[s.dir] = ours, ours
	return zones
}

// A Scope is what some solvers may see of the user's files.
type Scope struct {
	site    *Site
	needs   Needs
	name    string
	roots   []string // of the open zones, the project first
	zones   map[string]zone
	leadsOn map[string]bool // the folders above a zone

	mu    sync.Mutex
	idle  map[string][]*View // by name; nil for one that is in use
	first map[question]*fact
	known map[answer]*fact
	held  map[record.Hash]bool
}

// Scope is for needs that the site was opened with.
func (s *Site) Scope(needs Needs) *Scope {
	roots := []string{needs.project(s.home)}
	add := func(path string) {
		covers := func(root string) bool { return paths.IsWithin(path, root) && !s.isSecret(path, root) }
		if path != "" && !slices.ContainsFunc(roots, covers) {
			roots = append(roots, path)
		}
	}
	addLinks := func(path string) {
		steps := stepsOf(path)
		for _, link := range steps[:len(steps)-1] {
			if zoneIn(s.zones, link) == private {
				add(link)
			}
		}
	}
	add(needs.Dir)
	for _, path := range slices.Concat(needs.Copied, needs.Opened, listedIn(searchVariables...)) {
		addLinks(path)
		if path = RealPath(path); zoneIn(s.zones, path) != installed || paths.IsWithin(path, needs.Base) {
			add(path)
		}
	}
	for _, path := range needs.Named {
		addLinks(path)
		if z := zoneIn(s.zones, RealPath(path)); z == plain || z == private {
			add(folderOfNamed(path, s.home))
		}
	}

	name := fmt.Sprintf("%q %t", [][]string{roots, {needs.Base, needs.Dir}, needs.Copied, needs.LeaveOut}, needs.OwnFolder)
	if s.scopes[name] == nil {
		s.scopes[name] = s.newScope(name, needs, roots)
	}
	return s.scopes[name]
}

// isSecret reports whether a path below an open folder stays closed, unless it is opened by itself.
func (s *Site) isSecret(path, root string) bool {
	return slices.ContainsFunc(s.secretsIn(root), func(secret string) bool { return paths.IsWithin(path, secret) })
}

// secretsIn lists a folder's history, which has the answers too. In the home, it lists all that programs keep there.
func (s *Site) secretsIn(root string) []string {
	secrets := []string{filepath.Join(root, ".git")}
	switch {
	case s.opts.Unconfined:
	case root == s.home:
		entries, _ := os.ReadDir(root) // a solver cannot read it either
		for _, entry := range entries {
			if isProgramsData(entry.Name()) {
				secrets = append(secrets, filepath.Join(root, entry.Name()))
			}
		}
	case paths.IsWithin(s.home, root):
		secrets = append(secrets, s.home)
	}
	return secrets
}

// isProgramsData takes a path from the home.
func isProgramsData(below string) bool {
	top, _, _ := strings.Cut(below, string(filepath.Separator))
	return strings.HasPrefix(top, ".") || top == "Library" || top == "AppData"
}

func (s *Site) newScope(name string, needs Needs, roots []string) *Scope {
	scope := &Scope{
		site: s, needs: needs, name: name, roots: roots, zones: maps.Clone(s.zones), leadsOn: map[string]bool{s.home: true},
		idle: map[string][]*View{}, first: map[question]*fact{}, known: map[answer]*fact{}, held: map[record.Hash]bool{},
	}
	for path, z := range s.zones {
		if z == installed && paths.IsWithin(path, roots[0]) && !paths.IsWithin(s.home, roots[0]) {
			delete(scope.zones, path) // such as a virtual environment in the project
		}
	}
	for _, root := range roots {
		for _, secret := range s.secretsIn(root) {
			if _, taken := scope.zones[secret]; !taken {
				scope.zones[secret] = private
			}
		}
	}
	for _, root := range roots {
		scope.zones[root] = open
	}
	for path, z := range scope.zones {
		for dir := filepath.Dir(path); z != private && !scope.leadsOn[dir]; dir = filepath.Dir(dir) {
			scope.leadsOn[dir] = true
		}
	}
	for dir := s.home; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		scope.leadsOn[dir] = true
	}
	return scope
}

// IsInPlace reports whether solvers run among the user's own files.
func (s *Scope) IsInPlace() bool { return s.site.opts.Unconfined && !s.needs.OwnFolder }

// zoneIn takes a path without links.
func zoneIn(zones map[string]zone, path string) zone {
	for {
		if z, found := zones[path]; found {
			return z
		}
		end := strings.LastIndexByte(path, filepath.Separator)
		if end <= 0 {
			return plain
		}
		path = path[:end]
	}
}

func (s *Scope) zoneOf(path string) zone { return zoneIn(s.zones, path) }

// isPrivate is false for a folder that a solver has to pass through.
func (s *Scope) isPrivate(path string) bool { return !s.leadsOn[path] && s.zoneOf(path) == private }

// Shows reports whether the solvers may read a file.
func (s *Scope) Shows(path string) bool {
	path = RealPath(path)
	return !s.isPrivate(path) && s.glance(path).info != nil
}

// isLinked reports whether a view has a link to a path, in place of a copy.
func (s *Scope) isLinked(path string) bool {
	z := s.zoneOf(path)
	return !s.leadsOn[path] && (z == installed || z == settings || z == devices)
}

// hides reports whether something that exists is kept from the solver, even in a folder that it may read.
func (s *Scope) hides(path string, info fs.FileInfo) bool {
	switch z := s.zoneOf(path); {
	case z == settings, z == devices:
		return false
	case z == installed:
		return s.site.isNamedLikeAnswers(path)
	case z == ours, s.zones[path] == private && !s.leadsOn[path], s.needs.LeavesOut(path):
		return true
	case filepath.Base(path) == ".git":
		return s.zones[path] != open
	}
	return s.site.holdsAnswers(path, info)
}

func (s *Site) holdsAnswers(path string, info fs.FileInfo) bool {
	if info.IsDir() {
		return false
	}
	isOpenLog := slices.ContainsFunc(s.opts.Logs, func(log fs.FileInfo) bool { return os.SameFile(log, info) })
	return isOpenLog || info.Mode().IsRegular() && isLog(path) || s.isNamedLikeAnswers(path)
}

func (s *Site) isNamedLikeAnswers(path string) bool {
	return !s.opts.Unconfined && (s.answers[path] || inputs.IsAnswerFile(filepath.Base(path)))
}

func isLog(path string) bool {
	return record.FormatOf(headOf(path)) != record.NoRecords || strings.HasSuffix(path, ".jsonl.gz")
}

// headOf is empty for a file that cannot be read. It does not wait for a pipe.
func headOf(path string) []byte {
	file, err := os.OpenFile(path, os.O_RDONLY|withoutWaiting, 0)
	if err != nil {
		return nil
	}
	defer file.Close()
	head := make([]byte, 256)
	n, _ := io.ReadFull(io.NewSectionReader(file, 0, int64(len(head))), head)
	return head[:n]
}
