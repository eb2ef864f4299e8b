package record

import (
	"encoding/csv"
	"io"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
)

// CSVOpening is how every CSV of results begins.
const CSVOpening = "path,job,owner,kind,status,"

// NewCSV returns a writer of one row for each result. It writes no other records.
func NewCSV(w io.Writer, style Style) Writer {
	// What came after the first release comes last, so that the other columns have the same place in every run.
	return newCSV(w, func(s Start) []column {
		var first, late []column
		for _, f := range fields {
			if f.late {
				late = append(late, f.columns...)
			} else {
				first = append(first, f.columns...)
			}
		}
		for _, name := range s.Figures {
			late = append(late, figureField(name).columns...)
		}
		return slices.Concat(first, timeColumns(style), late)
	})
}

func newCSV(w io.Writer, columnsFor func(Start) []column) Writer {
	out := newOutput(w)
	return &csvWriter{output: out, rows: csv.NewWriter(out), columnsFor: columnsFor, columns: columnsFor(Start{})}
}

type csvWriter struct {
	*output
	rows       *csv.Writer
	columnsFor func(Start) []column
	columns    []column
}

func (w *csvWriter) row(cell func(column) string) {
	cells := make([]string, len(w.columns))
	for i, c := range w.columns {
		cells[i] = escape.CSV(cell(c))
	}
	_ = w.rows.Write(cells) // the output keeps any error
	w.rows.Flush()
}

func (w *csvWriter) Start(s Start) {
	w.columns = w.columnsFor(s)
	w.row(func(c column) string { return c.name })
}

func (w *csvWriter) Result(r *Result) { w.row(func(c column) string { return c.cell(r) }) }

func (*csvWriter) Check(*Check)      {}
func (*csvWriter) Progress(Progress) {}
func (*csvWriter) Summary(Summary)   {}
