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

func spreads(results []*record.Result) []Spread {
	list := []Spread{}
	for _, m := range record.Measures(results) {
		var values []float64
		for _, r := range results {
			if value, ok := m.Of(r); ok {
				values = append(values, value)
			}
		}
		if n := len(values); n > 0 {
			slices.Sort(values)
			median := math.Round((values[(n-1)/2]+values[n/2])/2*1e4) / 1e4
			list = append(list, Spread{m.Name, n, values[0], median, values[n-1], values})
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
