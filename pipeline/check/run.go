package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlebatch/batch/pipeline/check/internal/answers"
	"github.com/puzzlebatch/batch/pipeline/check/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/check/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/check/internal/solver"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// keptOutput is how many bytes of each stream a record holds.
const keptOutput = 2 << 10

const unclearHint = "; use --answer REGEX to pick out the answers"

// try builds the solver if need be, runs it, and reads its answers.
func (p *plan) try(ctx context.Context, slot *confine.Slot, a *attempt, timeout time.Duration) (*record.Check, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if program := a.solver.Missing(); program != "" {
		check := a.header
		check.Verdict, check.Reason = record.Unavailable, fmt.Sprintf("it needs %s, which is not installed", judge.Quote(program))
		return &check, nil
	}
	failure, err := a.solver.Build(ctx, slot)
	if err != nil {
		return nil, err
	}
	if failure != nil {
		return p.unbuilt(a, failure), nil
	}

	in := solver.Input{Captures: a.testCase.place, Text: a.testCase.puzzle.Clean, Raw: p.opts.Raw}
	if p.opts.Raw {
		in.Text = a.testCase.puzzle.Raw
	}
	var checks []*record.Check
	var reads []record.Hash
	warmup, repeat := p.opts.Warmup, p.opts.Repeat
	if a.testCase.isExample { // it counts in no timing
		warmup, repeat = 0, 1
	}
	for range warmup + repeat {
		run, err := a.solver.Run(ctx, slot, in, timeout)
		if err != nil {
			return nil, err
		}
		check := p.describe(a, &run, timeout)
		reads = append(reads, run.Reads)
		if check.Verdict != "" {
			check.Depends = p.catalog.Join(reads)
			return check, nil
		}
		checks = append(checks, check)
	}
	check := medianOf(checks[warmup:])
	check.Depends = p.catalog.Join(reads)
	return check, nil
}

func (p *plan) unbuilt(a *attempt, build *confine.Outcome) *record.Check {
	check := a.header
	check.Verdict, check.Reason = record.Unbuilt, p.explainFailure(a, build, false)
	check.ExitCode, check.Depends = build.ExitCode, build.Reads
	// A compiler's first complaint is the one that counts.
	said := build.Stdout + build.Stderr
	check.Stderr = strings.ToValidUTF8(said[:min(len(said), keptOutput)], "")
	return &check
}

// describe says how a run went. It gives a verdict only to one that did not end well.
func (p *plan) describe(a *attempt, run *confine.Outcome, timeout time.Duration) *record.Check {
	check := a.header
	check.Elapsed, check.CPU, check.PeakBytes = run.Elapsed, run.CPU, run.PeakBytes
	check.ExitCode = run.ExitCode
	check.Stdout, check.Stderr = tail(run.Stdout), tail(run.Stderr)
	a.readAnswers(&check, &run.Execution)
	switch {
	case errors.Is(run.Err, shell.ErrTimeout):
		check.Verdict, check.Timeout = record.TimedOut, timeout
		check.Reason = fmt.Sprintf("still running after %s", timeout)
	case errors.Is(run.Err, shell.ErrOutOfMemory):
		check.Verdict, check.Reason = record.OutOfMemory, "it took more than "+humanize.IBytes(uint64(a.solver.Memory))
	case run.Err != nil:
		check.Verdict, check.Reason = record.Crash, p.explainFailure(a, run, shell.WasFound(run.ExitCode))
	case !slices.ContainsFunc(check.Parts[:], func(p *record.CheckedPart) bool { return p != nil && p.GotText != "" }):
		check.Reason = joinReasons(check.Reason, denialAdvice(a.solver, run))
	}
	return &check
}

// explainFailure adds what the user can do about it.
func (p *plan) explainFailure(a *attempt, run *confine.Outcome, mayMissInput bool) string {
	advice := denialAdvice(a.solver, run)
	if advice == "" {
		advice = joinReasons(p.missingFileAdvice(a.solver, tail(run.Stderr)+tail(run.Stdout), mayMissInput)...)
	}
	return joinReasons(explain(&run.Execution), advice)
}

func (a *attempt) readAnswers(check *record.Check, run *shell.Execution) {
	s := a.solver
	output := run.Stdout
	if s.Clock != nil {
		check.Reported = cmp.Or(answers.ReportedTime(s.Clock, run.Stdout), answers.ReportedTime(s.Clock, run.Stderr))
		if s.Answer == nil {
			output = s.Clock.ReplaceAllString(output, " ")
		}
	}
	reader := answers.Reader{Part: a.part, Alone: s.Part != "", Numbers: a.testCase.isOurKind(), Pattern: s.Answer}
	var doubts []string
	for i, reading := range reader.Read(output) {
		if !a.wants(i) {
			continue
		}
		check.Parts[i] = record.NewCheckedPart("", reading.Answer(), "")
		if len(reading) > 1 {
			check.Parts[i].Unclear = true
			doubts = append(doubts, fmt.Sprintf("part %d may be %s", i+1, reading))
		}
	}
	if doubts != nil {
		check.Reason = strings.Join(doubts, "; ") + unclearHint
	}
}

// explain is how a process failed, with its own words for why.
func explain(run *shell.Execution) string {
	why := answers.Complaint(run.Stderr + "\n" + tail(run.Stdout))
	if why == "" || errors.Is(run.Err, shell.ErrFlood) {
		return run.Err.Error()
	}
	return run.Err.Error() + ": " + why
}

// tail does not keep all of a long output alive.
func tail(output string) string {
	return strings.Clone(strings.ToValidUTF8(output[max(0, len(output)-keptOutput):], ""))
}
