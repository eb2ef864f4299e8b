// Package collect gathers the results that a comparison is about.
package collect

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Collection is the results of several logs, each input once.
type Collection struct {
	Jobs            []runlog.Job             // by name
	Checks          []*record.Check          // by job and solver
	Shrunk          []*record.Check          // the runs on inputs that were cut down from failing ones
	CheckDirs       map[*record.Check]string // where each failed run's paths start, if its log says
	Runs            []*runlog.Run
	Dirs            []string // of the logs, where a picture's relative path may start
	Warnings, Hints []string
	Incomplete      bool

	trees []string // the paths that are no logs
}

// Load reads the logs among cfg.Paths, and solves the other paths.
func Load(ctx context.Context, store *runlog.Store, cfg pipeline.Config) (*Collection, error) {
	filter, err := newFilter(cfg)
	if err != nil {
		return nil, err
	}
	c := &Collection{CheckDirs: map[*record.Check]string{}}
	var sources []*source
	var unsolved []string
	for _, path := range cfg.Paths {
		log, err := store.Open(ctx, path, cmp.Or[io.Reader](cfg.Stdin, os.Stdin))
		if log == nil && err == nil {
			unsolved = append(unsolved, path)
			continue
		}
		s := &source{store: store, log: log, filter: filter, progress: cfg.OnProgress}
		if err == nil {
			log.Amend = filter.expect
			err = s.scan(ctx)
		}
		if err != nil {
			return nil, cmp.Or(context.Cause(ctx), fmt.Errorf("%s: %w", path, err))
		}
		if s.torn {
			c.Warnings = append(c.Warnings, fmt.Sprintf("The last line of %s is incomplete, and was ignored.", path))
		}
		c.Dirs = append(c.Dirs, filepath.Dir(path))
		sources = append(sources, s)
	}
	c.Hints = filter.hints()
	if len(unsolved) == 0 {
		c.Hints = append(c.Hints, idleSettings(cfg)...)
		c.Warnings = append(c.Warnings, cfg.Expect.Warnings()...)
	} else {
		cfg.Paths, c.trees = unsolved, unsolved
		solved, summary, err := solve(ctx, store, cfg)
		if err != nil {
			return nil, err
		}
		c.Warnings = append(c.Warnings, summary.Warnings...)
		// A setting that had an effect on the logs needs no hint.
		c.Hints = slices.DeleteFunc(summary.Hints, func(hint string) bool { return len(sources) > 0 && !slices.Contains(c.Hints, hint) })
		sources = append(sources, solved)
	}
	c.join(sources, store.Result)
	c.sort()
	return c, nil
}

// solve writes a log in memory, so that inputs are compared exactly as their log would be.
func solve(ctx context.Context, store *runlog.Store, cfg pipeline.Config) (s *source, summary record.Summary, err error) {
	log, err := store.Spool("the inputs", func(w io.Writer) (err error) {
		out := record.NewJSON(w, record.Style{})
		if cfg.OnProgress != nil {
			cfg.ProgressEvery = record.MeterInterval
			out = progressWriter{out, cfg.OnProgress}
		}
		summary, err = pipeline.Write(ctx, cfg, out)
		return err
	})
	if err != nil {
		return nil, summary, err
	}
	s = &source{store: store, log: log, progress: cfg.OnProgress}
	return s, summary, s.scan(ctx)
}

type progressWriter struct {
	record.Writer
	show func(record.Progress)
}

func (w progressWriter) Progress(p record.Progress) { w.show(p) }

func (c *Collection) sort() {
	// A log is nearly in order already, which the stable sort is quick with.
	slices.SortStableFunc(c.Jobs, func(a, b runlog.Job) int {
		if a.File.Name != b.File.Name {
			return natural.Compare(a.File.Name, b.File.Name)
		}
		if order := natural.Compare(a.Swept, b.Swept); order != 0 {
			return order
		}
		return cmp.Compare(a.File.Location, b.File.Location)
	})
	slices.SortStableFunc(c.Checks, func(a, b *record.Check) int {
		return cmp.Or(natural.Compare(a.Job, b.Job), cmp.Compare(a.Solver, b.Solver), a.Part-b.Part)
	})
}

// DropExamples returns how many jobs it has dropped.
func (c *Collection) DropExamples() int {
	all := len(c.Jobs)
	c.Jobs = slices.DeleteFunc(c.Jobs, func(job runlog.Job) bool { return job.File.Example })
	return all - len(c.Jobs)
}

// join puts the sources together, with a warning for all that they lack.
func (c *Collection) join(sources []*source, read runlog.Reader) {
	var logs []*runlog.Latest
	for _, s := range sources {
		logs = append(logs, s.inputs)
		c.Shrunk = append(c.Shrunk, s.shrunk...)
		maps.Copy(c.CheckDirs, s.dirs)
		c.addRuns(s.log.Name, s.inputs)
	}
	all := runlog.Join(logs, read)
	c.Jobs, c.Checks = all.Jobs, all.Checks
	for _, set := range all.Shards {
		gaps := missingShards(set, len(all.Shards) > 1)
		if len(gaps) > 0 && slices.ContainsFunc(all.Shards, set.DiffersOnlyInInputs) {
			gaps = []string{fmt.Sprintf("The shards of %s saw different inputs: resume them all.", describe(set.First))}
		}
		c.warnIncomplete(gaps...)
	}
	if all.Disputed > 0 {
		const disagree = "The logs disagree on %s of their jobs, and each result is counted. To see what changed, give the older log with --baseline."
		c.Warnings = append(c.Warnings, fmt.Sprintf(disagree, humanize.Comma(int64(all.Disputed))))
	}
}

func (c *Collection) addRuns(name string, log *runlog.Latest) {
	if n := log.LastRun().LeftOver(); n > 0 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s still has the results of %d jobs that its last run no longer found.", name, n))
	}
	for _, r := range log.Runs() {
		c.Runs = append(c.Runs, r)
		switch {
		case r.Shard.Count > 1, r.Summary.Complete:
		case r == log.LastRun():
			c.warnIncomplete(fmt.Sprintf("The run in %s is incomplete: it was stopped, or is still going.", name))
		default:
			c.warnIncomplete(fmt.Sprintf("The run of %s in %s is incomplete: it was stopped, and resumed only for other inputs.", describe(r), name))
		}
	}
}

func (c *Collection) warnIncomplete(warnings ...string) {
	for _, warning := range warnings {
		c.Incomplete = true
		if !slices.Contains(c.Warnings, warning) {
			c.Warnings = append(c.Warnings, warning)
		}
	}
}

func missingShards(set *runlog.ShardSet, nameRun bool) (gaps []string) {
	const mostNamed = 50
	var of string
	if nameRun {
		of = " of " + describe(set.First)
	}
	count := set.First.Shard.Count
	for index := range count {
		shard := record.Shard{Index: index, Count: count}
		complete, present := set.Complete[index]
		switch {
		case complete:
		case len(gaps) == mostNamed:
			return append(gaps, fmt.Sprintf("Further shards of %d%s are missing or incomplete.", count, of))
		case present:
			gaps = append(gaps, fmt.Sprintf("Shard %s%s is incomplete: it was stopped, or is still going.", shard, of))
		default:
			gaps = append(gaps, fmt.Sprintf("Shard %s%s is missing.", shard, of))
		}
	}
	return gaps
}

func describe(r *runlog.Run) string { return Describe(r, r.Paths, cmp.Or(r.Root, r.Dir)) }

// Describe names a run by some paths, a directory and the run's filters.
func Describe(r *runlog.Run, paths []string, dir string) string {
	const most = 3
	words := slices.Clone(paths[:min(len(paths), most)])
	if len(paths) > most {
		words = append(words, "…")
	}
	if dir != "" {
		words = append(words, "in", dir)
	}
	for _, glob := range r.Include {
		words = append(words, "--include", glob)
	}
	for _, glob := range r.Exclude {
		words = append(words, "--exclude", glob)
	}
	return strings.Join(words, " ")
}
