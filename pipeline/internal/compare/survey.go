package compare

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A survey is what the pass over the results finds besides the sections.
type survey struct {
	Params, Figures   []string        // the names that any result has
	SampleFigures     []string        // those that the samples of any history have
	People            map[string]bool // the owners of puzzles' inputs; a pattern's or a scenario's owner is no person
	Samples, Examples int
	OddExamples       map[string]bool // by job
	SweptFiles        map[sweptName]*sweptFile
	// WithoutExamples is for the page's switch. It is nil if there are no examples.
	WithoutExamples *statistics

	failed, puzzles int
}

// statistics are the sections that examples would distort.
type statistics struct {
	SameInput, SameAnswer []Group
	Kinds                 []KindSummary
}

// An accumulator makes [statistics] of results that it takes one by one.
type accumulator struct {
	groups *grouper
	kinds  map[string]*sample
}

func (r *Report) statisticsOf(a accumulator, m *measures) *statistics {
	s := &statistics{a.groups.sameInputs(), a.groups.sameAnswers(), summariseKinds(a.kinds, m)}
	s.SameInput = append(s.SameInput, sharedInputs(r.OtherInputs)...)
	s.SameAnswer = append(s.SameAnswer, sharedAnswers(r.OtherInputs)...)
	if r.opts.HideAnswers {
		hideInGroups(s.SameAnswer)
	}
	return s
}

// summarise goes through the results once, for all the sections that are wanted.
func (r *Report) summarise(ctx context.Context) error {
	const oddityBytes, searchBytes = 400, 200
	wantsGroups, wantsSpread, wantsSweeps, wantsOdd := r.wants("same-input", "same-answer"), r.wants("spread"), r.wants("sweeps"), r.wants("odd")
	m := &measures{all: record.Measures(nil)}
	sweeps := &sweepSet{read: r.store.Result, byName: map[sweptName]*sweptFile{}}
	accumulators := []accumulator{{newGrouper(r.source.Jobs), map[string]*sample{}}}
	if slices.ContainsFunc(r.source.Jobs, func(job runlog.Job) bool { return job.File.Example }) {
		accumulators = append(accumulators, accumulator{newGrouper(r.source.Jobs), map[string]*sample{}})
	}
	var searches []searchJob
	r.Odd = []Oddity{}
	r.survey = survey{People: map[string]bool{}, OddExamples: map[string]bool{}}
	for _, c := range r.source.Checks {
		r.survey.People[c.Owner] = true
	}
	for _, in := range r.OtherInputs {
		r.survey.People[in.Owner] = true
	}
	for i, result := range r.store.Results(r.source.Jobs, r.rowDecoder()) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		job, shown := r.source.Jobs[i], r.opts.shown(result)
		m.addFigures(shown)
		r.survey.add(job, result)
		if r.puzzleOf[result.Kind] != "" && result.Digest != (record.Hash{}) && !job.File.Example {
			r.survey.puzzles++
		}
		takers := accumulators
		if job.File.Example {
			takers = takers[:1]
		}
		for _, a := range takers {
			if wantsGroups {
				a.groups.add(i, result)
			}
			if wantsSpread && shown.Kind != "" {
				if a.kinds[shown.Kind] == nil {
					a.kinds[shown.Kind] = new(sample)
				}
				a.kinds[shown.Kind].add(m, shown)
			}
		}
		var held int64
		if wantsSweeps {
			held = sweeps.add(m, job, shown)
		}
		if result.Soups > 0 && r.wants("census", "longest") {
			searches = append(searches, searchJob{job, result.Soups})
			held += searchBytes
		}
		if why := whyOdd(result); why != "" && wantsOdd {
			r.Odd = append(r.Odd, Oddity{shown.Job, shown.Owner, shown.Kind, why, strings.Join(shown.Notes(), " ")})
			held += oddityBytes
			if job.File.Example {
				r.survey.OddExamples[result.Job] = true
			}
		}
		if err := r.store.Hold(held); err != nil {
			return err
		}
	}
	r.Odd = append(r.Odd, warnedInputs(r.source.Checks, r.Odd)...)
	found := r.statisticsOf(accumulators[0], m)
	r.SameInput, r.SameAnswer, r.Kinds = found.SameInput, found.SameAnswer, found.Kinds
	if len(accumulators) > 1 {
		r.survey.WithoutExamples = r.statisticsOf(accumulators[1], m)
	}
	for i := 0; r.opts.HideAnswers && i < len(r.OtherInputs); i++ {
		r.OtherInputs[i].Answers = [2]string{}
	}
	r.Sweeps, r.survey.Figures = sweeps.finish(m), m.figures
	r.survey.SweptFiles = sweeps.byName
	r.Warnings = append(r.Warnings, sweeps.warnings()...)
	slices.SortStableFunc(r.Odd, func(a, b Oddity) int { return cmp.Compare(a.Kind, b.Kind) })
	return r.addUpSearches(ctx, searches)
}

func (s *survey) add(job runlog.Job, r *record.Result) {
	for i, p := range r.Params {
		if known := i < len(s.Params) && s.Params[i] == p.Name; !known && !slices.Contains(s.Params, p.Name) {
			s.Params = append(s.Params, p.Name)
		}
	}
	if r.Part1 != nil || r.Status == record.Failed && job.Swept == "" {
		s.People[r.Owner] = true
	}
	s.Samples += len(r.History)
	for _, sample := range r.History {
		for _, figure := range sample.Figures {
			if !slices.Contains(s.SampleFigures, figure.Name) {
				s.SampleFigures = append(s.SampleFigures, strings.Clone(figure.Name))
			}
		}
	}
	if hasFailed(r) {
		s.failed++
	}
	if job.File.Example {
		s.Examples++
	}
}
