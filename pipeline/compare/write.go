package compare

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/sync/errgroup"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Formats lists what [Report.Write] can write.
func Formats() []string { return []string{"table", "json", "csv", "markdown"} }

// Write writes the report, or only one of its [Sections]. JSON is always whole,
// and CSV is always one section: by default the changes if there is a baseline,
// or else the solvers, or else the results. Only JSON includes the warnings.
func (r *Report) Write(w io.Writer, format, section string) error {
	switch {
	case format != "csv" || section != "":
	case r.Changes != nil:
		section = "changes"
	case len(r.checks) > 0:
		section = "solvers"
	default:
		section = "results"
	}
	tables := slices.DeleteFunc(r.tables(), func(t table) bool {
		if section != "" {
			return t.section != section
		}
		return t.section == "matrix" && len(t.header) > widestMatrix || t.length == 0 && (t.section != "changes" || r.Changes == nil)
	})
	out := bufio.NewWriterSize(w, 64<<10) // it keeps the first error for Flush
	switch {
	case section != "" && len(tables) == 0:
		return fmt.Errorf("there is no section %q", section)
	case section == "changes" && r.Changes == nil:
		return errors.New("there are no changes without a baseline")
	case format == "json":
		if err := r.writeJSON(out); err != nil {
			return err
		}
	case format == "csv":
		tables[0].writeCSV(out)
	case format == "table" || format == "markdown":
		for i, t := range tables {
			if i > 0 {
				fmt.Fprintln(out)
			}
			if format == "table" {
				t.writeAligned(out)
			} else {
				t.writeMarkdown(out)
			}
		}
	default:
		return fmt.Errorf("there is no format %q", format)
	}
	return out.Flush()
}

// writeJSON encodes the results a run at a time, and in parallel: all at once would double the memory.
func (r *Report) writeJSON(out *bufio.Writer) error {
	head := *r
	head.Results = []*record.Result{}
	encoded, err := json.Marshal(head)
	if err != nil {
		return err
	}
	const end, run = "]}", 2000 // the results are the last field
	_, _ = out.Write(bytes.TrimSuffix(encoded, []byte(end)))
	separator := ""
	for runs := range slices.Chunk(slices.Collect(slices.Chunk(r.Results, run)), 4*runtime.GOMAXPROCS(0)) {
		var group errgroup.Group
		lists := make([][]byte, len(runs))
		for i := range runs {
			group.Go(func() (err error) {
				lists[i], err = json.Marshal(runs[i])
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for _, list := range lists {
			fmt.Fprintf(out, "%s%s", separator, list[1:len(list)-1])
			separator = ","
		}
	}
	fmt.Fprintln(out, end)
	return nil
}

// each visits the header and then every row, with the cells escaped.
func (t table) each(escaped func(string) string, visit func(cells []string)) {
	visitEscaped := func(cells []string) {
		for k, cell := range cells {
			cells[k] = escaped(cell)
		}
		visit(cells)
	}
	visitEscaped(slices.Clone(t.header))
	for i := range t.length {
		visitEscaped(t.row(i))
	}
}

func (t table) writeCSV(out *bufio.Writer) {
	rows := csv.NewWriter(out)
	t.each(escape.CSV, func(cells []string) { _ = rows.Write(cells) })
	rows.Flush()
}

func (t table) writeMarkdown(out *bufio.Writer) {
	fmt.Fprintf(out, "## %s\n\n", t.title)
	rule := "|" + strings.Repeat("---|", len(t.header)) + "\n"
	t.each(escape.Markdown, func(cells []string) {
		fmt.Fprint(out, "| ", strings.Join(cells, " | "), " |\n", rule)
		rule = ""
	})
}

// writeAligned leaves out columns that are empty in every row.
func (t table) writeAligned(out *bufio.Writer) {
	if t.length == 0 {
		fmt.Fprintf(out, "%s: none\n", t.title)
		return
	}
	const widest = 60 // a longer cell pushes only its own row out of line
	widths, filled := make([]int, len(t.header)), make([]int, len(t.header))
	t.each(escape.Terminal, func(cells []string) {
		for k, cell := range cells {
			widths[k], filled[k] = max(widths[k], min(width(cell), widest)), filled[k]+min(len(cell), 1)
		}
	})
	fmt.Fprintln(out, t.title)
	padding := strings.Repeat(" ", widest)
	var line []byte
	t.each(escape.Terminal, func(cells []string) {
		line = line[:0]
		for k, cell := range cells {
			if filled[k] > 1 {
				line = append(append(append(line, "  "...), cell...), padding[:max(0, widths[k]-width(cell))]...)
			}
		}
		_, _ = out.Write(append(bytes.TrimRight(line, " "), '\n'))
	})
}

func width(cell string) int {
	for i := range len(cell) {
		if cell[i] >= utf8.RuneSelf {
			return uniseg.StringWidth(cell)
		}
	}
	return len(cell)
}
