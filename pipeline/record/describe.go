package record

import (
	"fmt"
	"strconv"
	"strings"
)

// String is the answer, or why there is none.
func (p *Part) String() string {
	switch {
	case p == nil:
		return ""
	case p.Answer == nil:
		return p.Outcome
	}
	return strconv.FormatInt(*p.Answer, 10)
}

// Headline sums up, in a few words, what a result has besides its two parts.
func (r *Result) Headline() string {
	var phrases []string
	for _, f := range fields {
		if f.headline == nil {
			continue
		}
		if phrase := f.headline(r); phrase != "" {
			phrases = append(phrases, phrase)
		}
	}
	return strings.Join(phrases, ", ")
}

// Notes lists, as sentences, all that is amiss with a result.
func (r *Result) Notes() (notes []string) {
	if cause := r.Error + r.Reason; cause != "" {
		notes = append(notes, cause)
	}
	if r.Reached > 0 {
		notes = append(notes, fmt.Sprintf("It reached generation %d.", r.Reached))
	}
	for i, p := range r.Parts() {
		if p.Wrong() {
			notes = append(notes, fmt.Sprintf("Part %d is wrong: expected %d.", i+1, *p.Expected))
		}
	}
	return append(notes, r.Warnings...)
}

// String lists the counts that are not zero.
func (s Summary) String() string {
	if s.Verdicts != nil {
		s.Wrong = 0 // they are among the failures
	}
	counts := []string{fmt.Sprintf("%d ok", s.OK-s.Unconfirmed)}
	for _, c := range []struct {
		n    int64
		what string
	}{
		{s.Unconfirmed, "unconfirmed"}, {s.Resumed, "resumed"}, {s.Errors, "failed"}, {s.Timeouts, "timed out"}, {s.Wrong, "wrong"},
		{s.StillFailing, "still failing"}, {s.InBaseline, "failed as in the baseline"}, {s.Warned, "with warnings"}, {s.Skipped, "skipped"},
	} {
		if c.n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", c.n, c.what))
		}
	}
	if s.OtherDays > 0 {
		counts[len(counts)-1] += fmt.Sprintf(" (%d named like inputs of other days)", s.OtherDays)
	}
	if !s.Complete {
		counts = append(counts, "stopped early")
	}
	return strings.Join(counts, ", ")
}

// SweepMark parts a scenario's path from a sweep's parameters in a job's name.
const SweepMark = "#"

// Swept is the end of the job's name that tells it from the others of its
// sweep, with the [SweepMark]. It is empty if the job is a whole file.
func (r *Result) Swept() string {
	file := r.Path[strings.LastIndexAny(r.Path, `/\`)+1:] + SweepMark
	if at := strings.LastIndex(r.Job, file); at >= 0 && r.Params != nil {
		return r.Job[at+len(file)-len(SweepMark):]
	}
	return ""
}
