package runlog

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Run is what one start record of a log opened.
type Run struct {
	record.Start
	Summary  record.Summary // zero if there is none
	paths    []string       // in full, as far as they are known; sorted
	pathsKey string         // equal for runs that were given the same inputs by the same names
	addsTree bool           // the earlier runs' inputs are still there, so a job of the same name is another input
	shards   *ShardSet      // set by [Join], if the run is a shard
}

func newRun(start record.Start) *Run {
	r := &Run{Start: start}
	if r.Dir != "" {
		r.Root = "" // the full paths say more
	}
	for _, p := range r.Paths {
		r.paths = append(r.paths, r.locate(p))
	}
	slices.Sort(r.paths)
	r.paths = slices.Compact(r.paths)
	r.pathsKey = record.HashOf(fmt.Appendf(nil, "%q %q", r.Root, r.paths)).String()
	return r
}

// locate spells a path in full, if the run says where it was.
func (r *Run) locate(given string) string {
	slashed := filepath.ToSlash(given)
	if path.IsAbs(slashed) || filepath.IsAbs(given) {
		return path.Clean(slashed)
	}
	return path.Join(filepath.ToSlash(r.Dir), slashed)
}

// locationOf is the same for one file, whichever part of its tree a run was given.
func (r *Run) locationOf(file record.Source) string {
	location := r.locate(file.Path)
	if location == file.Job || r.Root != "" {
		// The path does not tell this tree from another. In a log that names no root, the owner may.
		return cmp.Or(r.Root, file.Owner) + "/" + file.Job
	}
	return location
}

// takesAllOf reports whether r's filters let through all that the other's do.
func (r *Run) takesAllOf(other *Run) bool {
	among := func(some, all []string) bool {
		return !slices.ContainsFunc(some, func(glob string) bool { return !slices.Contains(all, glob) })
	}
	included := len(r.Include) == 0 || len(other.Include) > 0 && among(other.Include, r.Include)
	return included && among(r.Exclude, other.Exclude) && (r.Only == "" || r.Only == other.Only)
}

// ofFirstRelease is true for a shard that can say neither what its inputs nor what its filters were.
func (r *Run) ofFirstRelease() bool { return r.Summary.Complete && r.Summary.Inputs == "" }

// filters is equal for runs that leave out the same files.
func (r *Run) filters() string {
	return fmt.Sprintf("%q %q %q", slices.Sorted(slices.Values(r.Include)), slices.Sorted(slices.Values(r.Exclude)), r.Only)
}

func isFiltered(s record.Start) bool { return len(s.Include)+len(s.Exclude) > 0 || s.Only != "" }

// LeftOver counts the results in the log whose jobs are known to be gone.
func (r *Run) LeftOver() int64 {
	if r.addsTree || isFiltered(r.Start) {
		return 0
	}
	return r.Summary.LeftOver
}

// baseNames is what stays of the paths when a tree is moved or mounted elsewhere.
func (r *Run) baseNames() (names []string) {
	for _, p := range r.paths {
		if p == "." {
			p = r.Root
		}
		names = append(names, path.Base(p))
	}
	return names
}

// covers reports whether r, if complete, has done every job of another run of its log.
func (r *Run) covers(other *Run, moved bool) bool {
	switch {
	case !r.Summary.Complete, r.Shard.String() != other.Shard.String(), !r.takesAllOf(other):
		return false
	case r.containsPathsOf(other):
		return true
	}
	// A tree may be renamed too. Had the earlier run been of a larger tree, its results would be left over.
	renamed := len(r.Paths) == 1 && len(other.Paths) == 1 && r.Summary.LeftOver == 0
	return moved && (renamed || slices.Equal(r.baseNames(), other.baseNames()))
}

// containsPathsOf reports whether each of the other's paths is one of r's, or lies below one.
func (r *Run) containsPathsOf(other *Run) bool {
	if r.Root != "" && other.Root != "" && r.Root != other.Root {
		return false
	}
	if (r.Dir == "") != (other.Dir == "") && slices.Equal(r.Paths, other.Paths) {
		return true
	}
	for _, p := range other.paths {
		for {
			if _, found := slices.BinarySearch(r.paths, p); found {
				break
			}
			if p == path.Dir(p) || path.Base(p) == ".." {
				return false
			}
			p = path.Dir(p)
		}
	}
	return true
}

// withoutRedundant drops the runs of one log that add nothing: a run that a later one
// has done again, and a complete run that lies within an earlier one.
func withoutRedundant(runs []*Run) (kept []*Run) {
	for _, r := range runs {
		kept = slices.DeleteFunc(kept, func(earlier *Run) bool {
			same := r.pathsKey == earlier.pathsKey && r.filters() == earlier.filters() && r.Shard == earlier.Shard
			return same || r.covers(earlier, !r.addsTree)
		})
		within := func(earlier *Run) bool { return earlier.covers(r, false) }
		if !r.Summary.Complete || !slices.ContainsFunc(kept, within) {
			kept = append(kept, r)
		}
	}
	return kept
}
