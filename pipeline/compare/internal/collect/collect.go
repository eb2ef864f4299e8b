// Package collect gathers the results that a comparison is about.
package collect

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/compare/internal/natural"
	"github.com/puzzlebatch/batch/pipeline/internal/identity"
	"github.com/puzzlebatch/batch/pipeline/internal/logstore"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Collection is the results of several logs, each input once.
type Collection struct {
	Jobs            []identity.Job  // by name
	Checks          []*record.Check // by job and solver
	Runs            []*identity.Run
	Dirs            []string // of the logs, where a picture's relative path may start
	Warnings, Hints []string
	Incomplete      bool
}

// Load reads the logs among cfg.Paths, and solves the other paths.
func Load(ctx context.Context, store *logstore.Store, cfg pipeline.Config) (*Collection, error) {
	filter, err := newFilter(cfg)
	if err != nil {
		return nil, err
	}
	c := new(Collection)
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
			c.Warnings = append(c.Warnings, fmt.Sprintf("The last line of %s is torn, and was passed over.", path))
		}
		c.Dirs = append(c.Dirs, filepath.Dir(path))
		sources = append(sources, s)
	}
	c.Hints = filter.hints()
	if len(unsolved) == 0 {
		c.Hints = append(c.Hints, idleSettings(cfg)...)
		c.Warnings = append(c.Warnings, filter.warnings()...)
	} else {
		cfg.Paths = unsolved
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
func solve(ctx context.Context, store *logstore.Store, cfg pipeline.Config) (s *source, summary record.Summary, err error) {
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
	slices.SortStableFunc(c.Jobs, func(a, b identity.Job) int {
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
	c.Jobs = slices.DeleteFunc(c.Jobs, func(job identity.Job) bool { return job.File.Example })
	return all - len(c.Jobs)
}
