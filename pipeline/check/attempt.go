package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/solver"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An attempt is the pairing of one solver with one case.
type attempt struct {
	solver   *solver.Solver
	testCase *testCase
	part     int          // if only one is wanted of it
	header   record.Check // says which attempt a record is of
	// check has the answers that were read, and a verdict only if that is already certain. It is nil until the solver has run.
	check      *record.Check
	logged     *loggedRun // an earlier run's record, which check was made from
	inBaseline *loggedRun // the baseline's record of the very same run
}

// wants takes a part that is counted from 0.
func (a *attempt) wants(part int) bool { return a.part == 0 || a.part == part+1 }

// attemptsAt pairs a case with each of its solvers. An attempt that need not be run has its check already.
func (p *plan) attemptsAt(c *testCase) (attempts []*attempt) {
	p.earlier.noteJob(c.source.Job)
	for _, s := range p.solvers {
		asked := []int{p.opts.Part, paths.Number(c.place.Part), paths.Number(s.Part)}
		part := cmp.Or(asked...)
		conflicts := slices.ContainsFunc(asked, func(other int) bool { return other != 0 && other != part })
		if conflicts || !s.Takes(c.place) {
			continue
		}
		a := p.newAttempt(s, c, part)
		a.inBaseline = p.baseline.lookUp(a)
		a.logged = cmp.Or(p.earlier.lookUp(a), a.inBaseline)
		if p.opts.Rebuild && s.Picked {
			a.logged = nil
		}
		if a.logged != nil {
			a.check = a.logged.unjudged(&a.header)
		} else {
			a.check = a.unanswerable()
		}
		if s.Picked || a.logged != nil {
			attempts = append(attempts, a)
		}
	}
	return attempts
}

func (p *plan) newAttempt(s *solver.Solver, c *testCase, part int) *attempt {
	a := &attempt{solver: s, testCase: c, part: part}
	a.header = record.Check{
		Source: c.source, Solver: s.Label, Puzzle: c.puzzleName(), Part: part,
		Fingerprint: p.fingerprint(a), Language: s.Language, Example: c.isExample,
		Builtin: c.builtin, Warnings: strings.Join(c.warnings, "\n"),
	}
	return a
}

// fingerprint covers the input and how the solver is run.
func (p *plan) fingerprint(a *attempt) record.Hash {
	c := a.testCase
	terms := xxh3.New()
	fmt.Fprintf(terms, "%x %s %d %t %d %t %q", c.source.Digest, a.solver.Terms(c.place), a.part, p.opts.Raw, p.opts.Repeat, c.isOurKind(), c.puzzleName())
	if p.opts.Raw {
		_ = c.puzzle.Raw.CopyTo(terms) // running the solver meets the error again
	}
	return terms.Sum128().Bytes()
}

// unanswerable is the record of an attempt at a part that has no answer. It is nil for any other.
func (a *attempt) unanswerable() *record.Check {
	for i, why := range a.testCase.unsolved {
		if why != "" && a.wants(i) {
			check := a.header
			check.Verdict = record.NoAnswer
			check.Reason = fmt.Sprintf("part %d has no answer: %s", i+1, why)
			return &check
		}
	}
	return nil
}
