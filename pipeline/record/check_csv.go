package record

import (
	"io"
	"slices"
	"strings"
)

// NewCheckCSV returns a writer of one row for each check, and for each input that has none because it failed.
func NewCheckCSV(w io.Writer, style Style) Writer {
	return &checkCSVWriter{csvRows: newCSVRows(w), timed: !style.NoTime}
}

type checkCSVWriter struct {
	csvRows
	timed bool
}

func (w *checkCSVWriter) row(cells, times []string) {
	if w.timed {
		cells = append(cells, times...)
	}
	w.writeRow(cells)
}

func (w *checkCSVWriter) Start(Start) {
	names := csvOpening + "solver,puzzle,part,verdict,part1_expected,part1_got,part1_judged_by,part2_expected,part2_got,part2_judged_by,exit_code,notes"
	w.row(strings.Split(names, ","), []string{elapsedName, "cpu_us", "peak_bytes", "reported_us"})
}

func (w *checkCSVWriter) Check(c *Check) {
	notes := append([]string{c.Reason}, c.Warnings...)
	w.write(c, OK, strings.TrimSpace(strings.Join(notes, " ")))
}

func (w *checkCSVWriter) Result(r *Result) {
	w.write(&Check{Source: r.Source}, r.Status, strings.Join(r.Notes(), " "))
}

func (w *checkCSVWriter) write(c *Check, status Status, notes string) {
	cells := []string{c.Path, c.Job, c.Owner, c.Kind, string(status), c.Solver, c.Puzzle, nonZero(c.Part), string(c.Verdict)}
	for _, p := range c.Parts {
		if p == nil {
			p = new(CheckedPart)
		}
		cells = append(cells, p.Expected, p.Got, string(p.JudgedBy))
	}
	times := []string{nonZero(c.Elapsed.Microseconds()), nonZero(c.CPU.Microseconds()), nonZero(c.PeakBytes), optional(microseconds(c.Reported))}
	w.row(slices.Concat(cells, []string{optional(c.ExitCode), notes}), times)
}
