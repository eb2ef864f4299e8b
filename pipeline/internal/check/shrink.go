package check

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/atomicfile"
	"github.com/puzzlebatch/batch/pipeline/internal/escape"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

const (
	// maxTrials bounds the solver's runs for one input.
	maxTrials = 4000
	// trialTimeout spares each trial of a solver that hangs the whole timeout.
	trialTimeout = 2 * time.Second
)

// A failure is an input of one of our kinds that a solver got wrong.
type failure struct {
	attempt *attempt
	check   *record.Check
}

// shrinkAll adds a warning for each failure that it cannot shrink.
func shrinkAll(ctx context.Context, p *plan, w *writer) error {
	if p.opts.Shrink == "" {
		return nil
	}
	byName := func(a, b *failure) int { return cmp.Compare(p.stem(a), p.stem(b)) }
	for _, f := range slices.SortedFunc(maps.Values(w.tally.failures), byName) {
		warn := func(why string) {
			w.tally.summary.Warnings = append(w.tally.summary.Warnings, fmt.Sprintf("%s was not shrunk: %s.", f.check.Path, why))
		}
		if f.attempt.testCase.puzzle.Kind.Smaller == nil {
			warn("the Puzzle of the kind " + f.check.Kind + " has no Smaller function")
			continue
		}
		s := shrinker{plan: p, failure: f, tried: map[record.Hash]bool{}, out: w.out, reported: time.Now()}
		small, stopped := s.shrink(ctx)
		if small != nil {
			if err := s.save(ctx, small); err != nil {
				return fmt.Errorf("saving the shrunk input: %w", err)
			}
			w.write(f.attempt, small.check)
		} else if stopped == nil {
			warn("the solver did not fail in the same way when it was run again on the cleaned input")
		}
		if stopped != nil {
			return stopped
		}
	}
	if len(w.tally.failures) == 0 && w.tally.summary.Errors > 0 {
		w.tally.summary.Warnings = append(w.tally.summary.Warnings, "Nothing was shrunk: shrinking needs a solver that runs, and an input that has a built-in solver.")
	}
	return nil
}

// stem names a failure's files.
func (p *plan) stem(f *failure) string {
	stem := "shrunk-" + f.check.Kind
	if len(p.solvers) == 1 {
		return stem
	}
	hash := record.HashOf(fmt.Append(nil, f.check.Solver, f.check.Part))
	return fmt.Sprintf("%s-%s-%x", stem, escape.FileName(f.check.Solver, 40), hash[:3])
}

// A witness is a text on which the solver fails like on the original.
type witness struct {
	clean  []byte
	result *pipeline.Result
	check  *record.Check
}

type shrinker struct {
	plan    *plan
	failure *failure
	tried   map[record.Hash]bool
	trials  int

	out      record.Writer
	reported time.Time
}

// shrink returns the smallest witness so far even if it is stopped.
func (s *shrinker) shrink(ctx context.Context) (*witness, error) {
	timeout := s.failure.attempt.solver.Timeout
	if s.failure.check.Verdict == record.TimedOut {
		timeout = min(timeout, trialTimeout)
	}
	clean, err := s.failure.attempt.testCase.puzzle.Clean.Load()
	if err != nil {
		return nil, err
	}
	original, err := s.trial(ctx, clean, timeout)
	if original == nil {
		return nil, err
	}
	// After a cut, go on from the same place among the new candidates: those
	// before it have mostly just failed. Only a whole fruitless pass ends it.
	best := original
	for from := 0; ; {
		found, at, err := s.firstWitness(ctx, best.clean, from, timeout)
		if err != nil {
			return best, err
		}
		if found == nil && from == 0 {
			break
		}
		from = at
		if found != nil {
			best = found
		}
	}
	if timeout == s.failure.attempt.solver.Timeout {
		return best, nil
	}
	// The short timeout may have taken a slow start for a hang.
	if confirmed, err := s.trial(ctx, best.clean, s.failure.attempt.solver.Timeout); confirmed != nil || err != nil {
		return confirmed, err
	}
	return original, nil
}

// firstWitness tries the candidates from the given position on, and says where it succeeded; 0 if it did not.
func (s *shrinker) firstWitness(ctx context.Context, clean []byte, from int, timeout time.Duration) (*witness, int, error) {
	at := -1
	for candidate := range s.failure.attempt.testCase.puzzle.Kind.Smaller(clean) {
		s.reportProgress(clean)
		hash := record.HashOf(candidate)
		at++
		if at < from || s.tried[hash] {
			continue
		}
		if s.trials >= maxTrials {
			break
		}
		s.tried[hash] = true
		if w, err := s.trial(ctx, candidate, timeout); w != nil || err != nil {
			return w, at, err
		}
	}
	return nil, 0, nil
}

func (s *shrinker) reportProgress(best []byte) {
	if every := s.plan.cfg.ProgressEvery; every > 0 && time.Since(s.reported) >= every {
		s.reported = time.Now()
		doing := fmt.Sprintf("shrinking: %d bytes left after %d runs, of %s", len(best), s.trials, s.failure.check.Path)
		s.out.Progress(record.Progress{Done: int64(s.trials), Found: maxTrials, Doing: doing})
	}
}

// trial returns a witness if the text is a valid input with the original's answers that fails in the same way.
func (s *shrinker) trial(ctx context.Context, clean []byte, timeout time.Duration) (*witness, error) {
	cfg := s.plan.cfg
	cfg.Workers = 1
	result, err := pipeline.Solve(ctx, cfg, pipeline.Input{Data: clean})
	if err != nil || result.Kind != s.failure.check.Kind {
		return nil, context.Cause(ctx) // a candidate that is no such input is no fault
	}
	original := s.failure.attempt
	small := &testCase{source: result.Source, place: original.testCase.place, warnings: result.Warnings}
	small.source.Owner = original.testCase.source.Owner
	small.puzzle = &solved.Puzzle{Kind: original.testCase.puzzle.Kind, Clean: solved.TextOf(clean), Raw: solved.TextOf(withLineEnd(clean))}
	small.takeOurAnswers(result)
	small.builtin = 0 // it says nothing of real inputs
	for i, why := range small.unsolved {
		if why != "" && original.testCase.unsolved[i] == "" {
			return nil, nil //nolint:nilnil // no witness is no fault
		}
	}
	s.trials++
	a := s.plan.newAttempt(original.solver, small, original.header.Part)
	a.check, err = s.plan.try(ctx, s.plan.site.Slot(0), a, timeout)
	if err != nil {
		return nil, err
	}
	check := a.check
	a.takeKnownAnswers()
	judge.Puzzle([]*record.Check{check})
	if !sameFailure(s.failure.check, check) {
		return nil, nil //nolint:nilnil // as above
	}
	return &witness{clean: clean, result: result, check: check}, nil
}

func sameFailure(a, b *record.Check) bool {
	switch {
	case a.Verdict != b.Verdict:
		return false
	case a.Verdict == record.Wrong:
		return slices.EqualFunc(a.Parts[:], b.Parts[:], func(p, q *record.CheckedPart) bool {
			return p == nil || q != nil && p.Verdict == q.Verdict && (p.Got == "") == (q.Got == "")
		})
	}
	return a.Verdict != record.Crash || *cmp.Or(a.ExitCode, new(-1)) == *cmp.Or(b.ExitCode, new(-1))
}

// save puts the right answers where a later run finds them.
func (s *shrinker) save(ctx context.Context, w *witness) error {
	ctx = context.WithoutCancel(ctx) // what was found before a signal is still saved
	file, err := atomicfile.Add(ctx, s.plan.cfg.Guard, filepath.Join(s.plan.opts.Shrink, s.plan.stem(s.failure)), ".txt", func(out io.Writer) error {
		_, err := out.Write(withLineEnd(w.clean))
		return err
	})
	if err != nil {
		return err
	}
	w.check.Path = file.Path
	w.check.Job = filepath.Base(file.Path)
	w.check.Shrunk = s.failure.check.Path
	var answers []byte
	for _, p := range w.result.Parts() {
		if p.Answer == nil {
			answers = append(answers, "none\n"...)
		} else {
			answers = fmt.Appendln(answers, *p.Answer)
		}
	}
	return atomicfile.Bytes(ctx, s.plan.cfg.Guard, strings.TrimSuffix(file.Path, ".txt")+".refout", answers)
}

func withLineEnd(clean []byte) []byte { return slices.Concat(clean, []byte{'\n'}) }
