package output

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
)

// Findings are what a reader of solvers' runs needs first. Markdown opens with them.
type Findings struct {
	Headline string
	Notes    []string
	Failures []Failure
	Tables   []Table
}

// A Failure is one solver's, however many inputs it has failed on.
type Failure struct {
	Title, Summary string
	Why            []string // lines
	Command        string
	Output         []string // lines
}

func writeMarkdown(out *bufio.Writer, d *Document) error {
	if d.Title != "" {
		fmt.Fprintf(out, "# %s\n\n", escape.Markdown(d.Title))
	}
	if d.Findings != nil {
		d.Findings.writeMarkdown(out)
	}
	for i, t := range d.Tables {
		if i > 0 {
			fmt.Fprintln(out)
		}
		t.writeMarkdown(out)
	}
	return nil
}

func (t Table) writeMarkdown(out *bufio.Writer) {
	fmt.Fprintf(out, "## %s\n\n", t.Title)
	rule := "|" + strings.Repeat("---|", len(t.Columns)) + "\n"
	t.each(escape.Markdown, func(cells []string) {
		fmt.Fprint(out, "| ", strings.Join(cells, " | "), " |\n", rule)
		rule = ""
	})
	if t.Note != "" {
		fmt.Fprintf(out, "\n%s\n", t.Note)
	}
}

func (f *Findings) writeMarkdown(out *bufio.Writer) {
	fmt.Fprintf(out, "## %s\n\n", f.Headline)
	for _, note := range f.Notes {
		fmt.Fprintf(out, "%s\n\n", escape.Markdown(note))
	}
	for _, failure := range f.Failures {
		fmt.Fprintf(out, "### %s: %s\n\n", escape.Markdown(failure.Title), escape.Markdown(failure.Summary))
		writeCode(out, failure.Why)
		if failure.Command != "" {
			fmt.Fprint(out, "To repeat it:\n\n")
			writeCode(out, strings.Split(failure.Command, "\n"))
		}
		if len(failure.Output) > 0 {
			fmt.Fprint(out, "<details><summary>Its output</summary>\n\n")
			writeCode(out, failure.Output)
			fmt.Fprint(out, "</details>\n\n")
		}
	}
	for _, t := range f.Tables {
		t.writeMarkdown(out)
		fmt.Fprintln(out)
	}
}

// writeCode indents the lines, since a solver could print the end of a fence.
func writeCode(out *bufio.Writer, lines []string) {
	for _, line := range lines {
		fmt.Fprintf(out, "    %s\n", escape.Terminal(line))
	}
	fmt.Fprintln(out)
}
