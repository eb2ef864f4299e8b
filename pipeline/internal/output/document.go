// Package output writes a comparison in each output format.
//
// A new format is a function of a [Document], with an entry in formats.
package output

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/width"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Document is all that a format may show. Its rows and results are read only when they are written.
type Document struct {
	Title      string
	Width      int     // of the terminal; 0 for any
	Tables     []Table // for a reader
	Sheet      Table   // for a format that holds only one table
	IsOverview bool    // nobody has asked for those tables, so Markdown may shorten them
	Brief      []JobList
	Findings   *Findings // nil unless the report is whole, and has solvers' runs
	TestCases  iter.Seq[TestCase]
	Fields     any // a struct with JSON tags, whose field "results" is taken from Results
	Results    iter.Seq[*record.Result]
}

type format struct {
	name        string
	hasSections bool                                 // or else it always has the whole report
	write       func(*bufio.Writer, *Document) error // the writer keeps its first error for later
}

// formats has an entry for each value of --format.
var formats = []format{
	{"table", true, writeTerminal},
	{"json", false, writeJSON},
	{"csv", true, writeCSV},
	{"markdown", true, writeMarkdown},
	{"brief", false, writeBrief},
	{"junit", false, writeJUnit},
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

// Write writes a document in one of the [Formats].
func Write(w io.Writer, name string, d *Document) error {
	at := slices.Index(Formats(), name)
	if at < 0 {
		return fmt.Errorf("there is no format %q", name)
	}
	out := bufio.NewWriterSize(w, 64<<10)
	if err := formats[at].write(out, d); err != nil {
		return err
	}
	return out.Flush()
}

func writeCSV(out *bufio.Writer, d *Document) error {
	rows := csv.NewWriter(out)
	d.Sheet.each(escape.CSV, func(cells []string) { _ = rows.Write(cells) })
	rows.Flush()
	return rows.Error()
}

func writeTerminal(out *bufio.Writer, d *Document) error {
	if d.Title != "" {
		fmt.Fprintf(out, "%s\n\n", strings.Join(width.Wrap(escape.Terminal(d.Title), cmp.Or(d.Width, math.MaxInt)), "\n"))
	}
	for i, t := range d.Tables {
		if i > 0 {
			fmt.Fprintln(out)
		}
		t.writeAligned(out, d.Width)
		if t.Note != "" && t.Length > 0 {
			fmt.Fprintf(out, "\n%s\n", strings.Join(width.Wrap(t.Note, cmp.Or(d.Width, 120)), "\n"))
		}
	}
	return nil
}

// A JobList is the jobs that one line of the brief is about.
type JobList struct {
	What string
	Jobs []string
}

func writeBrief(out *bufio.Writer, d *Document) error {
	for _, list := range d.Brief {
		opening := fmt.Sprintf("%d %s: ", len(list.Jobs), list.What)
		shown := Escaped(slices.Clone(list.Jobs[:min(len(list.Jobs), mostListed)]), escape.Terminal)
		fmt.Fprintln(out, opening+width.List(shown, len(list.Jobs), cmp.Or(d.Width, 120)-len(opening)))
	}
	return nil
}
