package check

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/pipeline"
	"github.com/puzzlebatch/batch/pipeline/internal/whole"
	"github.com/puzzlebatch/batch/pipeline/record"
)

const (
	// maxTrials bounds the solver's runs for one input.
	maxTrials = 4000
	// trialTimeout spares each trial of a solver that hangs the whole timeout.
	trialTimeout = 2 * time.Second
)

// A failure is an input that the solver got wrong.
type failure struct {
	check    *record.Check
	clean    []byte
	smaller  func([]byte) iter.Seq[[]byte]
	answered [2]bool
}

func answered(r *pipeline.Result) [2]bool {
	return [2]bool{r.Part1.Answer != nil, r.Part2.Answer != nil}
}

// shrinkAll returns a warning for each failure that it cannot shrink.
func (c *checker) shrinkAll(ctx context.Context, out record.Writer) (warnings []string, err error) {
	for _, kind := range slices.Sorted(maps.Keys(c.failures)) {
		f := c.failures[kind]
		if f.smaller == nil {
			warnings = append(warnings, fmt.Sprintf("%s was not shrunk: its kind has no way to.", f.check.Path))
			continue
		}
		s := shrinker{checker: c, failure: f, tried: map[record.Hash]bool{}}
		small, err := s.shrink(ctx)
		if small == nil && err != nil {
			return warnings, err
		}
		if small == nil {
			warnings = append(warnings, fmt.Sprintf("%s was not shrunk: the solver does not fail in the same way again on its clean text.", f.check.Path))
			continue
		}
		if err := c.save(small, f); err != nil {
			return warnings, fmt.Errorf("saving the shrunk input: %w", err)
		}
		out.Check(small.check)
		if err != nil {
			return warnings, err
		}
	}
	return warnings, nil
}

// A witness is a text on which the solver fails like on the original.
type witness struct {
	clean  []byte
	result *pipeline.Result
	check  *record.Check
}

type shrinker struct {
	*checker
	*failure
	tried  map[record.Hash]bool
	trials int
}

// shrink returns the smallest witness so far even if it is stopped.
func (s *shrinker) shrink(ctx context.Context) (*witness, error) {
	timeout := s.Timeout
	if s.check.Verdict == record.TimedOut {
		timeout = min(timeout, trialTimeout)
	}
	original, err := s.try(ctx, s.clean, timeout)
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
	if timeout == s.Timeout {
		return best, nil
	}
	// The short timeout may have taken a slow start for a hang.
	if confirmed, err := s.try(ctx, best.clean, s.Timeout); confirmed != nil || err != nil {
		return confirmed, err
	}
	return original, nil
}

// firstWitness tries the candidates from the given position on, and says where it succeeded; 0 if it did not.
func (s *shrinker) firstWitness(ctx context.Context, clean []byte, from int, timeout time.Duration) (*witness, int, error) {
	at := -1
	for candidate := range s.smaller(clean) {
		hash := record.HashOf(candidate)
		at++
		if at < from || s.tried[hash] {
			continue
		}
		if s.trials >= maxTrials {
			break
		}
		s.tried[hash] = true
		if w, err := s.try(ctx, candidate, timeout); w != nil || err != nil {
			return w, at, err
		}
	}
	return nil, 0, nil
}

// try returns a witness if the text is a valid input with the original's answers that fails in the same way.
func (s *shrinker) try(ctx context.Context, clean []byte, timeout time.Duration) (*witness, error) {
	cfg := s.cfg
	cfg.Workers = 1
	result, err := pipeline.Solve(ctx, cfg, pipeline.Input{Data: clean})
	if err != nil || result.Kind != s.check.Kind {
		return nil, context.Cause(ctx) // a candidate that is no such input is no fault
	}
	w := &witness{clean: clean, result: result}
	if has := answered(w.result); s.answered[0] && !has[0] || s.answered[1] && !has[1] {
		return nil, nil //nolint:nilnil // no witness is no fault
	}
	s.trials++
	w.check, err = s.judge(ctx, w.result, withLineEnd(clean), timeout)
	if err != nil || !sameFailure(s.check, w.check) {
		return nil, err
	}
	return w, nil
}

func sameFailure(a, b *record.Check) bool {
	switch {
	case a.Verdict != b.Verdict:
		return false
	case a.Verdict == record.Wrong:
		return slices.EqualFunc(a.Parts[:], b.Parts[:], func(p, q *record.CheckedPart) bool {
			return p == nil || p.Correct() == q.Correct() && (p.Got == nil) == (q.Got == nil)
		})
	}
	return a.Verdict == record.TimedOut || a.Reason == b.Reason
}

// save puts the right answers where a later run finds them.
func (c *checker) save(w *witness, f *failure) error {
	stem := "shrunk-" + f.check.Kind
	w.check.Path = filepath.Join(c.Shrink, stem+".txt")
	w.check.Job = stem + ".txt"
	w.check.Owner = f.check.Owner
	w.check.Shrunk = f.check.Path
	var answers []byte
	for _, p := range w.result.Parts() {
		if p.Answer == nil {
			answers = append(answers, "none\n"...)
		} else {
			answers = fmt.Appendln(answers, *p.Answer)
		}
	}
	ctx := context.Background() // what was found before a signal is still saved
	return errors.Join(whole.Bytes(ctx, w.check.Path, withLineEnd(w.clean)), whole.Bytes(ctx, filepath.Join(c.Shrink, stem+".refout"), answers))
}
