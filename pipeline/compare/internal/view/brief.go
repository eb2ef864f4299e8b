package view

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/compare/internal/section"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/fit"
)

// writeBrief has a line for each sort of change and for what fails, and nothing if all is well.
func writeBrief(r *section.Report, out *bufio.Writer, _ string) error {
	changed := map[string]bool{}
	for _, changes := range section.GroupBy(r.Changes, func(c section.Change) string { return c.Change }) {
		var jobs []string
		for _, c := range changes {
			changed[c.Job] = true
			jobs = append(jobs, c.Job)
		}
		writeCount(r, out, changes[0].Change, jobs)
	}
	var failing, still []string
	note := func(job string) {
		if r.Changes == nil || changed[job] {
			failing = append(failing, job)
		} else {
			still = append(still, job)
		}
	}
	for _, o := range r.Odd {
		if section.IsFailure(o) {
			note(o.Job)
		}
	}
	for _, c := range r.Source().Checks {
		if c.Failed() {
			note(section.CheckName(c))
		}
	}
	writeCount(r, out, "failing", failing)
	writeCount(r, out, "still failing", still)
	return nil
}

func writeCount(r *section.Report, out *bufio.Writer, what string, jobs []string) {
	if len(jobs) == 0 {
		return
	}
	opening := fmt.Sprintf("%d %s: ", len(jobs), what)
	shown := escaped(slices.Clone(jobs[:min(len(jobs), mostListed)]), escape.Terminal)
	fmt.Fprintln(out, opening+fit.List(shown, len(jobs), cmp.Or(r.Options().Width, 120)-len(opening)))
}
