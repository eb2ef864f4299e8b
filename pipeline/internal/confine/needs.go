package confine

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/puzzlebatch/batch/pipeline/internal/paths"
)

// Needs say where a solver's files are. The paths are absolute.
type Needs struct {
	Base      string   // the folder of its solvers file, or else the working directory; without links
	Dir       string   // where its commands start, if not in Base; without links
	Copied    []string // with Dir
	LeaveOut  []string // globs for what is hidden in Dir and Copied
	Opened    []string // more files and folders that it may read, wherever they are
	Named     []string // paths that its commands spell, which need not exist
	OwnFolder bool     // it needs a view even if it is not confined
}

// project is the git repository that the solver starts in, or else just the folder that it is described in.
func (n *Needs) project(home string) string {
	folder := n.Base
	if n.Dir != "" && (!paths.IsWithin(n.Dir, n.Base) || paths.IsWithin(home, n.Base)) {
		folder = n.Dir
	}
	// A repository of dotfiles does not make a project of the home.
	for dir := folder; dir != home && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return folder
}

// folderOfNamed is what a named path opens: its folder, since a script may use what is beside it.
// It is empty if there is no such folder.
func folderOfNamed(named, home string) string {
	fixed, _, varies := strings.Cut(named, paths.Unknown)
	info, err := os.Stat(fixed)
	folder := fixed
	switch {
	case varies:
		folder = filepath.Dir(fixed + "x")
	case err != nil:
		return ""
	case !info.IsDir():
		folder = filepath.Dir(fixed)
	}
	if folder = RealPath(folder); !paths.IsWithin(home, folder) {
		return folder
	}
	if varies || info.IsDir() {
		return ""
	}
	return RealPath(fixed)
}

// LeavesOut takes a path without links.
func (n *Needs) LeavesOut(file string) bool {
	if len(n.LeaveOut) == 0 || n.Dir == "" {
		return false
	}
	return slices.ContainsFunc(append([]string{n.Dir}, n.Copied...), func(dir string) bool {
		below, within := paths.Below(dir, file)
		return within && below != "." && slices.ContainsFunc(n.LeaveOut, func(glob string) bool {
			glob = path.Clean(glob)
			return doublestar.MatchUnvalidated(glob, filepath.Base(below)) || doublestar.MatchUnvalidated(glob, filepath.ToSlash(below))
		})
	})
}
