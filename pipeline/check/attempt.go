package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/solver"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An attempt is one solver's at one case.
type attempt struct {
	solver   *solver.Solver
	testCase *testCase
	part     int          // if only one is wanted of it
	blank    record.Check // says which attempt a record is of
	// check has the answers that were read, and a verdict only if that is already certain. It is nil until the solver has run.
	check  *record.Check
	logged *loggedRun // an earlier run's record, which check was made from
}

// wants takes a part that is counted from 0.
func (a *attempt) wants(part int) bool { return a.part == 0 || a.part == part+1 }

// attemptsAt has a check already for each solver that need not be run.
func (p *plan) attemptsAt(c *testCase) (attempts []*attempt) {
	for _, s := range p.solvers {
		asked := []int{p.opts.Part, paths.Number(c.place.Part), paths.Number(s.Part)}
		part := cmp.Or(asked...)
		conflicts := slices.ContainsFunc(asked, func(other int) bool { return other != 0 && other != part })
		if conflicts || !s.Takes(c.place) {
			continue
		}
		a := p.newAttempt(s, c, part)
		a.logged = p.earlier.lookUp(&a.blank, p.opts.Timeout)
		if a.logged != nil {
			a.check = a.logged.unjudged(&a.blank)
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
	a.blank = record.Check{
		Source: c.source, Solver: s.Label, Puzzle: c.puzzleName(), Part: part,
		Fingerprint: p.fingerprint(a), Builtin: c.builtin, Warnings: strings.Join(c.warnings, "\n"),
	}
	return a
}

// fingerprint covers all that decides what a solver prints. Logs keep it, so the bytes that it hashes must not change.
func (p *plan) fingerprint(a *attempt) record.Hash {
	c := a.testCase
	terms := fmt.Appendf(nil, "%x %s %d %t %d %t %q", c.source.Digest, a.solver.Version(c.place), a.part, p.opts.Raw, p.opts.Repeat, c.isOurKind(), c.puzzleName())
	if p.opts.Raw {
		raw, _ := c.puzzle.Raw.Load() // running the solver meets the error again
		terms = append(terms, raw...)
	}
	if a.solver.Uses("owner") {
		terms = append(terms, c.source.Owner...)
	}
	return record.HashOf(terms)
}

// unanswerable is the record of an attempt at a part that has no answer. It is nil for any other.
func (a *attempt) unanswerable() *record.Check {
	for i, why := range a.testCase.unsolved {
		if why != "" && a.wants(i) {
			check := a.blank
			check.Verdict = record.NoAnswer
			check.Reason = fmt.Sprintf("part %d has no answer: %s", i+1, why)
			return &check
		}
	}
	return nil
}

// judged is for an attempt that has ended, as have the others if their votes are needed.
func (a *attempt) judged() *record.Check {
	return a.testCase.judge.Verdict(a.check, a.solver.Answer != nil)
}
