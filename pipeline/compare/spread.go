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

	values []tallied // sorted
}

// tallied is a value and how often it came. Most figures have few different ones.
type tallied struct {
	value float64
	count int
}

// A gauge knows the measures that results have had so far.
type gauge struct {
	measures []record.Measure
	figures  []string
}

func newGauge() *gauge { return &gauge{measures: record.Measures(nil)} }

func (g *gauge) notice(r *record.Result) {
	for _, figure := range r.Figures {
		if !slices.Contains(g.figures, figure.Name) {
			g.figures = append(g.figures, figure.Name)
			all := record.Measures([]*record.Result{{Figures: record.Figures{figure}}})
			g.measures = append(g.measures, all[len(all)-1])
		}
	}
}

// A sample is the values of some results, by the gauge's measures.
type sample struct {
	count   int
	columns []series
}

type series struct {
	measure int
	values  []tallied
	merged  int // how many there were when they were last merged
}

func (s *sample) add(g *gauge, r *record.Result) {
	s.count++
	at := 0
	for i := range g.measures {
		value, ok := g.measures[i].Of(r)
		if !ok {
			continue
		}
		for at < len(s.columns) && s.columns[at].measure < i {
			at++
		}
		if at == len(s.columns) || s.columns[at].measure > i {
			s.columns = slices.Insert(s.columns, at, series{measure: i})
		}
		s.columns[at].add(value)
	}
}

func (s *series) add(value float64) {
	byValue := func(t tallied, value float64) int { return cmp.Compare(t.value, value) }
	if at, found := slices.BinarySearchFunc(s.values[:s.merged], value, byValue); found {
		s.values[at].count++
		return
	}
	s.values = append(s.values, tallied{value, 1})
	if len(s.values) > 2*s.merged+64 {
		s.merge()
	}
}

func (s *series) merge() {
	slices.SortFunc(s.values, func(a, b tallied) int { return cmp.Compare(a.value, b.value) })
	kept := s.values[:1]
	for _, t := range s.values[1:] {
		if last := &kept[len(kept)-1]; last.value == t.value {
			last.count += t.count
		} else {
			kept = append(kept, t)
		}
	}
	s.values, s.merged = kept, len(kept)
}

func (s *sample) spreads(g *gauge) []Spread {
	list := make([]Spread, 0, len(s.columns))
	for i := range s.columns {
		s.columns[i].merge()
		values := s.columns[i].values
		spread := Spread{Name: g.measures[s.columns[i].measure].Name, Min: values[0].value, Max: values[len(values)-1].value, values: values}
		for _, t := range values {
			spread.Count += t.count
		}
		spread.Median = math.Round((nth(values, (spread.Count-1)/2)+nth(values, spread.Count/2))/2*1e4) / 1e4
		list = append(list, spread)
	}
	return list
}

func nth(values []tallied, n int) float64 {
	for n >= values[0].count {
		n -= values[0].count
		values = values[1:]
	}
	return values[0].value
}

// A KindSummary is how the results of one kind spread.
type KindSummary struct {
	Kind    string   `json:"kind"`
	Count   int      `json:"count"`
	Spreads []Spread `json:"spreads"`
}

// kindSamples are by the kind's name.
type kindSamples map[string]*sample

func (k kindSamples) add(g *gauge, r *record.Result) {
	if r.Kind == "" {
		return
	}
	if k[r.Kind] == nil {
		k[r.Kind] = new(sample)
	}
	k[r.Kind].add(g, r)
}

func (k kindSamples) summaries(g *gauge) []KindSummary {
	kinds := []KindSummary{}
	for name, s := range k {
		kinds = append(kinds, KindSummary{name, s.count, s.spreads(g)})
	}
	slices.SortFunc(kinds, func(a, b KindSummary) int { return cmp.Compare(a.Kind, b.Kind) })
	return kinds
}
