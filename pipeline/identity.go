package pipeline

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/kind"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// start says which run this is.
func (p *run) start() record.Start {
	cfg := &p.cfg
	s := record.Start{
		Version: Version(), Paths: cfg.Paths, Root: p.finder.UnnamedRoot(),
		Include: cfg.Include, Exclude: cfg.Exclude, Only: cfg.Only,
		Shard:   cfg.Shard,
		Puzzles: []string{},
		Params:  cfg.namesFrom(func(k *kind.Kind) []string { return k.Params }),
		Figures: cfg.namesFrom(func(k *kind.Kind) []string { return k.Figures }),
	}
	for _, k := range cfg.Kinds {
		if k.Puzzle != nil {
			s.Puzzles = append(s.Puzzles, k.Name)
		}
	}
	here, _ := os.Getwd() // the finder has needed it too
	if slices.ContainsFunc(s.Paths, func(path string) bool { return path != inputs.Stdin && !filepath.IsAbs(path) }) {
		s.Dir = here
	}
	s.Resumes = p.earlier != nil
	s.Beside = s.Resumes && !runlog.Replaces(s, p.earlier.Start, p.earlier.Path(), p.finder.Root())
	return s
}

// hashInput stands for one input. The sum of these hashes tells the logs of one run's shards
// from those of another's, wherever the tree was mounted.
func hashInput(file inputs.File, opened *inputs.Source) uint64 {
	return xxh3.HashSeed(opened.Head, xxh3.HashString(file.Job))
}
