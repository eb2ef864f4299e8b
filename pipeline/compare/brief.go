package compare

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"

	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/fit"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// writeBrief has a line for each sort of change and for what fails, and nothing if all is well.
func (r *Report) writeBrief(out *bufio.Writer) {
	changed := map[string]bool{}
	for _, changes := range groupBy(r.Changes, func(c Change) (string, bool) { return c.Change, true }) {
		var jobs []string
		for _, c := range changes {
			changed[c.Job] = true
			jobs = append(jobs, c.Job)
		}
		r.writeCount(out, changes[0].Change, jobs)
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
		if o.fails() {
			note(o.Job)
		}
	}
	for _, c := range r.checks {
		if c.Failed() {
			note(solverName(c) + " on " + c.Job)
		}
	}
	r.writeCount(out, "failing", failing)
	r.writeCount(out, "still failing", still)
}

func (r *Report) writeCount(out *bufio.Writer, what string, jobs []string) {
	if len(jobs) == 0 {
		return
	}
	opening := fmt.Sprintf("%d %s: ", len(jobs), what)
	shown := escaped(slices.Clone(jobs[:min(len(jobs), mostListed)]), escape.Terminal)
	fmt.Fprintln(out, opening+fit.List(shown, len(jobs), cmp.Or(r.opts.Width, 120)-len(opening)))
}

func (o Oddity) fails() bool {
	return o.Why == "failed" || o.Why == "wrong" || o.Why == string(record.Timeout)
}
