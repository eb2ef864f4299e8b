// Package compare puts the results of many inputs side by side: who shares an
// input or an answer, how answers spread, what is odd, how a sweep's parameters
// matter, and what changed since an earlier run.
//
// This package works out the sections. Below it, collect gathers the results, and view has the output formats.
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
	"github.com/puzzlebatch/batch/pipeline/compare/internal/collect"
	"github.com/puzzlebatch/batch/pipeline/compare/internal/view"
	"github.com/puzzlebatch/batch/pipeline/internal/logstore"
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
	Censuses   []Census             `json:"census,omitzero"`
	Solvers    []Standing           `json:"solvers,omitzero"`
	Standings  []Placing            `json:"standings,omitzero"`
	Checks     []record.LoggedCheck `json:"checks,omitzero"` // by job and solver
	Results    []*record.Result     `json:"results"`         // by job; only [New] fills it

	Hints []string `json:"-"` // about settings that had no effect

	opts   Options
	store  *logstore.Store
	source collect.Collection // its jobs take the place of Results
	survey survey

	baseline baselineVerdicts // nil without one
}

// Options say what to compare with, and what to show.
type Options struct {
	Baseline []string // earlier results, named like the paths
	// FailOn has the changes, out of [Failures], that keep a report from succeeding.
	FailOn []string

	// Section, if set, is the only section that will be written. That takes less time and memory.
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
		return errors.New("--fail-on needs --baseline")
	}
	return nil
}

func (o *Options) failsOn(c Change) bool {
	return c.Change == AnswerChanged || slices.Contains(o.FailOn, strings.ReplaceAll(c.Change, " ", "-"))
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
	if err := r.store.Hold(resultBytes * int64(r.count())); err != nil {
		return nil, err
	}
	r.Results = slices.AppendSeq([]*record.Result{}, r.allResults(record.Decoder{}))
	return r, r.store.Err()
}

// Open is like [New], with options. Its report has no Results: it reads them from
// the logs again whenever it is written, and so must be closed.
func Open(ctx context.Context, cfg pipeline.Config, opts Options) (*Report, error) {
	if err := opts.validate(); err != nil {
		return nil, err
	}
	r := &Report{Version: record.Version, Title: opts.Title, opts: opts, store: &logstore.Store{Limit: cfg.MaxMemory}}
	err := r.load(ctx, cfg)
	if err == nil {
		err = r.summarise(ctx)
	}
	if err == nil && len(opts.Baseline) > 0 {
		err = r.compareWithBaseline(ctx, cfg)
	}
	if err = cmp.Or(err, context.Cause(ctx), r.store.Err()); err != nil {
		r.store.Close()
		return nil, err
	}
	return r, nil
}

func (r *Report) load(ctx context.Context, cfg pipeline.Config) error {
	now, err := collect.Load(ctx, r.store, cfg)
	if err != nil {
		return err
	}
	r.Warnings, r.Hints = append([]string{}, now.Warnings...), now.Hints
	if r.opts.NoExamples {
		r.Examples = now.DropExamples()
	}
	// Hiding the answers also hides which parts were solved.
	r.Solvers = leaderboards(now.Checks)
	r.Standings = standings(r.Solvers)
	for i := range now.Checks {
		if r.opts.HideAnswers {
			*now.Checks[i] = *checkWithoutAnswers(now.Checks[i]) // in place, since the leaderboards point to it
		}
		r.Checks = append(r.Checks, record.LoggedCheck{Check: now.Checks[i]})
	}
	if r.opts.NoExamples && len(now.Checks) > 0 {
		r.Hints = append(r.Hints, "--no-examples had no effect on the solvers' runs, whose records have no sizes; use --exclude")
	}
	r.source = *now
	return nil
}

func (r *Report) compareWithBaseline(ctx context.Context, cfg pipeline.Config) error {
	cfg.Paths, cfg.Pictures, cfg.Boards, cfg.Expect = r.opts.Baseline, "", "", nil
	before, err := collect.Load(ctx, r.store, cfg)
	if err != nil {
		return err
	}
	if len(before.Jobs)+len(before.Checks) == 0 {
		return errors.New("the baseline has no results; name each log file with its own --baseline")
	}
	if r.opts.NoExamples {
		before.DropExamples()
	}
	// A misspelt baseline would otherwise make every job new, and hide all changes.
	for _, job := range before.Jobs {
		if job.Swept != "" || !slices.Contains(r.opts.Baseline, job.File.Path) {
			continue
		}
		if was := r.store.Result(job); was.Kind == "" {
			return fmt.Errorf("the baseline %s: %s", was.Path, was.Error)
		}
	}
	for _, warning := range before.Warnings {
		r.Warnings = append(r.Warnings, "In the baseline: "+warning)
	}
	r.source.Incomplete = r.source.Incomplete || before.Incomplete
	r.baseline = verdictsIn(before.Checks)
	r.Changes = changes(r.store, before.Jobs, r.source.Jobs, r.opts.shown)
	r.Changes = append(r.Changes, solverChanges(before.Checks, r.source.Checks)...)
	return nil
}

// Close lets go of the logs.
func (r *Report) Close() { r.logs().Close() }

// logs is empty for a report that was put together by hand.
func (r *Report) logs() *logstore.Store { return cmp.Or(r.store, new(logstore.Store)) }

func (r *Report) count() int {
	if r.Results != nil {
		return len(r.Results)
	}
	return len(r.source.Jobs)
}

// rowDecoder reads as much of a result as a table needs.
func (r *Report) rowDecoder() record.Decoder { return record.Decoder{SkipParams: !r.opts.Tidy} }

// allResults yields the results by job.
func (r *Report) allResults(d record.Decoder) iter.Seq[*record.Result] {
	if r.Results != nil {
		return slices.Values(r.Results)
	}
	return func(yield func(*record.Result) bool) {
		for _, result := range r.store.Results(r.source.Jobs, d) {
			if !yield(r.opts.shown(result)) {
				return
			}
		}
	}
}

// resultsWithOrigins is like allResults, and tells the sweeps of one name apart.
func (r *Report) resultsWithOrigins(d record.Decoder) iter.Seq2[view.Origin, *record.Result] {
	return func(yield func(view.Origin, *record.Result) bool) {
		jobs := r.source.Jobs // none if the report was put together by hand
		for result := range r.allResults(d) {
			origin := view.Origin{File: strings.TrimSuffix(result.Job, result.Swept())}
			if len(jobs) > 0 {
				file := jobs[0].File
				jobs = jobs[1:]
				origin.Dir = file.Dir()
				if swept := r.survey.SweptFiles[sweptName{file.Tree, origin.File}]; swept != nil {
					origin.File, origin.Tree = sweepName(swept.Sweep), swept.Tree
				}
			}
			if !yield(origin, result) {
				return
			}
		}
	}
}

// Empty reports whether there is neither a result nor a solver's run.
func (r *Report) Empty() bool { return r.count()+len(r.Checks) == 0 }

// Succeeded reports whether there are results, none failed, is wrong or is missing, no solver
// has failed, no unchanged input changed its answer, and there is no change to fail on.
// A failure that check has marked as in its baseline does not count.
func (r *Report) Succeeded() bool {
	failed := r.survey.failed > 0
	if r.Results != nil {
		failed = slices.ContainsFunc(r.Results, hasFailed)
	}
	solverFailed := slices.ContainsFunc(r.source.Checks, func(c *record.Check) bool { return c.Failed() && !c.InBaseline })
	return !r.Empty() && !failed && !r.source.Incomplete && !solverFailed && !slices.ContainsFunc(r.Changes, r.opts.failsOn)
}
