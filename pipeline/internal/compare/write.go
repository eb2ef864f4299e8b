package compare

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/output"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Write writes the report, or only one of its [Sections]. JSON, JUnit and the brief are always whole,
// and CSV is always one section: by default the changes if there is a baseline,
// or else the solvers, or else the results. Only JSON includes all warnings.
func (r *Report) Write(w io.Writer, format, section string) error {
	switch only := r.opts.Section; {
	case section != "" && !slices.Contains(Sections(), section):
		return fmt.Errorf("there is no section %q", section)
	case section == "changes" && r.Changes == nil:
		return errors.New("--section changes needs --baseline")
	case only != "" && (section != only || !output.HasSections(format)):
		return fmt.Errorf("the report was opened for the section %s alone", only)
	}
	d := &output.Document{
		IsOverview: section == "", Title: r.Title, Width: r.opts.Width, Tables: r.tablesToRead(section), Sheet: r.sheet(section), Brief: r.Brief(),
		Fields: r, Results: r.allResults(record.Decoder{}), TestCases: r.testCases,
	}
	if section == "" && len(r.source.Checks) > 0 {
		d.Findings = r.findings()
	}
	err := output.Write(w, format, d)
	return cmp.Or(r.store.Err(), err)
}

// tablesToRead is the named table, or else all that are worth showing.
func (r *Report) tablesToRead(section string) (chosen []output.Table) {
	for _, t := range r.tables() {
		if t.Section == "matrix" && section == "" {
			t = r.flawsTable()
		}
		if t.Section == section || section == "" && r.isWorthShowing(t) {
			chosen = append(chosen, t)
		}
	}
	return chosen
}

// isWorthShowing is for a table that was not asked for.
func (r *Report) isWorthShowing(t output.Table) bool {
	switch t.Section {
	case "changes":
		return r.Changes != nil
	case "standings":
		return slices.ContainsFunc(r.Standings, func(p Placing) bool { return p.Days > 1 })
	case "history", "inputs":
		return false
	}
	return t.Length > 0 && (t.Section != "matrix" || len(t.Columns) <= widestMatrix)
}

func (r *Report) sheet(section string) output.Table {
	switch {
	case section != "":
	case r.Changes != nil:
		section = "changes"
	case len(r.source.Checks) > 0:
		section = "solvers"
	default:
		section = "results"
	}
	all := r.tables
	if r.opts.Tidy {
		all = r.tidyTables
	}
	return all()[slices.Index(Sections(), section)]
}

// The lists of a brief, besides those of changes.
const (
	Failing      = "failing"
	StillFailing = "still failing"
)

// Brief has a list for each sort of change and for what fails, and none if all is well.
func (r *Report) Brief() (lists []output.JobList) {
	changed := map[string]bool{}
	for _, changes := range groupBy(r.Changes, func(c Change) string { return c.Change }) {
		list := output.JobList{What: changes[0].Change}
		for _, c := range changes {
			changed[c.Job] = true
			list.Jobs = append(list.Jobs, c.Job)
		}
		lists = append(lists, list)
	}
	failing, still := output.JobList{What: Failing}, output.JobList{What: StillFailing}
	note := func(job string) {
		if r.Changes == nil || changed[job] {
			failing.Jobs = append(failing.Jobs, job)
		} else {
			still.Jobs = append(still.Jobs, job)
		}
	}
	for _, o := range r.Odd {
		if isFailure(o) {
			note(o.Job)
		}
	}
	for _, c := range r.source.Checks {
		switch {
		case isOldFailure(c) && !changed[checkName(c)]:
			still.Jobs = append(still.Jobs, checkName(c))
		case c.Failed():
			failing.Jobs = append(failing.Jobs, checkName(c))
		}
	}
	return slices.DeleteFunc(append(lists, failing, still), func(list output.JobList) bool { return list.Jobs == nil })
}

// Unavailable names the runs that have that verdict, and yet do not fail.
func (r *Report) Unavailable() (names []string) {
	for _, c := range r.runsWhere(func(c *record.Check) bool { return isUnavailable(c) && !c.Failed() }) {
		names = append(names, checkName(c))
	}
	return names
}

// NewCauses has a line for each solver with new failures, about the first.
func (r *Report) NewCauses() (lines []string) {
	for _, runs := range groupBy(r.runsWhere(isNewFailure), entryOf) {
		lines = append(lines, fmt.Sprintf("%s: %s: %.200s", checkName(runs[0]), runs[0].Verdict, runs[0].Reason))
	}
	return lines
}

// WriteHTML writes the report as one page that needs no other file and no network.
func (r *Report) WriteHTML(w io.Writer) error {
	if r.opts.Section != "" {
		return fmt.Errorf("the report was opened for the section %s alone", r.opts.Section)
	}
	page := r.newPage()
	if err := r.store.Err(); err != nil {
		return err
	}
	return output.WriteHTML(w, r.Title, page)
}

// SaveHTML writes the page to a file. It overwrites nothing but an earlier page.
func (r *Report) SaveHTML(path string) error { return output.SaveHTML(path, r.WriteHTML) }
