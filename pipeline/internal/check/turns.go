package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// turns are an attempt's runs. Solvers take them in turn, so that a slow minute of the machine's falls on all alike.
type turns struct {
	mu     sync.Mutex
	left   int
	runs   []*record.Check // as they have ended
	failed *record.Check   // the first with a verdict, after which no other is begun
}

// turnsAt is 1 for an example, which counts in no timing.
func (p *plan) turnsAt(c *testCase) int {
	if c.isExample {
		return 1
	}
	return p.opts.Warmup + p.opts.Repeat
}

// takeTurn gives the attempt its check if it was the last.
func (p *plan) takeTurn(ctx context.Context, slot *confine.Slot, a *attempt) (wasLast bool, err error) {
	a.mu.Lock()
	run, isFirst := a.failed, a.runs == nil
	a.mu.Unlock()
	if _, hasFailed := p.failedSolvers.Load(a.solver); hasFailed && isFirst {
		run = a.ended(judge.NotRun, "")
	}
	if run == nil {
		if run, err = p.try(ctx, slot, a, a.solver.Timeout); err != nil {
			return false, err
		}
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	if a.runs = append(a.runs, run); run.Verdict != "" {
		a.failed = cmp.Or(a.failed, run)
	}
	if a.left--; a.left > 0 {
		return false, nil
	}
	var reads []record.Hash
	for _, run := range a.runs {
		reads = append(reads, run.Depends)
	}
	if a.check = a.failed; a.failed == nil {
		a.check = medianOf(a.runs[max(0, len(a.runs)-p.opts.Repeat):])
	}
	a.check.Depends, a.runs = p.catalog.Join(reads), nil
	return true, nil
}

// noteFailure keeps a solver from more inputs, under --fail-fast. It takes a run that may not have been judged.
func (p *plan) noteFailure(a *attempt, run *record.Check) {
	isWrong := false
	for i, known := range a.testCase.known {
		isWrong = isWrong || run.Parts[i] != nil && known.Expected != "" && !judge.Same(run.Parts[i].Got, known.Expected)
	}
	if p.opts.FailFast && run.Verdict != judge.NotRun && (isWrong || run.Verdict.Fails()) {
		p.failedSolvers.Store(a.solver, true)
	}
}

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
	if byTime := func(a, b *record.Check) int { return cmp.Compare(a.Elapsed, b.Elapsed) }; len(runs) > 1 {
		first.ElapsedMin, first.ElapsedMax = slices.MinFunc(runs, byTime).Elapsed, slices.MaxFunc(runs, byTime).Elapsed
	}
	first.Elapsed = median(runs, func(c *record.Check) time.Duration { return c.Elapsed })
	first.CPU = median(runs, func(c *record.Check) time.Duration { return c.CPU })
	first.PeakBytes = median(runs, func(c *record.Check) int64 { return c.PeakBytes })
	first.Reported = medianReported(runs, func(c *record.Check) *time.Duration { return c.Reported })
	for i, p := range first.Parts {
		if p != nil {
			p.Reported = medianReported(runs, func(c *record.Check) *time.Duration { return c.Parts[i].Reported })
		}
	}
	return first
}

func medianReported(runs []*record.Check, of func(*record.Check) *time.Duration) *time.Duration {
	reporting := slices.DeleteFunc(slices.Clone(runs), func(c *record.Check) bool { return of(c) == nil })
	if len(reporting) == 0 {
		return nil
	}
	return new(median(reporting, func(c *record.Check) time.Duration { return *of(c) }))
}

func median[T ~int64](runs []*record.Check, of func(*record.Check) T) T {
	values := make([]T, len(runs))
	for i, run := range runs {
		values[i] = of(run)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
