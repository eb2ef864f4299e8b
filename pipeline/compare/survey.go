package compare

import (
	"cmp"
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
	members []*record.Result
	kinds   kindSamples
}

func (s *statistician) add(g *gauge, r, shown *record.Result) {
	s.members = append(s.members, r)
	s.kinds.add(g, shown)
}

func (s *statistician) finish(g *gauge) *statistics {
	return &statistics{sameInputs(s.members), sameAnswers(s.members), s.kinds.summaries(g)}
}

// summarise goes through the results once, for all sections.
func (r *Report) summarise() {
	g, sweeps := newGauge(), newSweeper()
	all, genuine := statistician{kinds: kindSamples{}}, statistician{kinds: kindSamples{}}
	hasExamples := slices.ContainsFunc(r.entries, func(e entry) bool { return isExample(e.Result) })
	r.Odd, r.exampleJobs = []Oddity{}, map[string]bool{}
	for _, e := range r.entries {
		result, shown := e.Result, r.shown(e.Result)
		g.notice(shown)
		r.add(result)
		all.add(g, result, shown)
		if hasExamples && !isExample(result) {
			genuine.add(g, result, shown)
		}
		sweeps.add(g, e.root, shown)
		if why := whyOdd(result); why != "" {
			r.Odd = append(r.Odd, oddityOf(shown, why))
			r.exampleJobs[result.Job] = isExample(result)
		}
	}
	found := all.finish(g)
	r.SameInput, r.SameAnswer, r.Kinds = found.sameInput, found.sameAnswer, found.kinds
	if hasExamples {
		r.withoutExamples = genuine.finish(g)
	}
	r.Sweeps, r.figures = sweeps.finish(g), g.figures
	slices.SortStableFunc(r.Odd, func(a, b Oddity) int { return cmp.Compare(a.Kind, b.Kind) })
	if r.opts.HideAnswers {
		r.hideAnswers()
	}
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
