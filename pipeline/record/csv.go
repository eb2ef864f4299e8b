package record

import (
	"encoding/csv"
	"io"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
)

// NewCSV returns a writer of one row for each result. It writes no other records.
func NewCSV(w io.Writer, style Style) Writer {
	// What came after the first release comes last, so that the other columns have the same place in every run.
	return newCSV(w, func(s Start) columns {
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

// csvRows is the part of a [Writer] that all CSV formats share.
type csvRows struct {
	*output
	rows *csv.Writer
}

func newCSVRows(w io.Writer) csvRows {
	out := newOutput(w)
	return csvRows{output: out, rows: csv.NewWriter(out)}
}

func (w csvRows) writeRow(cells []string) {
	for i, cell := range cells {
		cells[i] = escape.CSV(cell)
	}
	_ = w.rows.Write(cells) // the output keeps any error
	w.rows.Flush()
}

func (csvRows) Progress(Progress) {}
func (csvRows) Summary(Summary)   {}

type csvWriter struct {
	csvRows
	columnsFor func(Start) columns
	columns    columns
}

func newCSV(w io.Writer, columnsFor func(Start) columns) Writer {
	return &csvWriter{csvRows: newCSVRows(w), columnsFor: columnsFor, columns: columnsFor(Start{})}
}

func (w *csvWriter) Start(s Start) {
	w.columns = w.columnsFor(s)
	w.writeRow(w.columns.names())
}

func (w *csvWriter) Result(r *Result) { w.writeRow(w.columns.cells(r)) }

func (*csvWriter) Check(*Check) {}
