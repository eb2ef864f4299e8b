// Package compare puts the results of many inputs side by side: who shares an
// input or an answer, how answers spread, what is odd, how a sweep's parameters
// matter, and what changed since an earlier run.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Report is the same whether it was made from inputs or from their log.
type Report struct {
	Version    int                  `json:"v"`
	Title      string               `json:"title,omitzero"`
	Warnings   []string             `json:"warnings"`                   // about logs and shards
	Examples   int                  `json:"examples_left_out,omitzero"` // under [Options.NoExamples]
	Changes    []Change             `json:"changes,omitzero"`
	Odd        []Oddity             `json:"odd"`
	SameInput  []Group              `json:"same_input"`
	SameAnswer []Group              `json:"same_answer"`
	Kinds      []KindSummary        `json:"kinds"`
	Sweeps     []Sweep              `json:"sweeps"`
	Solvers    []Standing           `json:"solvers,omitzero"`
	Checks     []record.LoggedCheck `json:"checks,omitzero"` // by job and solver
	Results    []*record.Result     `json:"results"`         // by job; only [New] fills it

	Hints []string `json:"-"` // about settings that had no effect

	opts Options
	// entries take the place of Results, which they find in the store.
	entries     list
	store       *store
	checks      []*record.Check
	runs        []*run
	incomplete  bool
	pictureDirs []string // where else a picture's relative path may start
	survey
}

// Options say what to compare with, and what to show.
type Options struct {
	Baseline []string // earlier results, named like the paths
	// FailOn has those of [Failures] that keep a report from succeeding.
	FailOn []string

	// Section, if set, is the only one of [Sections] that will be written. That takes less time and memory.
	Section     string
	Title       string
	HideAnswers bool
	NoExamples  bool // leave out grids and lists that are far smaller than real ones
	Tidy        bool // CSV has one number or word in a cell
	Width       int  // of the terminal that tables must fit; 0 for any
}

// Failures lists the changes that [Options.FailOn] may name.
func Failures() []string { return []string{Gone, Added, "input-changed", Slower} }

func (o *Options) validate() error {
	for _, name := range o.FailOn {
		if !slices.Contains(Failures(), name) {
			return fmt.Errorf("there is no change %q to fail on; choose from %s", name, strings.Join(Failures(), ", "))
		}
	}
	if len(o.FailOn) > 0 && len(o.Baseline) == 0 {
		return errors.New("there are no changes to fail on without a baseline")
	}
	return nil
}

// New compares cfg.Paths, which are result logs or inputs; inputs are solved
// under cfg. baseline, if not empty, names earlier results in the same way.
func New(ctx context.Context, cfg pipeline.Config, baseline []string) (*Report, error) {
	r, err := Open(ctx, cfg, Options{Baseline: baseline})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	const resultBytes = 1500
	if err := r.store.hold(resultBytes * int64(r.count())); err != nil {
		return nil, err
	}
	r.Results = slices.AppendSeq([]*record.Result{}, r.results(inFull))
	return r, r.store.err()
}

// Open is like [New], with options. Its report has no Results: it reads them from
// the logs again whenever it is written, and so must be closed.
func Open(ctx context.Context, cfg pipeline.Config, opts Options) (*Report, error) {
	if err := opts.validate(); err != nil {
		return nil, err
	}
	l := &loader{store: &store{limit: cfg.MaxMemory}, noExamples: opts.NoExamples, progress: cfg.OnProgress}
	r, err := l.report(ctx, cfg, opts)
	if err = cmp.Or(err, context.Cause(ctx), l.err()); err != nil {
		l.close()
		return nil, err
	}
	return r, nil
}

// Close lets go of the logs.
func (r *Report) Close() { r.store.close() }

func (l *loader) report(ctx context.Context, cfg pipeline.Config, opts Options) (*Report, error) {
	now, err := l.load(ctx, cfg)
	if err != nil {
		return nil, err
	}
	r := &Report{
		Version: record.Version, Title: opts.Title, Warnings: append([]string{}, now.warnings...), Examples: now.examples, Hints: now.hints,
		opts: opts, entries: now.entries, store: l.store, runs: now.runs, incomplete: now.incomplete, pictureDirs: now.dirs,
	}
	for _, e := range now.checks {
		if opts.HideAnswers {
			e.Check = checkWithoutAnswers(e.Check)
		}
		r.checks = append(r.checks, e.Check)
		r.Checks = append(r.Checks, record.LoggedCheck{Check: e.Check})
	}
	if opts.NoExamples && len(r.checks) > 0 {
		r.Hints = append(r.Hints, "--no-examples had no effect on the solvers' runs, whose records have no sizes; use --exclude")
	}
	r.Solvers = leaderboards(r.checks)
	if err := r.summarise(ctx); err != nil {
		return nil, err
	}
	if len(opts.Baseline) > 0 {
		cfg.Paths, cfg.Pictures, cfg.Boards, cfg.Expect = opts.Baseline, "", "", nil
		before, err := l.load(ctx, cfg)
		if err == nil {
			err = r.holdTo(before, now)
		}
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// holdTo finds the changes since a baseline.
func (r *Report) holdTo(before, now *collection) error {
	// A misspelt baseline would otherwise make every job new, and hide all changes.
	for _, e := range before.entries.all() {
		if e.swept != "" || !slices.Contains(r.opts.Baseline, e.path) {
			continue
		}
		if was := e.result(); was.Kind == "" {
			return fmt.Errorf("the baseline %s: %s", was.Path, was.Error)
		}
	}
	if len(before.entries.stubs)+len(before.checks)+before.examples == 0 {
		return errors.New("the baseline has no results; give each of its logs with a --baseline of its own")
	}
	for _, warning := range before.warnings {
		r.Warnings = append(r.Warnings, "In the baseline: "+warning)
	}
	r.incomplete = r.incomplete || before.incomplete
	r.Changes = append(changes(before.entries, now.entries, r.shown), solverChanges(before.checks, now.checks)...)
	return nil
}

// shown is a result as the report may have it.
func (r *Report) shown(result *record.Result) *record.Result {
	if r.opts.HideAnswers {
		return withoutAnswers(result)
	}
	return result
}

func (r *Report) count() int {
	if r.Results != nil {
		return len(r.Results)
	}
	return len(r.entries.stubs)
}

// forTables reads as much of a result as its row needs.
func (r *Report) forTables() record.Decoder { return record.Decoder{SkipParams: !r.opts.Tidy} }

// results yields them by job.
func (r *Report) results(d record.Decoder) iter.Seq[*record.Result] {
	if r.Results != nil {
		return slices.Values(r.Results)
	}
	return func(yield func(*record.Result) bool) {
		for _, result := range r.entries.results(d) {
			if !yield(r.shown(result)) {
				return
			}
		}
	}
}

// Empty reports whether there is neither a result nor a solver's run.
func (r *Report) Empty() bool { return r.count()+len(r.checks) == 0 }

// Succeeded reports whether there are results, none failed, is wrong or is missing, no solver
// has failed, no unchanged input changed its answer, and there is no change to fail on.
func (r *Report) Succeeded() bool {
	fails := func(c Change) bool {
		return c.Change == AnswerChanged || slices.Contains(r.opts.FailOn, strings.ReplaceAll(c.Change, " ", "-"))
	}
	failed := r.failed > 0
	if r.Results != nil {
		failed = slices.ContainsFunc(r.Results, hasFailed)
	}
	return !r.Empty() && !failed && !r.incomplete && !slices.ContainsFunc(r.checks, (*record.Check).Failed) && !slices.ContainsFunc(r.Changes, fails)
}

func hasFailed(r *record.Result) bool { return r.Status != record.OK || r.Wrong() }
