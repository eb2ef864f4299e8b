package record

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Figures are what a kind reports beyond the fields that [Result] has for it.
// They show in every format and in comparisons.
type Figures []Param

// Int is a figure or a setting that is a whole number.
func Int[T int | int64](name string, n T) Param {
	return Param{Name: name, Value: strconv.FormatInt(int64(n), 10), Number: true}
}

// Float is a figure or a setting that is a fraction. One that JSON has no number for becomes text.
func Float(name string, f float64) Param {
	return Param{Name: name, Value: formatFraction(f), Number: !math.IsNaN(f) && !math.IsInf(f, 0)}
}

// Text is a figure or a setting that is a word.
func Text(name, s string) Param { return Param{Name: name, Value: s} }

func formatFraction(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

// String lists the figures for people.
func (fs Figures) String() string {
	pairs := make([]string, len(fs))
	for i, f := range fs {
		pairs[i] = f.Name + " " + f.Value
	}
	return strings.Join(pairs, ", ")
}

// MarshalJSON writes an object, in order.
func (fs Figures) MarshalJSON() ([]byte, error) { return Params(fs).MarshalJSON() }

// UnmarshalJSON reads an object, keeping its order.
func (fs *Figures) UnmarshalJSON(data []byte) error { return (*Params)(fs).UnmarshalJSON(data) }

func (fs Figures) named(name string) Param {
	for _, f := range fs {
		if f.Name == name {
			return f
		}
	}
	return Param{}
}

// figureField gives a figure its column and its measure.
func figureField(name string) field {
	title := name
	if name == elapsedName || slices.ContainsFunc(fields, func(f field) bool { return f.uses(name) }) {
		title = "figures." + name
	}
	return field{
		columns: []column{{title, func(r *Result) string { return r.Figures.named(name).Value }}},
		measures: []Measure{{title, func(r *Result) (float64, bool) {
			figure := r.Figures.named(name)
			if !figure.Number {
				return 0, false
			}
			value, err := strconv.ParseFloat(figure.Value, 64)
			return value, err == nil
		}}},
	}
}

func (f field) uses(name string) bool {
	return slices.ContainsFunc(f.columns, func(c column) bool { return c.name == name }) ||
		slices.ContainsFunc(f.measures, func(m Measure) bool { return m.Name == name })
}

// Measures lists all that the results may be compared by: the fixed measures, then their figures.
func Measures(results []*Result) (measures []Measure) {
	for _, f := range fields {
		measures = append(measures, f.measures...)
	}
	seen := map[string]bool{}
	for _, r := range results {
		for _, figure := range r.Figures {
			if !seen[figure.Name] {
				seen[figure.Name] = true
				measures = append(measures, figureField(figure.Name).measures...)
			}
		}
	}
	return measures
}
