package compare

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/digits"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Spread sums up one figure over some results.
type Spread struct {
	Name   string   `json:"name"`
	Count  int      `json:"count"`
	Min    float64  `json:"min"`
	Median float64  `json:"median"`
	Max    float64  `json:"max"`
	Mean   float64  `json:"mean"`
	SEM    *float64 `json:"sem,omitzero"` // the standard error of the mean; nil for a single value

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
	s.Median = digits.Round((nth((s.Count-1)/2)+nth(s.Count/2))/2, 15) // without the noise of binary fractions

	// The conversions keep a product from being fused with its sum, which only some processors do.
	var excess, squares float64
	for _, value := range values {
		excess += float64((value - s.Min) * float64(frequencies[value]))
	}
	count := float64(s.Count)
	mean := s.Min + excess/count
	for _, value := range values {
		squares += float64((value - mean) * (value - mean) * float64(frequencies[value]))
	}
	s.Mean = digits.Round(mean, 12)
	if s.Count > 1 {
		sem := math.Sqrt(squares / (count - 1) / count)
		s.SEM = new(digits.Round(min(sem, math.MaxFloat64), 6))
	}
	return s
}

// meanWithError is as in "12.35 ± 0.41": the error has two digits, and the mean as many decimals.
func (s Spread) meanWithError() string {
	if s.SEM == nil || *s.SEM == 0 {
		return output.Number(s.Mean)
	}
	decimals := max(0, 1-int(math.Floor(math.Log10(*s.SEM))))
	return fmt.Sprintf("%.*f ± %.*f", decimals, s.Mean, decimals, *s.SEM)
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
