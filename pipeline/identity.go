package pipeline

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/record"
	"github.com/puzzlebatch/batch/pipeline/resultlog"
)

// start says which run this is.
func (p *plan) start() record.Start {
	cfg := &p.cfg
	s := record.Start{
		Version: Version(), Paths: cfg.Paths, Root: p.finder.UnspokenRoot(),
		Include: cfg.Include, Exclude: cfg.Exclude, Only: cfg.Only,
		Shard: cfg.Shard, Figures: cfg.figures(),
	}
	s.Beside = cfg.Resume != nil && !p.replaces(s, cfg.Resume)
	return s
}

// replaces reports whether a resumed run's inputs take the place of the earlier
// run's: they have the same names, or the earlier ones are gone, and so have moved.
func (p *plan) replaces(now record.Start, log *resultlog.Index) bool {
	earlier := log.Start
	if slices.Equal(now.Paths, earlier.Paths) {
		if now.Root == earlier.Root || earlier.Root == "" {
			return true
		}
		// The same words in another directory. A log that lies in there has moved with the inputs.
		_, err := os.Stat(filepath.Join(filepath.Dir(p.finder.Root()), earlier.Root))
		return err != nil || log.Within(p.finder.Root())
	}
	return !slices.ContainsFunc(earlier.Paths, func(path string) bool {
		was, err := os.Stat(path)
		if err != nil {
			return false
		}
		is, err := os.Stat(now.Paths[0])
		respelt := err == nil && len(now.Paths) == 1 && len(earlier.Paths) == 1 && os.SameFile(was, is)
		return !respelt
	})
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
