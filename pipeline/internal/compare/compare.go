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
	"github.com/puzzlebatch/batch/pipeline/internal/compare/collect"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Report is the same whether it was made from inputs or from their log.
type Report struct {
	Version     int              `json:"v"`
	Title       string           `json:"title,omitzero"`
	Warnings    []string         `json:"warnings"`                   // about logs and shards
	Examples    int              `json:"examples_left_out,omitzero"` // under [Options.NoExamples]
	Changes     []Change         `json:"changes,omitzero"`
	Odd         []Oddity         `json:"odd"`
	SameInput   []Group          `json:"same_input"`
	SameAnswer  []Group          `json:"same_answer"`
	OtherInputs []*collect.Input `json:"other_inputs,omitzero"`
	Kinds       []KindSummary    `json:"kinds"`
	Sweeps      []Sweep          `json:"sweeps"`
	Censuses    []Census         `json:"census,omitzero"`
	Solvers     []Standing       `json:"solvers,omitzero"`
	Standings   []Placing        `json:"standings,omitzero"`
	Checks      []*record.Check  `json:"checks,omitzero"` // by job and solver

	Hints []string `json:"-"` // about settings that had no effect

	opts     Options
	store    *runlog.Store
	source   collect.Collection // its jobs are the results
	survey   survey
	puzzleOf map[string]string // by kind

	solverFailed bool // in a way that no baseline of check excuses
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
func Failures() []string {
	return []string{Gone, Added, "input-changed", Slower, "expected-gone", "expected-changed"}
}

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

// Open compares cfg.Paths, which are result logs or inputs; inputs are solved under cfg.
// The report reads the results from the logs again whenever it is written, and so must be closed.
func Open(ctx context.Context, cfg pipeline.Config, opts Options) (*Report, error) {
	if err := opts.validate(); err != nil {
		return nil, err
	}
	r := &Report{Version: record.Version, Title: opts.Title, opts: opts, store: &runlog.Store{Limit: cfg.MaxMemory}}
	err := r.load(ctx, cfg)
	if err == nil && len(opts.Baseline) > 0 {
		err = r.compareWithBaseline(ctx, cfg)
	}
	if err == nil {
		r.rankSolvers()
		err = r.summarise(ctx)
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
	rejudge(now)
	if r.wants("results", "inputs", "same-input", "same-answer") {
		if r.OtherInputs, err = now.OtherInputs(ctx, cfg); err != nil {
			return err
		}
	}
	r.puzzleOf = map[string]string{}
	for _, k := range cfg.AllKinds() {
		if k.Puzzle != nil {
			r.puzzleOf[k.Name] = fmt.Sprintf("%d/%d", k.Puzzle.Year, k.Puzzle.Day)
		}
	}
	r.Warnings, r.Hints = append([]string{}, now.Warnings...), now.Hints
	if r.opts.NoExamples {
		r.Examples = now.DropExamples()
	}
	r.solverFailed = slices.ContainsFunc(now.Checks, isNewFailure)
	if r.opts.NoExamples && len(now.Checks) > 0 {
		r.Hints = append(r.Hints, "--no-examples had no effect on the solvers' runs, whose records have no sizes; use --exclude")
	}
	r.source = *now
	return nil
}

// rejudge is only for shards. One log may also have the runs of solvers that are gone, which must not vote.
func rejudge(logs *collect.Collection) {
	if slices.ContainsFunc(logs.Runs, func(r *runlog.Run) bool { return r.Shard.Count > 1 }) {
		for _, runs := range groupBy(logs.Checks, func(c *record.Check) string { return c.Puzzle }) {
			judge.Settle(runs)
		}
	}
}

func (r *Report) rankSolvers() {
	r.Checks = r.source.Checks
	r.Solvers = leaderboards(r.Checks)
	r.Standings = standings(r.Solvers)
	for i := 0; r.opts.HideAnswers && i < len(r.Checks); i++ {
		hideAnswers(r.Checks[i])
	}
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
	rejudge(before)
	baseline := judge.NewBaseline(before.Checks)
	for _, c := range r.source.Checks {
		baseline.Mark(c)
		r.solverFailed = r.solverFailed || isNewFailure(c)
	}
	r.Changes = changes(r.store, before.Jobs, r.source.Jobs, r.opts.shown)
	r.Changes = append(r.Changes, solverChanges(baseline, before.Checks, r.source.Checks)...)
	return nil
}

// Close lets go of the logs.
func (r *Report) Close() { r.store.Close() }

func (r *Report) wants(sections ...string) bool {
	return r.opts.Section == "" || slices.Contains(sections, r.opts.Section)
}

func (r *Report) count() int { return len(r.source.Jobs) }

// rowDecoder reads as much of a result as a table needs.
func (r *Report) rowDecoder() record.Decoder { return record.Decoder{SkipParams: !r.opts.Tidy} }

// allResults yields the results by job.
func (r *Report) allResults(d record.Decoder) iter.Seq[*record.Result] {
	return func(yield func(*record.Result) bool) {
		for _, result := range r.store.Results(r.source.Jobs, d) {
			if !yield(r.opts.shown(result)) {
				return
			}
		}
	}
}

// resultsWithOrigins is like allResults, and tells the sweeps of one name apart.
func (r *Report) resultsWithOrigins(d record.Decoder) iter.Seq2[output.Origin, *record.Result] {
	return func(yield func(output.Origin, *record.Result) bool) {
		for i, result := range r.store.Results(r.source.Jobs, d) {
			file := r.source.Jobs[i].File
			origin := output.Origin{File: file.Name, Dir: file.Dir()}
			if swept := r.survey.SweptFiles[sweptName{file.Tree, file.Name}]; swept != nil {
				origin.File, origin.Tree = sweepName(swept.Sweep), swept.Tree
			}
			if !yield(origin, r.opts.shown(result)) {
				return
			}
		}
	}
}

// Empty reports whether there is no result, no solver's run and no input.
func (r *Report) Empty() bool { return r.count()+len(r.Checks)+len(r.OtherInputs) == 0 }

// Succeeded reports whether there are results, none failed, is wrong or is missing, no solver
// has failed, no unchanged input changed its answer, and there is no change to fail on.
// A failure that check has marked as in its baseline does not count.
func (r *Report) Succeeded() bool {
	return !r.Empty() && r.survey.failed == 0 && !r.source.Incomplete && !r.solverFailed && !slices.ContainsFunc(r.Changes, r.opts.failsOn)
}
