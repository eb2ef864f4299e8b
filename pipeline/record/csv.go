package record

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
)

// CSVOpening is how every CSV of results begins.
const CSVOpening = "path,job,owner,kind,status,"

// NewCSV returns a writer of one row for each result. It writes no other records.
func NewCSV(w io.Writer, style Style) Writer {
	out := newOutput(w)
	columns := csvColumns
	if style.NoTime {
		columns = columns[:len(columns)-1]
	}
	return &csvWriter{output: out, rows: csv.NewWriter(out), columns: columns}
}

type csvWriter struct {
	*output
	rows    *csv.Writer
	columns []csvColumn
}

type csvColumn struct {
	name string
	cell func(*Result) string
}

var csvColumns = []csvColumn{
	{"path", func(r *Result) string { return r.Path }},
	{"job", func(r *Result) string { return r.Job }},
	{"owner", func(r *Result) string { return r.Owner }},
	{"kind", func(r *Result) string { return r.Kind }},
	{"status", func(r *Result) string { return string(r.Status) }},
	partColumn(0, "", func(p *Part) string { return optional(p.Answer) }),
	partColumn(1, "", func(p *Part) string { return optional(p.Answer) }),
	partColumn(0, "_outcome", func(p *Part) string { return p.Outcome }),
	partColumn(1, "_outcome", func(p *Part) string { return p.Outcome }),
	partColumn(0, "_iterations", func(p *Part) string { return nonZero(int64(p.Iterations)) }),
	partColumn(1, "_iterations", func(p *Part) string { return nonZero(int64(p.Iterations)) }),
	partColumn(0, "_expected", func(p *Part) string { return optional(p.Expected) }),
	partColumn(1, "_expected", func(p *Part) string { return optional(p.Expected) }),
	{"params", func(r *Result) string { return r.Params.String() }},
	{"generations", func(r *Result) string { return optional(r.Generations) }},
	{"population", func(r *Result) string { return optional(r.Population) }},
	{"activity", func(r *Result) string { return optional(r.Activity) }},
	{"outcome", func(r *Result) string { return r.Outcome }},
	{"period", func(r *Result) string { return nonZero(r.Period) }},
	{"settled_at", func(r *Result) string { return optional(r.SettledAt) }},
	{"roughness", func(r *Result) string { return optional(r.Roughness) }},
	{"mean", func(r *Result) string { return strings.Trim(fmt.Sprint(r.Mean), "[]") }},
	{"symmetric", func(r *Result) string { return optional(r.Symmetric) }},
	{"state", func(r *Result) string { return r.State.String() }},
	{"digest", func(r *Result) string { return r.Digest.String() }},
	{"picture", func(r *Result) string { return r.Picture }},
	{"notes", func(r *Result) string { return strings.Join(r.Notes(), " ") }},
	{"elapsed_us", func(r *Result) string { return strconv.FormatInt(r.Elapsed.Microseconds(), 10) }},
}

func partColumn(part int, suffix string, cell func(*Part) string) csvColumn {
	return csvColumn{fmt.Sprintf("part%d%s", part+1, suffix), func(r *Result) string {
		if p := r.Parts()[part]; p != nil {
			return cell(p)
		}
		return ""
	}}
}

func optional[T int64 | float64 | bool](v *T) string {
	if v == nil {
		return ""
	}
	return fmt.Sprint(*v)
}

func nonZero(n int64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(n, 10)
}

func (w *csvWriter) row(cell func(csvColumn) string) {
	cells := make([]string, len(w.columns))
	for i, column := range w.columns {
		cells[i] = escape.CSV(cell(column))
	}
	_ = w.rows.Write(cells) // the output keeps any error
	w.rows.Flush()
}

func (w *csvWriter) Start(Start)      { w.row(func(c csvColumn) string { return c.name }) }
func (w *csvWriter) Result(r *Result) { w.row(func(c csvColumn) string { return c.cell(r) }) }

func (*csvWriter) Check(*Check)      {}
func (*csvWriter) Progress(Progress) {}
func (*csvWriter) Summary(Summary)   {}
