// Package check judges other people's solvers on everyone's inputs: by our
// answers, by the expected ones, or by the majority. docs/checking.md is the manual.
//
// It adds stages to the pipeline's stream of solved inputs:
//
//	solved inputs ─▶ case ▶ an attempt for each solver ─▶ [ build ▶ run ▶ read answers ] × workers ─▶ judge ▶ write
//
// To follow one run, read check.go, options.go, plan.go, files.go, stages.go, cases.go, attempt.go,
// run.go and writer.go, in that order. The line is then written by record/check_json.go.
package check

import (
	"cmp"
	"context"
	"os"
	"time"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Write checks the solvers on every input, and writes a check record for each
// pair. In the summary, those that a solver failed count as errors.
func Write(ctx context.Context, cfg pipeline.Config, opts Options, out record.Writer) (record.Summary, error) {
	p, err := newPlan(ctx, cfg, opts)
	if err != nil {
		return record.Summary{}, err
	}
	if err := p.readLogs(ctx, nil); err != nil {
		return record.Summary{}, err
	}
	if err := p.openSite(ctx, false); err != nil {
		return record.Summary{}, err
	}
	defer p.site.Close()
	return p.write(ctx, out, nil)
}

// write carries out the plan, once. written, if not nil, gets every check that is written.
func (p *plan) write(ctx context.Context, out record.Writer, written map[runKey]*loggedRun) (summary record.Summary, err error) {
	waiting, err := p.openWaiting(ctx)
	if err != nil {
		return record.Summary{}, err
	}
	if waiting != nil {
		defer func() {
			if waiting.Close() == nil && summary.Complete {
				_ = os.Remove(p.opts.Log + waitingSuffix) // it only takes room
			}
		}()
	}
	stream, err := pipeline.Open(p.cfg, p.request())
	if err != nil {
		return record.Summary{}, err
	}
	start := stream.Start()
	start.Solvers, start.Confinement = len(p.solvers), p.site.Confinement()
	if p.opts.Started != nil {
		p.opts.Started(start.Confinement)
	}
	out.Start(start)

	w := &writer{plan: p, out: out, tally: newTally(), progress: &progress{started: p.started}, written: written, puzzles: map[string]*puzzle{}}
	if log, keeps := out.(record.Journal); keeps && p.opts.Log != "" {
		w.log = journal{log, p.catalog, p.listed}
	}
	if waiting == nil {
		p.waiting = w.log
	}
	inputSummary, stopped := runStages(ctx, p, stream, w)
	w.finish(stopped == nil)
	if err := out.Flush(); err != nil {
		return w.tally.summary, err
	}
	if stopped == nil && start.Confinement != record.FullyConfined {
		stopped = p.checkEvidence(ctx, w.tally.inputs, p.accepted)
	}
	if stopped == nil {
		p.withdrawFailures(start, out)
		w.carryOver()
		stopped = shrinkAll(ctx, p, w)
	}
	summary = w.tally.finish(p, inputSummary, stopped == nil)
	summary.Elapsed = time.Since(p.started)
	out.Summary(summary)
	return summary, cmp.Or(context.Cause(ctx), out.Flush(), stopped)
}
