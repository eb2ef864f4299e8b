package compare

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/fit"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Formats lists what [Report.Write] can write.
func Formats() []string { return []string{"table", "json", "csv", "markdown", "brief"} }

// HasSections reports whether a format can show a section alone.
func HasSections(format string) bool { return format != "json" && format != "brief" }

// Write writes the report, or only one of its [Sections]. JSON and the brief are always whole,
// and CSV is always one section: by default the changes if there is a baseline,
// or else the solvers, or else the results. Only JSON includes the warnings.
func (r *Report) Write(w io.Writer, format, section string) error {
	switch {
	case section != "" && !slices.Contains(Sections(), section):
		return fmt.Errorf("there is no section %q", section)
	case section == "changes" && r.Changes == nil:
		return errors.New("there are no changes without a baseline")
	case r.opts.Section != "" && (section != r.opts.Section || !HasSections(format)):
		return fmt.Errorf("the report was opened for the section %s alone", r.opts.Section)
	}
	out := bufio.NewWriterSize(w, 64<<10) // it keeps the first error for Flush
	switch format {
	case "json":
		if err := r.writeJSON(out); err != nil {
			return err
		}
	case "csv":
		r.csvTable(section).writeCSV(out)
	case "brief":
		r.writeBrief(out)
	case "table", "markdown":
		r.writeTables(out, format, section)
	default:
		return fmt.Errorf("there is no format %q", format)
	}
	return cmp.Or(r.store.err(), out.Flush())
}

func (r *Report) csvTable(section string) table {
	switch {
	case section != "":
	case r.Changes != nil:
		section = "changes"
	case len(r.checks) > 0:
		section = "solvers"
	default:
		section = "results"
	}
	tables := r.tables
	if r.opts.Tidy {
		tables = r.tidyTables
	}
	return tables()[slices.Index(Sections(), section)]
}

// isWorthShowing is for a table that was not asked for.
func (r *Report) isWorthShowing(t table) bool {
	switch t.section {
	case "changes":
		return r.Changes != nil
	case "history":
		return false
	}
	return t.length > 0 && (t.section != "matrix" || len(t.columns) <= widestMatrix)
}

func (r *Report) writeTables(out *bufio.Writer, format, section string) {
	switch {
	case r.Title == "":
	case format == "table":
		fmt.Fprintf(out, "%s\n\n", strings.Join(fit.Wrap(escape.Terminal(r.Title), cmp.Or(r.opts.Width, math.MaxInt)), "\n"))
	default:
		fmt.Fprintf(out, "# %s\n\n", escape.Markdown(r.Title))
	}
	between := ""
	for _, t := range r.tables() {
		if t.section == "matrix" && section == "" {
			t = r.flawsTable()
		}
		if t.section != section && (section != "" || !r.isWorthShowing(t)) {
			continue
		}
		fmt.Fprint(out, between)
		between = "\n"
		if format == "table" {
			t.writeAligned(out, r.opts.Width)
		} else {
			t.writeMarkdown(out)
		}
	}
}

// writeJSON encodes the results a batch at a time, and in parallel.
func (r *Report) writeJSON(out *bufio.Writer) error {
	head := *r
	head.Results = []*record.Result{}
	encoded, err := json.Marshal(head)
	if err != nil {
		return err
	}
	const end = "]}" // the results are the last field
	_, _ = out.Write(bytes.TrimSuffix(encoded, []byte(end)))
	type batch struct {
		encoded []byte
		err     error
	}
	encode := func(results []*record.Result) batch {
		encoded, err := json.Marshal(results)
		return batch{encoded, err}
	}
	separator := ""
	for l := range inParallel(inBatches(r.results(inFull)), encode) {
		if l.err != nil {
			return l.err
		}
		_, _ = out.WriteString(separator)
		_, _ = out.Write(l.encoded[1 : len(l.encoded)-1])
		separator = ","
	}
	fmt.Fprintln(out, end)
	return nil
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

func (t table) writeCSV(out *bufio.Writer) {
	rows := csv.NewWriter(out)
	t.each(escape.CSV, func(cells []string) { _ = rows.Write(cells) })
	rows.Flush()
}

func (t table) writeMarkdown(out *bufio.Writer) {
	fmt.Fprintf(out, "## %s\n\n", t.title)
	rule := "|" + strings.Repeat("---|", len(t.columns)) + "\n"
	t.each(escape.Markdown, func(cells []string) {
		fmt.Fprint(out, "| ", strings.Join(cells, " | "), " |\n", rule)
		rule = ""
	})
}
