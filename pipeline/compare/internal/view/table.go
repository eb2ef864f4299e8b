package view

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A table is a section as rows of text. Rows are made when asked for, since there may be millions.
type table struct {
	section, title string
	columns        []column
	length         int
	rows           iter.Seq[row]
}

type column struct {
	name  string
	role  role
	short string // for a terminal, if the name is long
	owner string // of the input that the column stands for
	keep  int    // how much of it a terminal should show, if more than is usual
}

// A role says what may be done with a column to save room.
type role int

const (
	exact   role = iota // never shortened
	extra               // left out if it would take a block of its own
	heading             // its rows are shown in groups, with its value above each
	label               // repeated when a table is cut into blocks
	owner               // a label that is shown once for a run of rows
	place               // a label that is a path
	names               // a list
	span                // the range of the column before
	prose               // shown below its row
)

type row struct {
	cells   []string
	lists   map[int][]string // the whole of each column of names
	details map[int]string   // by column, for a page
	picture string           // a path
	example bool
}

func tableOf[T any](name, title string, columns []column, items []T, rowOf func(T) row) table {
	return table{section: name, title: title, columns: columns, length: len(items), rows: rowsOf(slices.Values(items), rowOf)}
}

func rowsOf[T any](items iter.Seq[T], rowOf func(T) row) iter.Seq[row] {
	return func(yield func(row) bool) {
		for item := range items {
			if !yield(rowOf(item)) {
				return
			}
		}
	}
}

func asItIs[T any](value T) T { return value }

func rowOf(cells ...string) row { return row{cells: cells} }

func columnsOf(names ...string) (columns []column) {
	for _, name := range names {
		columns = append(columns, column{name: name})
	}
	return columns
}

func (t table) header() (names []string) {
	for _, c := range t.columns {
		names = append(names, c.name)
	}
	return names
}

// mostListed keeps a cell readable. The JSON report has every name.
const mostListed = 12

// withList adds a cell of names.
func (r row) withList(list []string) row {
	if r.lists == nil {
		r.lists = map[int][]string{}
	}
	r.lists[len(r.cells)] = list
	cell := strings.Join(list[:min(len(list), mostListed)], ", ")
	if len(list) > mostListed {
		cell += fmt.Sprintf(" and %d more", len(list)-mostListed)
	}
	r.cells = append(r.cells, cell)
	return r
}

// forReading puts each range beside its median, and names an owner once in a list.
func (t table) forReading() table {
	columns := t.columns
	t.columns = slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return c.role == span })
	if !slices.ContainsFunc(columns, func(c column) bool { return c.role == span || c.role == names }) {
		return t
	}
	t.rows = rowsOf(t.rows, func(r row) (joined row) {
		for k, cell := range r.cells {
			switch last := len(joined.cells) - 1; {
			case columns[k].role == names:
				joined = joined.withList(distinct(r.lists[k]))
			case columns[k].role != span:
				joined.cells = append(joined.cells, cell)
			case cell != "" && cell != joined.cells[last]+"–"+joined.cells[last]:
				joined.cells[last] += " (" + cell + ")"
			}
		}
		return joined
	})
	return t
}

func distinct(list []string) []string {
	seen := make(map[string]bool, len(list))
	return slices.DeleteFunc(slices.Clone(list), func(name string) bool {
		again := seen[name]
		seen[name] = true
		return again
	})
}

// each visits the header and then every row, with the cells escaped.
func (t table) each(how func(string) string, visit func(cells []string)) {
	visit(escaped(t.header(), how))
	for r := range t.rows {
		visit(escaped(r.cells, how))
	}
}

// escaped changes the cells in place.
func escaped(cells []string, how func(string) string) []string {
	for k, cell := range cells {
		cells[k] = how(cell)
	}
	return cells
}

func number(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func optional[T int64 | float64 | bool](v *T) string {
	if v == nil {
		return ""
	}
	return fmt.Sprint(*v)
}

func unlessZero[T int | int64](n T) string {
	return strings.TrimPrefix(strconv.FormatInt(int64(n), 10), "0")
}

func paramCells(params record.Params, names []string) []string {
	cells := make([]string, len(names))
	for _, p := range params {
		if i := slices.Index(names, p.Name); i >= 0 {
			cells[i] = p.Value
		}
	}
	return cells
}
