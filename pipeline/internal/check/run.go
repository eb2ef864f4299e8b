package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlebatch/batch/pipeline/internal/answers"
	"github.com/puzzlebatch/batch/pipeline/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// keptOutput is how many bytes of each stream a record holds.
const keptOutput = 2 << 10

// try builds the solver if need be, runs it once, and reads its answers.
func (p *plan) try(ctx context.Context, slot *confine.Slot, a *attempt, timeout time.Duration) (*record.Check, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if program := a.solver.Missing(); program != "" {
		return a.ended(record.Unavailable, fmt.Sprintf("it needs %s, which is not installed", judge.Quote(program))), nil
	}
	failure, err := a.solver.Build(ctx, slot)
	if err != nil {
		return nil, err
	}
	if failure != nil {
		return p.unbuilt(a, failure), nil
	}

	run, err := a.solver.Run(ctx, slot, a.input(), timeout)
	if err != nil {
		return nil, err
	}
	check := p.describe(a, &run, timeout)
	check.Depends = p.catalog.Join([]record.Hash{run.Reads})
	return check, nil
}

func (p *plan) unbuilt(a *attempt, build *confine.Outcome) *record.Check {
	check := a.ended(record.Unbuilt, "")
	p.explainFailure(a, check, build)
	check.ExitCode, check.Depends = build.ExitCode, build.Reads
	// A compiler's first complaint is the one that counts.
	said := build.Stdout + build.Stderr
	check.Stderr = strings.ToValidUTF8(said[:min(len(said), keptOutput)], "")
	return check
}

// describe says how a run went. It gives a verdict only to one that did not end well.
func (p *plan) describe(a *attempt, run *confine.Outcome, timeout time.Duration) *record.Check {
	check := a.header
	check.Elapsed, check.CPU, check.PeakBytes = run.Elapsed, run.CPU, run.PeakBytes
	check.ExitCode = run.ExitCode
	check.Stdout, check.Stderr = tail(run.Stdout), tail(run.Stderr)
	if timeout != DefaultTimeout {
		check.Timeout = timeout
	}
	a.readAnswers(&check, &run.Execution)
	switch {
	case errors.Is(run.Err, shell.ErrTimeout):
		check.Verdict, check.Timeout = record.TimedOut, timeout
		check.Reason = fmt.Sprintf("still running after %s", timeout)
	case errors.Is(run.Err, shell.ErrOutOfMemory):
		check.Verdict, check.Reason = record.OutOfMemory, "it took more than "+humanize.IBytes(uint64(a.solver.Memory))
	case run.Err != nil:
		check.Verdict = record.Crash
		p.explainFailure(a, &check, run)
	default:
		check.Advice = joinReasons(check.Advice, adviceOnOutput(a.solver, &check, run))
	}
	return &check
}

// explainFailure says how a process has failed, in its own words too, and what the user can do about it.
func (p *plan) explainFailure(a *attempt, check *record.Check, run *confine.Outcome) {
	check.Reason = run.Err.Error()
	if !errors.Is(run.Err, shell.ErrFlood) {
		check.Complaint = answers.Complaint(run.Stderr + "\n" + tail(run.Stdout))
	}
	if check.Complaint != "" {
		check.Reason += ": " + check.Complaint
	}
	advice := denialAdvice(a.solver, run)
	if overflowsStack(run) {
		advice = "if it recurses deeply, its stack is too small; put ulimit -s unlimited; before its command"
	}
	if mayMissInput := check.Verdict == record.Crash && shell.WasFound(run.ExitCode); advice == "" {
		advice = joinReasons(p.missingFileAdvice(a.solver, tail(run.Stderr)+tail(run.Stdout), mayMissInput)...)
	}
	check.Reason = joinReasons(check.Reason, advice)
}

func (a *attempt) readAnswers(check *record.Check, run *shell.Execution) {
	s := a.solver
	output := run.Stdout
	var times answers.Times
	if s.Clock != nil {
		times = cmp.Or(answers.ReportedTimes(s.Clock, run.Stdout), answers.ReportedTimes(s.Clock, run.Stderr))
		check.Reported = times.Total
		if s.Answer == nil {
			output = s.Clock.ReplaceAllString(output, " ")
		}
	}
	reader := answers.Reader{Part: a.header.Part, Alone: s.Part != "", Numbers: a.testCase.isOurKind(), Pattern: s.Answer}
	for i, reading := range reader.Read(output) {
		if !a.header.Wants(i) {
			continue
		}
		check.Parts[i] = &record.CheckedPart{Got: reading.Answer(), Unclear: len(reading) > 1, Reported: times.Parts[i]}
		if len(reading) > 1 {
			check.Advice = joinReasons(check.Advice, fmt.Sprintf("part %d may be %s", i+1, reading))
		}
	}
}

// tail does not keep all of a long output alive.
func tail(output string) string {
	return strings.Clone(strings.ToValidUTF8(output[max(0, len(output)-keptOutput):], ""))
}
