package record

import (
	"fmt"
	"math"

	"github.com/rs/zerolog"
)

// A Census maps the apgcode of each object to how many there are.
type Census map[string]int64

func (c Census) total() (objects int64) {
	for _, count := range c {
		objects += count
	}
	return objects
}

// A Lifespan is the generation at which one soup of a search settled.
type Lifespan struct {
	Soup        int64 `json:"soup"`
	Generations int64 `json:"lifespan"`
}

// searchField has what a search of soups reports. Its maps and lists are written even if they are empty.
func searchField() field {
	type member struct {
		name string
		json func(*Result) []byte
	}
	members := []member{
		{"soups", func(r *Result) []byte { return marshal(r.Soups) }},
		{"census", func(r *Result) []byte { return marshalMap(r.Census) }},
		{"samples", func(r *Result) []byte { return marshalMap(r.Samples) }},
		{"longest", func(r *Result) []byte { return marshal(append([]Lifespan{}, r.Longest...)) }},
		{"unsettled", func(r *Result) []byte { return marshal(append([]int64{}, r.Unsettled...)) }},
	}
	f := field{headline: searchHeadline, addJSON: func(e *zerolog.Event, r *Result) {
		if r.Soups == 0 {
			return
		}
		for _, m := range members {
			e.RawJSON(m.name, m.json(r))
		}
	}}
	for _, m := range members {
		f.columns = append(f.columns, column{m.name, func(r *Result) string {
			if r.Soups == 0 {
				return ""
			}
			return string(m.json(r))
		}})
	}
	f.measures = []Measure{{"objects per soup", objectsPerSoup}}
	return f
}

// objectsPerSoup leaves out the unsettled soups, whose objects are not counted.
func objectsPerSoup(r *Result) (float64, bool) {
	settled := r.Soups - int64(len(r.Unsettled))
	if settled <= 0 {
		return 0, false
	}
	return math.Round(float64(r.Census.total())/float64(settled)*1000) / 1000, true
}

func marshalMap[V any](m map[string]V) []byte {
	if m == nil {
		return []byte("{}")
	}
	return marshal(m)
}

func searchHeadline(r *Result) string {
	if r.Soups == 0 {
		return ""
	}
	headline := fmt.Sprintf("%d soups, %d objects", r.Soups, r.Census.total())
	if len(r.Unsettled) > 0 {
		headline += fmt.Sprintf(", %d unsettled", len(r.Unsettled))
	}
	return headline
}

// ashField has the columns for what a classified pattern leaves. In JSON that is part of the object.
func ashField() field {
	population := column{"final_population", func(r *Result) string {
		if r.Object == nil {
			return ""
		}
		return optional(r.Object.FinalPopulation)
	}}
	census := column{"object_census", func(r *Result) string {
		if r.Object == nil || r.Object.Census == nil {
			return ""
		}
		return string(marshalMap(*r.Object.Census))
	}}
	return field{columns: []column{population, census}}.tidied(population)
}
