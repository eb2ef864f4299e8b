package compare

import (
	"maps"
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

	frequencies map[float64]int // most figures have few different values
}

// measures are the fixed measures, then the figures that results have had so far.
type measures struct {
	all     []record.Measure
	figures []string
}

func (m *measures) addFigures(r *record.Result) {
	for _, figure := range r.Figures {
		if !slices.Contains(m.figures, figure.Name) {
			m.figures = append(m.figures, figure.Name)
			all := record.Measures([]*record.Result{{Figures: record.Figures{figure}}})
			m.all = append(m.all, all[len(all)-1])
		}
	}
}

// A sample is the values of some results.
type sample struct {
	count       int
	frequencies []map[float64]int // by measure; nil for a measure that no result has
}

func (s *sample) add(m *measures, r *record.Result) {
	s.count++
	s.frequencies = append(s.frequencies, make([]map[float64]int, len(m.all)-len(s.frequencies))...)
	for i := range m.all {
		value, ok := m.all[i].Of(r)
		if !ok {
			continue
		}
		if s.frequencies[i] == nil {
			s.frequencies[i] = map[float64]int{}
		}
		s.frequencies[i][value]++
	}
}

func (s *sample) spreads(m *measures) []Spread {
	list := []Spread{}
	for i, frequencies := range s.frequencies {
		if frequencies != nil {
			list = append(list, spreadOf(m.all[i].Name, frequencies))
		}
	}
	return list
}

func spreadOf(name string, frequencies map[float64]int) Spread {
	values := slices.Sorted(maps.Keys(frequencies))
	s := Spread{Name: name, Min: values[0], Max: values[len(values)-1], frequencies: frequencies}
	for _, n := range frequencies {
		s.Count += n
	}
	nth := func(n int) float64 {
		at := 0
		for ; n >= frequencies[values[at]]; at++ {
			n -= frequencies[values[at]]
		}
		return values[at]
	}
	s.Median = math.Round((nth((s.Count-1)/2)+nth(s.Count/2))/2*1e4) / 1e4
	return s
}

// A KindSummary is how the results of one kind spread.
type KindSummary struct {
	Kind    string   `json:"kind"`
	Count   int      `json:"count"`
	Spreads []Spread `json:"spreads"`
}

func summariseKinds(samples map[string]*sample, m *measures) []KindSummary {
	kinds := []KindSummary{}
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		kinds = append(kinds, KindSummary{name, samples[name].count, samples[name].spreads(m)})
	}
	return kinds
}
