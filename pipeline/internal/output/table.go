package output

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Table is a section as rows of text. Rows are made when asked for, since there may be millions.
type Table struct {
	Section, Title string
	Note           string // how to read it
	Columns        []Column
	Length         int
	Rows           iter.Seq[Row]
}

// A Column has a name, and says how it may be shortened.
type Column struct {
	Name  string
	Role  Role
	Short string // for a terminal, if the name is long
	Owner string // of the input that the column stands for
	Keep  int    // how much of it a terminal should show, if more than is usual
}

// A Role says what may be done with a column to save room.
type Role int

// The roles.
const (
	Exact   Role = iota // never shortened
	Extra               // left out if it would take a block of its own
	Heading             // its rows are shown in groups, with its value above each
	Label               // repeated when a table is cut into blocks
	Owner               // a label that is shown once for a run of rows
	Place               // a label that is a path
	Names               // a list
	Span                // the range of the column before
	Prose               // shown below its row
)

// A Row has a cell for each column.
type Row struct {
	Cells   []string
	lists   map[int][]string // the whole of each column of names
	Details map[int]string   // by column, for a page
	Picture string           // a path
	Origin  Origin
	Example bool
}

// An Origin is where a result comes from.
type Origin struct {
	File string // with its tree, if another sweep has that name
	Tree string // empty unless File has it
	Dir  string // where it was run, if that is known
}

// TableOf has a row for each item.
func TableOf[T any](name, title string, columns []Column, items []T, rowOf func(T) Row) Table {
	return Table{Section: name, Title: title, Columns: columns, Length: len(items), Rows: RowsOf(slices.Values(items), rowOf)}
}

// RowsOf makes each row when it is asked for.
func RowsOf[T any](items iter.Seq[T], rowOf func(T) Row) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for item := range items {
			if !yield(rowOf(item)) {
				return
			}
		}
	}
}

// RowOf is a row of plain cells.
func RowOf(cells ...string) Row { return Row{Cells: cells} }

// ColumnsOf are columns that are never shortened.
func ColumnsOf(names ...string) (columns []Column) {
	for _, name := range names {
		columns = append(columns, Column{Name: name})
	}
	return columns
}

func (t Table) header() (names []string) {
	for _, c := range t.Columns {
		names = append(names, c.Name)
	}
	return names
}

// mostListed keeps a cell readable. The JSON report has every name.
const mostListed = 12

// WithList adds a cell of names.
func (r Row) WithList(list []string) Row {
	if r.lists == nil {
		r.lists = map[int][]string{}
	}
	r.lists[len(r.Cells)] = list
	cell := strings.Join(list[:min(len(list), mostListed)], ", ")
	if len(list) > mostListed {
		cell += fmt.Sprintf(" and %d more", len(list)-mostListed)
	}
	r.Cells = append(r.Cells, cell)
	return r
}

// forReading puts each range beside its median, and names an owner once in a list.
func (t Table) forReading() Table {
	columns := t.Columns
	t.Columns = slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return c.Role == Span })
	if !slices.ContainsFunc(columns, func(c Column) bool { return c.Role == Span || c.Role == Names }) {
		return t
	}
	t.Rows = RowsOf(t.Rows, func(r Row) (joined Row) {
		for k, cell := range r.Cells {
			switch last := len(joined.Cells) - 1; {
			case columns[k].Role == Names:
				joined = joined.WithList(distinct(r.lists[k]))
			case columns[k].Role != Span:
				joined.Cells = append(joined.Cells, cell)
			case cell != "" && cell != joined.Cells[last]+"–"+joined.Cells[last]:
				joined.Cells[last] += " (" + cell + ")"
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
func (t Table) each(how func(string) string, visit func(cells []string)) {
	visit(Escaped(t.header(), how))
	for r := range t.Rows {
		visit(Escaped(r.Cells, how))
	}
}

// Escaped changes the cells in place.
func Escaped(cells []string, how func(string) string) []string {
	for k, cell := range cells {
		cells[k] = how(cell)
	}
	return cells
}

// Number writes no more digits than are needed.
func Number(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

// Optional is empty for nil.
func Optional[T int64 | float64 | bool](v *T) string {
	if v == nil {
		return ""
	}
	return fmt.Sprint(*v)
}

// SampleNames are the figures of a history.
var SampleNames = []string{"population", "activity", "roughness", "red", "green", "blue", "symmetric"}

// SampleCells go with sampleNames.
func SampleCells(s record.Sample) []string {
	mean := make([]string, 3)
	for i, value := range s.Mean[:min(len(s.Mean), len(mean))] {
		mean[i] = Number(value)
	}
	return slices.Concat([]string{Optional(s.Population), Optional(s.Activity), Optional(s.Roughness)}, mean, []string{Optional(s.Symmetric)})
}
