package record

import (
	"cmp"
	"io"
	"slices"
	"strconv"
)

// A Tidy table of results has one number or word in a cell, and no two columns of one name.
type Tidy struct{ columns columns }

// NewTidy has a column for each of the given parameters and figures.
func NewTidy(params, figures []string) *Tidy {
	t := new(Tidy)
	for _, f := range fields {
		if f.tidy != nil {
			t.columns = append(t.columns, f.tidy...)
		} else {
			t.columns = append(t.columns, f.columns...)
		}
	}
	for _, name := range figures {
		t.columns = append(t.columns, figureField(name).columns...)
	}
	var own []column
	for _, name := range params {
		title := name
		if slices.ContainsFunc(t.columns, func(c column) bool { return c.name == name }) {
			title = "params." + name
		}
		given := func(r *Result) string { return Figures(r.Params).named(name).Value }
		if name != "generations" {
			own = append(own, column{title, given})
			continue
		}
		// The result's own column says the same, unless the job has failed or its kind leaves that empty.
		at := slices.Index(t.Header(), name)
		t.columns[at] = column{name, func(r *Result) string { return cmp.Or(optional(r.Generations), given(r)) }}
	}
	after := slices.IndexFunc(t.columns, func(c column) bool { return c.name == "status" })
	t.columns = slices.Insert(t.columns, after+1, own...)
	return t
}

// Header names the columns.
func (t *Tidy) Header() []string { return t.columns.names() }

// Row has a result's cells, not yet escaped.
func (t *Tidy) Row(r *Result) []string { return t.columns.cells(r) }

// NewTidyCSV is like [NewCSV], with the columns of a [Tidy] table.
func NewTidyCSV(w io.Writer, style Style) Writer {
	return newCSV(w, func(s Start) columns { return append(NewTidy(s.Params, s.Figures).columns, timeColumns(style)...) })
}

func timeColumns(style Style) []column {
	if style.NoTime {
		return nil
	}
	return []column{{elapsedName, func(r *Result) string { return strconv.FormatInt(r.Elapsed.Microseconds(), 10) }}}
}

// tidied gives a field other columns in a tidy table, or none.
func (f field) tidied(columns ...column) field {
	f.tidy = append([]column{}, columns...)
	return f
}
