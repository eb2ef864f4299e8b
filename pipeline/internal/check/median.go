package check

import (
	"fmt"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// medianOf takes each measure by itself. Answers that change from run to run are no answers.
func medianOf(runs []*record.Check) *record.Check {
	first := runs[0]
	for _, run := range runs[1:] {
		for i, p := range run.Parts {
			if p != nil && p.Got != first.Parts[i].Got && !first.Parts[i].Unclear {
				first.Advice = fmt.Sprintf("part %d was %q in one run and %q in another", i+1, first.Parts[i].Got, p.Got)
				first.Parts[i] = &record.CheckedPart{Unclear: true}
			}
		}
	}
	first.Elapsed = median(runs, func(c *record.Check) time.Duration { return c.Elapsed })
	first.CPU = median(runs, func(c *record.Check) time.Duration { return c.CPU })
	first.PeakBytes = median(runs, func(c *record.Check) int64 { return c.PeakBytes })
	if reporting := slices.DeleteFunc(slices.Clone(runs), func(c *record.Check) bool { return c.Reported == nil }); len(reporting) > 0 {
		first.Reported = new(median(reporting, func(c *record.Check) time.Duration { return *c.Reported }))
	}
	return first
}

func median[T ~int64](runs []*record.Check, of func(*record.Check) T) T {
	values := make([]T, len(runs))
	for i, run := range runs {
		values[i] = of(run)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
