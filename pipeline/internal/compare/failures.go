package compare

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

func isOldFailure(c *record.Check) bool { return c.Failed() && c.InBaseline }

func isNewFailure(c *record.Check) bool { return c.Failed() && !c.InBaseline }

func isUnavailable(c *record.Check) bool { return c.Verdict == record.Unavailable }

func (r *Report) runsWhere(keep func(*record.Check) bool) []*record.Check {
	return slices.DeleteFunc(slices.Clone(r.source.Checks), func(c *record.Check) bool { return !keep(c) })
}

// findings has an entry for each solver with new failures, and counts what else has not passed.
func (r *Report) findings() *output.Findings {
	failures := r.runsWhere(isNewFailure)
	bySolver := groupBy(failures, entryOf)
	f := &output.Findings{Headline: "No new failures", Tables: r.excusedTables()}
	if len(failures) > 0 {
		f.Headline = english.Plural(len(failures), "new failure", "") + " in " + english.Plural(len(bySolver), "solver", "")
	}
	if r.source.Incomplete {
		f.Headline += ", but runs are missing"
		f.Notes = append(f.Notes, strings.Join(r.Warnings, " "))
	}
	f.Notes = append(f.Notes, r.runCounts())
	all := map[entry]int{}
	for _, c := range r.source.Checks {
		all[entryOf(c)]++
	}
	for _, runs := range bySolver {
		first := runs[0]
		f.Failures = append(f.Failures, output.Failure{
			Title:   entryName(first),
			Summary: fmt.Sprintf("%s on %d of %s", verdictsOf(runs), len(runs), english.Plural(all[entryOf(first)], "input", "")),
			Why:     whyLines(first),
			Command: first.Command,
			Output:  outputLines(first),
		})
	}
	return f
}

func (r *Report) runCounts() string {
	counts := []string{english.Plural(len(r.source.Checks), "run", "")}
	if old := len(r.runsWhere(isOldFailure)); old > 0 {
		counts = append(counts, english.Plural(old, "old failure", ""))
	}
	for _, verdict := range []record.Verdict{record.Unavailable, record.Unconfirmed} {
		if n := len(r.runsWhere(func(c *record.Check) bool { return c.Verdict == verdict })); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", verdict))
		}
	}
	return strings.Join(counts, ", ") + "."
}

// verdictsOf is as in "wrong or crash".
func verdictsOf(runs []*record.Check) string {
	var verdicts []string
	for _, same := range groupBy(runs, func(c *record.Check) record.Verdict { return c.Verdict }) {
		verdicts = append(verdicts, string(same[0].Verdict))
	}
	return strings.Join(verdicts, " or ")
}

// excusedTables have a row for each solver that has not passed, and yet is no news.
func (r *Report) excusedTables() (tables []output.Table) {
	add := func(title string, runs []*record.Check) {
		if len(runs) == 0 {
			return
		}
		columns := output.ColumnsOf("puzzle", "part", "solver", "inputs", "verdict", "first reason")
		tables = append(tables, output.TableOf("", title, columns, groupBy(runs, entryOf), func(own []*record.Check) output.Row {
			first := own[0]
			return output.RowOf(contestOf(first).puzzle, unlessZero(first.Part), first.Solver, strconv.Itoa(len(own)), verdictsOf(own), first.Reason)
		}))
	}
	add("Old failures", r.runsWhere(isOldFailure))
	add("Solvers that could not be run", r.runsWhere(isUnavailable))
	return tables
}

// whyLines name the input, and say what was expected of it.
func whyLines(c *record.Check) []string {
	lines := slices.Concat([]string{c.Path}, linesOf(c.Reason))
	if filepath.IsAbs(c.Path) { // a report's readers have no use for the sender's directories
		lines[0] = c.Job
	}
	for i, p := range c.Parts {
		switch {
		case p == nil || p.JudgedBy == "" || p.Verdict == record.Pass:
		case strings.Contains(p.Expected+p.Got, "\n"): // a picture
			lines = slices.Concat(lines, labelled(fmt.Sprintf("Expected for part %d:", i+1), p.Expected), labelled("Got:", p.Got))
		case !c.HasAnswered() || p.Unclear: // or else the reason has both
			lines = append(lines, fmt.Sprintf("Part %d: expected %s (%s), got %s", i+1, p.Expected, p.JudgedBy, cmp.Or(p.Got, "nothing")))
		}
	}
	return lines
}

func outputLines(c *record.Check) []string {
	return slices.Concat(labelled("Printed:", c.Stdout), labelled("On standard error:", c.Stderr))
}

// labelled is a label and the lines of a text, or nothing if the text is empty.
func labelled(label, text string) []string {
	if text == "" {
		return nil
	}
	return append([]string{label}, linesOf(text)...)
}

func linesOf(text string) (lines []string) {
	for line := range strings.Lines(strings.TrimRight(text, "\r\n")) {
		lines = append(lines, strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
	}
	return lines
}

// explain says what was expected, what was printed, and how to see it again.
func explain(c *record.Check) string {
	lines := slices.Concat(whyLines(c), outputLines(c), labelled("To repeat it:", c.Command))
	return strings.Join(output.Escaped(lines, escape.Terminal), "\n")
}
