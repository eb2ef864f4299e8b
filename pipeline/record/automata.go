package record

import (
	"fmt"
	"strconv"

	"github.com/rs/zerolog"
)

// Bounds are the smallest rectangle around the live cells.
type Bounds struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// An Object says what a Life pattern is. docs/automata.md lists the classes, and which fields each has.
type Object struct {
	Class      string `json:"class"`
	Period     *int64 `json:"period,omitzero"`
	DX         *int64 `json:"dx,omitzero"`
	DY         *int64 `json:"dy,omitzero"`
	Lifespan   *int64 `json:"lifespan,omitzero"`
	Spaceships *int64 `json:"spaceships,omitzero"`
	Growth     *int64 `json:"growth,omitzero"`

	FinalPopulation *int64  `json:"final_population,omitzero"` // at the lifespan
	Census          *Census `json:"census,omitzero"`           // a pointer, so that == still works on an Object
}

// A Sample is a model's figures at one generation.
type Sample struct {
	Generation int64     `json:"generation"`
	Population *int64    `json:"population,omitzero"`
	Activity   *int64    `json:"activity,omitzero"`
	Roughness  *float64  `json:"roughness,omitzero"`
	Mean       []float64 `json:"mean,omitzero"`
	Symmetric  *bool     `json:"symmetric,omitzero"`
	Figures    Figures   `json:"figures,omitzero"` // of an added kind
}

// String is in the words of those who play Life.
func (o *Object) String() string {
	switch {
	case o.Period != nil && o.DX != nil && o.DY != nil:
		return fmt.Sprintf("%s, period %d", speed(*o.DX, *o.DY, *o.Period), *o.Period)
	case o.Period != nil && o.Growth != nil:
		return fmt.Sprintf("seems to grow by %d cells every %d generations", *o.Growth, *o.Period)
	case o.Period != nil && *o.Period > 1:
		return fmt.Sprintf("oscillator, period %d", *o.Period)
	case o.Period != nil:
		return "still life"
	case o.Lifespan != nil && o.Spaceships != nil && *o.Spaceships > 0:
		return fmt.Sprintf("lifespan %d, %d escaping", *o.Lifespan, *o.Spaceships)
	case o.Lifespan != nil:
		return fmt.Sprintf("lifespan %d", *o.Lifespan)
	}
	return "class " + o.Class + " so far"
}

func speed(dx, dy, period int64) string {
	far, near := max(dx, -dx, dy, -dy), min(max(dx, -dx), max(dy, -dy))
	if near != 0 && near != far {
		return fmt.Sprintf("(%d,%d)c/%d oblique", far, near, period)
	}
	common, rest := far, period
	for rest != 0 {
		common, rest = rest, common%rest
	}
	common = max(common, 1)
	fraction := "c"
	if far > common {
		fraction = strconv.FormatInt(far/common, 10) + "c"
	}
	if period > common {
		fraction += "/" + strconv.FormatInt(period/common, 10)
	}
	if near == 0 {
		return fraction + " orthogonal"
	}
	return fraction + " diagonal"
}

func boundsField() field {
	f := field{addJSON: func(e *zerolog.Event, r *Result) {
		if b := r.Bounds; b != nil {
			e.Dict("bounds", e.CreateDict().Int("x", b.X).Int("y", b.Y).Int("width", b.Width).Int("height", b.Height))
		}
	}}
	add := func(name string, of func(*Bounds) int) {
		f.columns = append(f.columns, column{"bounds_" + name, func(r *Result) string {
			if r.Bounds == nil {
				return ""
			}
			return strconv.Itoa(of(r.Bounds))
		}})
	}
	add("x", func(b *Bounds) int { return b.X })
	add("y", func(b *Bounds) int { return b.Y })
	add("width", func(b *Bounds) int { return b.Width })
	add("height", func(b *Bounds) int { return b.Height })
	return f
}

func objectField() field {
	f := field{addJSON: func(e *zerolog.Event, r *Result) {
		if r.Object != nil {
			e.RawJSON("object", marshal(r.Object))
		}
	}}
	objectOf := func(r *Result) *Object {
		if r.Object == nil {
			return new(Object)
		}
		return r.Object
	}
	f.columns = []column{{"class", func(r *Result) string { return objectOf(r).Class }}}
	add := func(name string, in places, of func(*Object) *int64) {
		number := numberField(name, in, func(r *Result) *int64 { return of(objectOf(r)) })
		f.columns = append(f.columns, number.columns...)
		f.measures = append(f.measures, number.measures...)
	}
	add("object_period", inCSV, func(o *Object) *int64 { return o.Period })
	add("dx", inCSV, func(o *Object) *int64 { return o.DX })
	add("dy", inCSV, func(o *Object) *int64 { return o.DY })
	add("lifespan", inCSV|measured, func(o *Object) *int64 { return o.Lifespan })
	add("spaceships", inCSV, func(o *Object) *int64 { return o.Spaceships })
	add("growth", inCSV, func(o *Object) *int64 { return o.Growth })
	return f
}

func historyField() field {
	addJSON := func(e *zerolog.Event, r *Result) {
		if r.History != nil {
			e.RawJSON("history", marshal(r.History))
		}
	}
	return newField("history", inJSON|inCSV, addJSON, func(r *Result) string {
		if r.History == nil {
			return ""
		}
		return string(marshal(r.History))
	})
}
