package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Spread sums up one figure over some results.
type Spread struct {
	Name   string  `json:"name"`
	Count  int     `json:"count"`
	Min    float64 `json:"min"`
	Median float64 `json:"median"`
	Max    float64 `json:"max"`

	values []float64 // sorted
}

// A figure is a number that a result may have.
type figure struct {
	name string
	of   func(*record.Result) (float64, bool)
}

func optional[T int64 | float64](n *T) (float64, bool) {
	if n == nil {
		return 0, false
	}
	return float64(*n), true
}

func answer(p *record.Part) (float64, bool) {
	if p == nil {
		return 0, false
	}
	return optional(p.Answer)
}

func iterations(p *record.Part) (float64, bool) {
	if p == nil {
		return 0, false
	}
	return float64(p.Iterations), p.Iterations > 0
}

func mean(component int) func(*record.Result) (float64, bool) {
	return func(r *record.Result) (float64, bool) {
		if component >= len(r.Mean) {
			return 0, false
		}
		return r.Mean[component], true
	}
}

var figures = []figure{
	{"part 1", func(r *record.Result) (float64, bool) { return answer(r.Part1) }},
	{"part 2", func(r *record.Result) (float64, bool) { return answer(r.Part2) }},
	{"iterations 1", func(r *record.Result) (float64, bool) { return iterations(r.Part1) }},
	{"iterations 2", func(r *record.Result) (float64, bool) { return iterations(r.Part2) }},
	{"population", func(r *record.Result) (float64, bool) { return optional(r.Population) }},
	{"activity", func(r *record.Result) (float64, bool) { return optional(r.Activity) }},
	{"settled at", func(r *record.Result) (float64, bool) { return optional(r.SettledAt) }},
	{"roughness", func(r *record.Result) (float64, bool) { return optional(r.Roughness) }},
	{"red", mean(0)}, {"green", mean(1)}, {"blue", mean(2)},
}

func spreads(results []*record.Result) []Spread {
	list := []Spread{}
	for _, f := range figures {
		var values []float64
		for _, r := range results {
			if value, ok := f.of(r); ok {
				values = append(values, value)
			}
		}
		if n := len(values); n > 0 {
			slices.Sort(values)
			median := math.Round((values[(n-1)/2]+values[n/2])/2*1e4) / 1e4
			list = append(list, Spread{f.name, n, values[0], median, values[n-1], values})
		}
	}
	return list
}

// A KindSummary is how the results of one kind spread.
type KindSummary struct {
	Kind    string   `json:"kind"`
	Count   int      `json:"count"`
	Spreads []Spread `json:"spreads"`
}

func summariseKinds(results []*record.Result) []KindSummary {
	kinds := []KindSummary{}
	for _, members := range groupBy(results, func(r *record.Result) (string, bool) { return r.Kind, r.Kind != "" }) {
		kinds = append(kinds, KindSummary{members[0].Kind, len(members), spreads(members)})
	}
	slices.SortFunc(kinds, func(a, b KindSummary) int { return cmp.Compare(a.Kind, b.Kind) })
	return kinds
}
