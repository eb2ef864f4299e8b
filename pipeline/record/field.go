package record

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rs/zerolog"
)

// A field is one row of [fields]. Each of its members may be missing.
type field struct {
	addJSON  func(*zerolog.Event, *Result)
	columns  []column
	measures []Measure
	headline func(*Result) string
	tidy     []column // in place of the columns, if it is not nil
	late     bool     // its columns come after those of the first release
}

type column struct {
	name string
	cell func(*Result) string
}

type columns []column

func (cs columns) names() (names []string) {
	for _, c := range cs {
		names = append(names, c.name)
	}
	return names
}

func (cs columns) cells(r *Result) []string {
	cells := make([]string, len(cs))
	for i, c := range cs {
		cells[i] = c.cell(r)
	}
	return cells
}

// A Measure is a number that results can be compared by.
type Measure struct {
	Name string
	Of   func(*Result) (value float64, has bool)
}

// places say where a field shows.
type places int

const (
	inJSON places = 1 << iota
	inCSV
	measured
)

func newField(name string, in places, addJSON func(*zerolog.Event, *Result), cell func(*Result) string) field {
	var f field
	if in&inJSON != 0 {
		f.addJSON = addJSON
	}
	if in&inCSV != 0 {
		f.columns = []column{{name, cell}}
	}
	return f
}

func (f field) headed(headline func(*Result) string) field {
	f.headline = headline
	return f
}

func (f field) added() field {
	f.late = true
	return f
}

// nameField is for names from the file system, which may be any bytes.
func nameField(name string, of func(*Result) string) field {
	return newField(name, inJSON|inCSV, func(e *zerolog.Event, r *Result) { addPath(e, name, of(r)) }, of)
}

func textField(name string, in places, of func(*Result) string) field {
	return newField(name, in, func(e *zerolog.Event, r *Result) { addText(e, name, of(r)) }, of)
}

func hashField(name string, in places, of func(*Result) *Hash) field {
	return newField(name, in,
		func(e *zerolog.Event, r *Result) { addHash(e, name, of(r)) },
		func(r *Result) string { return of(r).String() })
}

// countField is for numbers that are never 0 where they apply.
func countField[T int | int64](name string, in places, of func(*Result) T) field {
	return newField(name, in,
		func(e *zerolog.Event, r *Result) { addCount(e, name, of(r)) },
		func(r *Result) string { return nonZero(of(r)) })
}

func numberField[T number](name string, in places, of func(*Result) *T) field {
	f := newField(name, in,
		func(e *zerolog.Event, r *Result) { addOptional(e, name, of(r)) },
		func(r *Result) string { return optional(of(r)) })
	if in&measured != 0 {
		f.measures = []Measure{{strings.ReplaceAll(name, "_", " "), func(r *Result) (float64, bool) { return measure(of(r)) }}}
	}
	return f
}

func flagField(name string, of func(*Result) *bool) field {
	addJSON := func(e *zerolog.Event, r *Result) {
		if flag := of(r); flag != nil {
			e.Bool(name, *flag)
		}
	}
	return newField(name, inJSON|inCSV, addJSON, func(r *Result) string { return optional(of(r)) })
}

type number interface{ int | int64 | float64 }

func measure[T number](n *T) (float64, bool) {
	if n == nil {
		return 0, false
	}
	return float64(*n), true
}

func optional[T number | bool](v *T) string {
	if v == nil {
		return ""
	}
	return fmt.Sprint(*v)
}

func nonZero[T int | int64](n T) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(int64(n), 10)
}
