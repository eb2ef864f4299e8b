package record

import "github.com/rs/zerolog"

// Averages are the means of a model's figures over every generation from one on. Those of other models are nil.
type Averages struct {
	From       int64    `json:"from"`
	Population *float64 `json:"population,omitzero"`
	Activity   *float64 `json:"activity,omitzero"`
	Density    *float64 `json:"density,omitzero"` // of a bounded Life board
	Roughness  *float64 `json:"roughness,omitzero"`
	Red        *float64 `json:"red,omitzero"`
	Green      *float64 `json:"green,omitzero"`
	Blue       *float64 `json:"blue,omitzero"`
}

func averagesField() field {
	f := field{addJSON: func(e *zerolog.Event, r *Result) {
		if r.Averages != nil {
			e.RawJSON("averages", marshal(r.Averages))
		}
	}}
	add := func(name string, of func(*Averages) *float64) {
		number := numberField("average_"+name, inCSV|measured, func(r *Result) *float64 {
			if r.Averages == nil {
				return nil
			}
			return of(r.Averages)
		})
		f.columns = append(f.columns, number.columns...)
		f.measures = append(f.measures, number.measures...)
	}
	add("population", func(a *Averages) *float64 { return a.Population })
	add("activity", func(a *Averages) *float64 { return a.Activity })
	add("density", func(a *Averages) *float64 { return a.Density })
	add("roughness", func(a *Averages) *float64 { return a.Roughness })
	add("red", func(a *Averages) *float64 { return a.Red })
	add("green", func(a *Averages) *float64 { return a.Green })
	add("blue", func(a *Averages) *float64 { return a.Blue })
	return f
}
