package compare

import (
	"cmp"
	"context"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A survey is what a pass over the results finds besides the sections.
type survey struct {
	params, figures []string // the names that any result has
	failed, samples int
	examples        int
	exampleJobs     map[string]bool // of those that are odd
	// withoutExamples is for the page's switch. It is nil if there are none.
	withoutExamples *statistics
}

// statistics are the sections that examples would distort.
type statistics struct {
	sameInput, sameAnswer []Group
	kinds                 []KindSummary
}

// A statistician takes results one by one.
type statistician struct {
	groups *grouper
	kinds  kindSamples
}

func newStatistician() *statistician { return &statistician{newGrouper(), kindSamples{}} }

func (s *statistician) finish(g *gauge, entries list) *statistics {
	return &statistics{s.groups.sameInputs(entries), s.groups.sameAnswers(entries), s.kinds.summaries(g)}
}

// summarise goes through the results once, for all the sections that are wanted.
func (r *Report) summarise(ctx context.Context) error {
	const oddityBytes = 400
	wanted := func(sections ...string) bool {
		return r.opts.Section == "" || slices.Contains(sections, r.opts.Section)
	}
	wantsGroups, wantsSpread, wantsSweeps, wantsOdd := wanted("same-input", "same-answer"), wanted("spread"), wanted("sweeps"), wanted("odd")
	g, sweeps := newGauge(), newSweeper()
	statisticians := []*statistician{newStatistician()}
	if r.entries.contains(func(e entry) bool { return e.example }) {
		statisticians = append(statisticians, newStatistician())
	}
	r.Odd, r.exampleJobs = []Oddity{}, map[string]bool{}
	for i, result := range r.entries.results(r.forTables()) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		e, shown := r.entries.at(i), r.shown(result)
		g.notice(shown)
		r.add(result)
		takers := statisticians
		if e.example {
			takers = takers[:1]
		}
		for _, s := range takers {
			if wantsGroups {
				s.groups.add(int32(i), result)
			}
			if wantsSpread {
				s.kinds.add(g, shown)
			}
		}
		var held int64
		if wantsSweeps {
			held = sweeps.add(g, e, shown)
		}
		if why := whyOdd(result); why != "" && wantsOdd {
			r.Odd = append(r.Odd, oddityOf(shown, why))
			held += oddityBytes
			if e.example {
				r.exampleJobs[result.Job] = true
			}
		}
		if err := r.store.hold(held); err != nil {
			return err
		}
	}
	found := statisticians[0].finish(g, r.entries)
	r.SameInput, r.SameAnswer, r.Kinds = found.sameInput, found.sameAnswer, found.kinds
	if len(statisticians) > 1 {
		r.withoutExamples = statisticians[1].finish(g, r.entries)
	}
	r.Sweeps, r.figures = sweeps.finish(g), g.figures
	r.Warnings = append(r.Warnings, sweeps.warnings()...)
	slices.SortStableFunc(r.Odd, func(a, b Oddity) int { return cmp.Compare(a.Kind, b.Kind) })
	if r.opts.HideAnswers {
		r.hideAnswers()
	}
	return nil
}

func (s *survey) add(r *record.Result) {
	for i, p := range r.Params {
		if known := i < len(s.params) && s.params[i] == p.Name; !known && !slices.Contains(s.params, p.Name) {
			s.params = append(s.params, p.Name)
		}
	}
	s.samples += len(r.History)
	if hasFailed(r) {
		s.failed++
	}
	if isExample(r) {
		s.examples++
	}
}
