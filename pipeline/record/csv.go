package record

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
)

// CSVOpening is how every CSV of results begins.
const CSVOpening = "path,job,owner,kind,status,"

// NewCSV returns a writer of one row for each result. It writes no other records.
func NewCSV(w io.Writer, style Style) Writer {
	out := newOutput(w)
	writer := &csvWriter{output: out, rows: csv.NewWriter(out)}
	var late []column
	for _, f := range fields {
		if f.late {
			late = append(late, f.columns...)
		} else {
			writer.columns = append(writer.columns, f.columns...)
		}
	}
	if !style.NoTime {
		elapsed := func(r *Result) string { return strconv.FormatInt(r.Elapsed.Microseconds(), 10) }
		writer.columns = append(writer.columns, column{elapsedName, elapsed})
	}
	writer.columns = append(writer.columns, late...)
	return writer
}

type csvWriter struct {
	*output
	rows    *csv.Writer
	columns []column
}

func (w *csvWriter) row(cell func(column) string) {
	cells := make([]string, len(w.columns))
	for i, c := range w.columns {
		cells[i] = escape.CSV(cell(c))
	}
	_ = w.rows.Write(cells) // the output keeps any error
	w.rows.Flush()
}

// Start puts the figures last, so that the other columns have the same place in every run.
func (w *csvWriter) Start(s Start) {
	for _, name := range s.Figures {
		w.columns = append(w.columns, figureField(name).columns...)
	}
	w.row(func(c column) string { return c.name })
}

func (w *csvWriter) Result(r *Result) { w.row(func(c column) string { return c.cell(r) }) }

func (*csvWriter) Check(*Check)      {}
func (*csvWriter) Progress(Progress) {}
func (*csvWriter) Summary(Summary)   {}
