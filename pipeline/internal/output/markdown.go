package output

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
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

// commentSize is what GitHub takes in a comment, less room for the notes on what is left out.
const commentSize = 65_536 - 4_000

func writeMarkdown(out *bufio.Writer, d *Document) error {
	room := math.MaxInt
	if d.IsOverview {
		room = commentSize
	}
	var opening strings.Builder
	if d.Title != "" {
		fmt.Fprintf(&opening, "# %s\n\n", escape.Markdown(d.Title))
	}
	// What is new comes first.
	isChanges := func(t Table) bool { return t.Section == "changes" }
	tables := slices.DeleteFunc(slices.Clone(d.Tables), func(t Table) bool { return !isChanges(t) })
	if d.Findings != nil {
		d.Findings.writeMarkdown(&opening, room/2)
		tables = append(tables, d.Findings.Tables...)
	}
	tables = append(tables, slices.DeleteFunc(slices.Clone(d.Tables), isChanges)...)
	fmt.Fprint(out, opening.String())
	for i, share := range sharesOf(tables, room-opening.Len()) {
		if i > 0 {
			fmt.Fprintln(out)
		}
		tables[i].writeMarkdown(out, share)
	}
	return nil
}

// sharesOf gives the small tables all that they need, and parts the rest of the room evenly.
func sharesOf(tables []Table, room int) []int {
	if len(tables) == 1 {
		return []int{room}
	}
	shares, bySize := make([]int, len(tables)), make([]int, len(tables))
	for i, t := range tables {
		shares[i], bySize[i] = t.writeMarkdown(io.Discard, room), i
	}
	slices.SortStableFunc(bySize, func(a, b int) int { return shares[a] - shares[b] })
	for done, i := range bySize {
		shares[i] = min(shares[i], room/(len(tables)-done))
		room -= shares[i]
	}
	return shares
}

// writeMarkdown returns how many bytes it has written, but for a note on the rows that have not fitted.
func (t Table) writeMarkdown(out io.Writer, room int) (size int) {
	lineOf := func(cells []string) string {
		return "| " + strings.Join(Escaped(cells, escape.Markdown), " | ") + " |\n"
	}
	pending := fmt.Sprintf("## %s\n\n%s|%s\n", t.Title, lineOf(t.header()), strings.Repeat("---|", len(t.Columns)))
	note := strings.TrimPrefix("\n"+t.Note+"\n", "\n\n")
	size, shown := len(note), 0
	for row := range t.Rows {
		line := pending + lineOf(row.Cells)
		if size+len(line) > room {
			break
		}
		fmt.Fprint(out, line)
		size, shown, pending = size+len(line), shown+1, ""
	}
	if t.Length == 0 {
		fmt.Fprint(out, pending)
		size += len(pending)
	}
	fmt.Fprint(out, note)
	if shown < t.Length {
		fmt.Fprintf(out, "\n%s: %s of %s rows are left out. `--section %s` has all.\n", t.Title, Comma(t.Length-shown), Comma(t.Length), cmp.Or(t.Section, "matrix"))
	}
	return size
}

func (f *Findings) writeMarkdown(out *strings.Builder, room int) {
	const longestNote = 2000
	fmt.Fprintf(out, "## %s\n\n", f.Headline)
	for _, note := range f.Notes {
		fmt.Fprintf(out, "%s\n\n", escape.Markdown(fmt.Sprintf("%.*s", longestNote, note)))
	}
	for i, failure := range f.Failures {
		entry := failure.markdown()
		if out.Len()+len(entry) > room {
			fmt.Fprintf(out, "%d more solvers have new failures, and are left out. `--format junit` and `--html` explain all.\n\n", len(f.Failures)-i)
			return
		}
		out.WriteString(entry)
	}
}

func (f *Failure) markdown() string {
	out := new(strings.Builder)
	fmt.Fprintf(out, "### %s: %s\n\n", escape.Markdown(f.Title), escape.Markdown(f.Summary))
	writeCode(out, f.Why)
	if f.Command != "" {
		fmt.Fprint(out, "To repeat it:\n\n")
		writeCode(out, strings.Split(f.Command, "\n"))
	}
	if len(f.Output) > 0 {
		fmt.Fprint(out, "<details><summary>Its output</summary>\n\n")
		writeCode(out, f.Output)
		fmt.Fprint(out, "</details>\n\n")
	}
	return out.String()
}

// writeCode indents the lines, since a solver could print the end of a fence.
func writeCode(out io.Writer, lines []string) {
	for _, line := range lines {
		fmt.Fprintf(out, "    %s\n", escape.Terminal(line))
	}
	fmt.Fprintln(out)
}
