package record

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/width"
)

// NewTable returns a writer for people. Rows stream, so the columns have fixed
// widths and the path, which can have any, comes last.
func NewTable(w io.Writer, style Style) Writer {
	return &tableWriter{output: newOutput(w), style: style}
}

type tableWriter struct {
	*output
	style        Style
	started      bool
	namesSolvers bool
	puzzles      []string // nil if the kinds are not known
	heading      string   // of the answers, in the latest header
}

type ansiColor string

const (
	plain  ansiColor = ""
	bold   ansiColor = "\x1b[1m"
	faint  ansiColor = "\x1b[2m"
	red    ansiColor = "\x1b[31m"
	yellow ansiColor = "\x1b[33m"
)

// line writes text that has been escaped, with an indent, and on more lines if it must.
func (w *tableWriter) line(color ansiColor, indent int, text string) {
	for _, line := range width.Wrap(text, cmp.Or(w.style.Width, math.MaxInt)-indent) {
		line = strings.Repeat(" ", indent) + line
		if w.style.Color && color != plain {
			line = string(color) + line + "\x1b[0m"
		}
		fmt.Fprintln(w.output, line)
	}
}

func twoParts(part1, part2 string) string { return fmt.Sprintf("%-11s  %s", part1, part2) }

const (
	kindWidth = 10 // with its gap
	// These set the width of their column.
	partsHeading  = "PART 1       PART 2     "
	resultHeading = "RESULT                                "
)

func (w *tableWriter) Start(s Start) {
	w.started = true
	w.namesSolvers = s.Solvers > 1
	w.puzzles = s.Puzzles
}

// head writes a header wherever puzzles and automata take turns.
func (w *tableWriter) head(heading string) {
	if heading != w.heading {
		w.heading = heading
		w.row(bold, "KIND", heading, "INPUT", nil)
	}
}

func (w *tableWriter) roomForInput() int {
	return cmp.Or(w.style.Width, math.MaxInt32) - kindWidth - len(w.heading) - 2
}

// row shortens the input, but never the answers. If that leaves too little of it, it gets a line of its own.
func (w *tableWriter) row(color ansiColor, kind, answers, input string, notes []string) {
	const leastInput = 16
	start := width.Pad(escape.Terminal(cmp.Or(kind, "-")), kindWidth-2) + "  " + width.Pad(escape.Terminal(answers), len(w.heading)) + "  "
	input = escape.Terminal(input)
	if room := cmp.Or(w.style.Width, math.MaxInt) - width.Of(start); room >= min(leastInput, width.Of(input)) {
		w.line(color, 0, start+width.Path(input, room))
	} else {
		w.line(color, 0, strings.TrimRight(start, " "))
		w.line(color, kindWidth, width.Path(input, w.style.Width-kindWidth))
	}
	for _, note := range notes {
		w.line(color, kindWidth, escape.Terminal(note))
	}
}

func (w *tableWriter) Result(r *Result) {
	answers, notes := r.Headline(), r.Notes()
	heading := cmp.Or(w.heading, partsHeading)
	switch {
	case slices.Contains(w.puzzles, r.Kind):
		heading = partsHeading
	case r.Params != nil, answers != "", r.Kind != "" && w.puzzles != nil:
		heading = resultHeading
	}
	if r.Part1 != nil {
		heading = partsHeading
		if answers != "" {
			notes = slices.Insert(notes, 0, answers)
		}
		answers = twoParts(r.Part1.String(), r.Part2.String())
	}
	if r.IgnoredLines > 0 {
		notes = append(notes, fmt.Sprintf("Lines of other text passed over: %d.", r.IgnoredLines))
	}
	if r.History != nil {
		notes = append(notes, fmt.Sprintf("Its history has %d samples, which JSON and CSV show.", len(r.History)))
	}
	w.head(heading)
	color := plain
	switch {
	case r.Status == Skipped:
		color, answers = faint, string(r.Status)
	case r.Status != OK:
		color, answers = red, string(r.Status)
	case r.Wrong():
		color = red
	case len(r.Warnings) > 0:
		color = yellow
	}
	w.row(color, r.Kind, answers, r.Path+r.Swept(), notes)
}

func (w *tableWriter) Check(c *Check) {
	w.head(partsHeading)
	var verdicts [2]string
	for i := range verdicts {
		verdicts[i] = cmp.Or(string(c.PartVerdict(i)), "-")
	}
	if verdicts == [2]string{"-", "-"} {
		verdicts[max(c.Part, 1)-1] = string(c.Verdict)
	}
	color := plain
	var notes []string
	if c.Shrunk != "" {
		notes = append(notes, "shrunk from "+c.Shrunk)
	}
	switch {
	case c.Verdict == Unconfirmed || (c.Verdict == OwnOnly || c.Verdict == Unavailable) && !c.Lost:
		color = yellow
		notes = append(notes, c.Reason)
	case c.Failed():
		color = red
		notes = append(notes, c.Reason)
		if (c.Verdict == Wrong || c.Verdict == Unclear) && c.Shrunk == "" {
			notes = append(notes, lastLines("stdout", c.Stdout)...)
		}
		if c.Complaint == "" {
			notes = append(notes, lastLines("stderr", c.Stderr)...)
		}
	case c.Warned():
		color = yellow
	}
	notes = append(notes, c.Warnings...)
	input := c.Path
	if w.namesSolvers {
		input = width.Path(escape.Terminal(input), w.roomForInput()*3/5) + "  by " + width.Name(escape.Terminal(c.Solver), w.roomForInput()*2/5-len("  by "))
	}
	kind := cmp.Or(c.Kind, c.Puzzle)
	if c.Example {
		kind = "example"
	}
	w.row(color, kind, twoParts(verdicts[0], verdicts[1]), input, notes)
}

func lastLines(label, output string) (lines []string) {
	for line := range strings.Lines(strings.TrimSpace(output)) {
		lines = append(lines, fmt.Sprintf("%s: %.200s", label, strings.TrimRight(line, "\r\n")))
	}
	return lines[max(0, len(lines)-3):]
}

func (w *tableWriter) Summary(s Summary) {
	if w.started && w.heading == "" {
		w.head(partsHeading) // by which the file is known to be ours
	}
	w.line(plain, 0, "")
	for _, warning := range s.Warnings {
		w.line(yellow, 0, escape.Terminal(warning))
	}
	if w.style.NoTime {
		w.line(bold, 0, s.String())
	} else {
		w.line(bold, 0, fmt.Sprintf("%s in %s", s, s.Elapsed.Round(100*time.Microsecond)))
	}
}

func (*tableWriter) Progress(Progress) {}
