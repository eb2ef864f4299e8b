package pipeline

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/pipeline/resultlog"
)

// start says which run this is.
func (p *plan) start() record.Start {
	cfg := &p.cfg
	s := record.Start{
		Version: Version(), Paths: cfg.Paths, Root: p.finder.UnspokenRoot(),
		Include: cfg.Include, Exclude: cfg.Exclude, Only: cfg.Only,
		Shard:   cfg.Shard,
		Params:  cfg.namesFrom(func(k *kind.Kind) []string { return k.Params }),
		Figures: cfg.namesFrom(func(k *kind.Kind) []string { return k.Figures }),
	}
	here, _ := os.Getwd() // the finder has needed it too
	if slices.ContainsFunc(s.Paths, func(path string) bool { return path != inputs.Stdin && !filepath.IsAbs(path) }) {
		s.Dir = here
	}
	s.Resumes = cfg.Resume != nil
	s.Beside = s.Resumes && !p.replaces(s, cfg.Resume)
	return s
}

// replaces reports whether a resumed run's inputs take the place of the earlier
// run's: they are the same, or the earlier ones are gone, and so have moved.
func (p *plan) replaces(now record.Start, log *resultlog.Index) bool {
	earlier := log.Start
	if slices.Equal(now.Paths, earlier.Paths) {
		switch {
		case earlier.Dir == now.Dir, log.Within(now.Dir) && !log.Within(earlier.Dir): // the log has been copied with the inputs
			return true
		case earlier.Dir == "" && earlier.Root != "" && earlier.Root != now.Root:
			// Only the root's name is known, so look for it beside this one.
			_, err := os.Stat(filepath.Join(filepath.Dir(p.finder.Root()), earlier.Root))
			return err != nil
		}
	}
	given := map[string]bool{}
	for _, path := range now.Paths {
		given[realPath(now.Dir, path)] = true
	}
	return !slices.ContainsFunc(earlier.Paths, func(path string) bool {
		resolved := realPath(cmp.Or(earlier.Dir, now.Dir), path)
		return resolved != "" && !given[resolved]
	})
}

// realPath is empty for a path that is not there.
func realPath(dir, path string) string {
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(dir, path))
	}
	resolved, _ := filepath.EvalSymlinks(path)
	return resolved
}

// censusEntry stands for one input. Their sum tells the logs of one run's shards
// from those of another's, wherever the tree was mounted.
func censusEntry(file inputs.File, opened *inputs.Source) uint64 {
	return xxh3.HashSeed(opened.Head, xxh3.HashString(file.Job))
}

func (p *plan) count(entry uint64) {
	if entry != 0 {
		p.inputs.Add(entry)
	}
}
