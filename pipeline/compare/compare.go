// Package compare puts the results of many inputs side by side: who shares an
// input or an answer, how answers spread, what is odd, how a sweep's parameters
// matter, and what changed since an earlier run.
package compare

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Report is the same whether it was made from inputs or from their log.
type Report struct {
	Version    int                  `json:"v"`
	Warnings   []string             `json:"warnings"` // about logs and shards
	Changes    []Change             `json:"changes,omitzero"`
	Odd        []Oddity             `json:"odd"`
	SameInput  []Group              `json:"same_input"`
	SameAnswer []Group              `json:"same_answer"`
	Kinds      []KindSummary        `json:"kinds"`
	Sweeps     []Sweep              `json:"sweeps"`
	Solvers    []Standing           `json:"solvers,omitzero"`
	Checks     []record.LoggedCheck `json:"checks,omitzero"` // by job and solver
	Results    []*record.Result     `json:"results"`         // by job

	Hints []string `json:"-"` // about settings that had no effect

	checks      []*record.Check
	incomplete  bool
	pictureDirs []string // where else a picture's relative path may start
}

// New compares cfg.Paths, which are result logs or inputs; inputs are solved
// under cfg. baseline, if not empty, names earlier results in the same way.
func New(ctx context.Context, cfg pipeline.Config, baseline []string) (*Report, error) {
	l := &loader{limit: cfg.MaxMemory}
	now, err := l.load(ctx, cfg)
	if err != nil {
		return nil, err
	}
	r := &Report{
		Version: record.Version, Warnings: append([]string{}, now.warnings...), Results: resultsOf(now.entries), Hints: now.hints,
		incomplete: now.incomplete, pictureDirs: now.dirs,
	}
	for _, e := range now.checks {
		r.checks = append(r.checks, e.Check)
		r.Checks = append(r.Checks, record.LoggedCheck{Check: e.Check})
	}
	r.Solvers = leaderboards(r.checks)
	var sections sync.WaitGroup
	sections.Go(func() { r.SameInput = sameInputs(r.Results) })
	sections.Go(func() { r.SameAnswer = sameAnswers(r.Results) })
	sections.Go(func() { r.Kinds = summariseKinds(r.Results) })
	sections.Go(func() { r.Odd, r.Sweeps = oddities(r.Results), summariseSweeps(now.entries) })
	sections.Wait()
	if len(baseline) > 0 {
		cfg.Paths, cfg.Pictures, cfg.Boards, cfg.Expect = baseline, "", "", nil
		before, err := l.load(ctx, cfg)
		if err != nil {
			return nil, err
		}
		// A misspelt baseline would otherwise make every job new, and hide all changes.
		for _, was := range before.entries {
			if was.Kind == "" && slices.Contains(baseline, was.Path) {
				return nil, fmt.Errorf("the baseline %s: %s", was.Path, was.Error)
			}
		}
		if len(before.entries)+len(before.checks) == 0 {
			return nil, errors.New("the baseline has no results; give each of its logs with a --baseline of its own")
		}
		for _, warning := range before.warnings {
			r.Warnings = append(r.Warnings, "In the baseline: "+warning)
		}
		r.incomplete = r.incomplete || before.incomplete
		r.Changes = append(changes(before.entries, now.entries), solverChanges(before.checks, now.checks)...)
	}
	return r, context.Cause(ctx)
}

// Succeeded reports whether there are results, none failed, is wrong or is
// missing, no solver has failed, and no unchanged input changed its answer.
func (r *Report) Succeeded() bool {
	return len(r.Results)+len(r.checks) > 0 && !r.incomplete && !slices.ContainsFunc(r.checks, (*record.Check).Failed) &&
		!slices.ContainsFunc(r.Results, func(x *record.Result) bool { return x.Status != record.OK || x.Wrong() }) &&
		!slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Change == AnswerChanged })
}
