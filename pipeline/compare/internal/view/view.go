// Package view writes a comparison in each output format.
//
// A new format is a function with an entry in [formats]. Most formats lay out the rows of text that [tables] makes.
package view

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/compare/internal/section"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/fit"
)

// A format writes the named section, or its usual ones. The writer keeps its first error for later.
type format struct {
	name        string
	hasSections bool // or else it always has the whole report
	write       func(r *section.Report, out *bufio.Writer, name string) error
}

// formats has an entry for each value of --format.
var formats = []format{
	{"table", true, writeTerminal},
	{"json", false, writeJSON},
	{"csv", true, writeCSV},
	{"markdown", true, writeMarkdown},
	{"brief", false, writeBrief},
}

// Formats lists what [Write] can write.
func Formats() (names []string) {
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

// HasSections reports whether a format can show a section alone.
func HasSections(name string) bool {
	return !slices.ContainsFunc(formats, func(f format) bool { return f.name == name && !f.hasSections })
}

// Write writes a report, or only the named one of its [Sections].
func Write(r *section.Report, w io.Writer, formatName, name string) error {
	at := slices.Index(Formats(), formatName)
	switch only := r.Options().Section; {
	case name != "" && !slices.Contains(Sections(), name):
		return fmt.Errorf("there is no section %q", name)
	case name == "changes" && r.Changes == nil:
		return errors.New("there are no changes without a baseline")
	case only != "" && (name != only || !HasSections(formatName)):
		return fmt.Errorf("the report was opened for the section %s alone", only)
	case at < 0:
		return fmt.Errorf("there is no format %q", formatName)
	}
	out := bufio.NewWriterSize(w, 64<<10)
	if err := formats[at].write(r, out, name); err != nil {
		return err
	}
	return cmp.Or(r.Store().Err(), out.Flush())
}

func writeCSV(r *section.Report, out *bufio.Writer, name string) error {
	switch {
	case name != "":
	case r.Changes != nil:
		name = "changes"
	case len(r.Source().Checks) > 0:
		name = "solvers"
	default:
		name = "results"
	}
	all := tables
	if r.Options().Tidy {
		all = tidyTables
	}
	rows := csv.NewWriter(out)
	all(r)[slices.Index(Sections(), name)].each(escape.CSV, func(cells []string) { _ = rows.Write(cells) })
	rows.Flush()
	return nil
}

func writeTerminal(r *section.Report, out *bufio.Writer, name string) error {
	width := r.Options().Width
	if r.Title != "" {
		fmt.Fprintf(out, "%s\n\n", strings.Join(fit.Wrap(escape.Terminal(r.Title), cmp.Or(width, math.MaxInt)), "\n"))
	}
	writeTables(r, out, name, func(t table) { t.writeAligned(out, width) })
	return nil
}

func writeMarkdown(r *section.Report, out *bufio.Writer, name string) error {
	if r.Title != "" {
		fmt.Fprintf(out, "# %s\n\n", escape.Markdown(r.Title))
	}
	writeTables(r, out, name, func(t table) {
		fmt.Fprintf(out, "## %s\n\n", t.title)
		rule := "|" + strings.Repeat("---|", len(t.columns)) + "\n"
		t.each(escape.Markdown, func(cells []string) {
			fmt.Fprint(out, "| ", strings.Join(cells, " | "), " |\n", rule)
			rule = ""
		})
	})
	return nil
}

// writeTables gives write the named table, or all that are worth showing, with empty lines between them.
func writeTables(r *section.Report, out *bufio.Writer, name string, write func(table)) {
	between := ""
	for _, t := range tables(r) {
		if t.section == "matrix" && name == "" {
			t = flawsTable(r)
		}
		if t.section == name || name == "" && isWorthShowing(r, t) {
			fmt.Fprint(out, between)
			between = "\n"
			write(t)
		}
	}
}

// isWorthShowing is for a table that was not asked for.
func isWorthShowing(r *section.Report, t table) bool {
	switch t.section {
	case "changes":
		return r.Changes != nil
	case "history":
		return false
	}
	return t.length > 0 && (t.section != "matrix" || len(t.columns) <= widestMatrix)
}
