package check

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An attempt is the pairing of one solver with one case.
type attempt struct {
	solver     *solver.Solver
	testCase   *testCase
	form       solver.Form
	usualPlace string       // see [solver.Input.InPlaceOf]
	isForeign  bool         // a guest is run on what is not from its own tree
	header     record.Check // says which attempt a record is of
	// check has the answers that were read, and a verdict only if that is already certain. It is nil until the solver has run.
	check  *record.Check
	logged *loggedRun // an earlier run's record, which check was made from

	turns

	judged    *record.Check // the writer's, once it has a verdict
	isWritten bool
}

// isAsked is false for an attempt that only gives evidence, and only if a log has it.
func (a *attempt) isAsked() bool { return a.solver.Picked && !a.testCase.isWitness }

// attemptsAt pairs a case with each of its solvers. An attempt that is not to be run has its check already.
func (p *plan) attemptsAt(c *testCase) (attempts []*attempt) {
	for _, s := range p.solvers {
		asked := []int{p.opts.Part, paths.Number(c.place.Part), paths.Number(s.Part)}
		part := cmp.Or(asked...)
		conflicts := slices.ContainsFunc(asked, func(other int) bool { return other != 0 && other != part })
		isKeptAway := s.OwnInputOnly && !p.isOwn(s, c)
		if conflicts || isKeptAway || !s.Takes(c.place) {
			continue
		}
		a := p.newAttempt(s, c, part)
		a.logged = cmp.Or(p.earlier.lookUp(a), p.baseline.lookUp(a))
		if p.opts.Rebuild && a.isAsked() {
			a.logged = nil
		}
		switch why := c.whyUnanswerable(&a.header); {
		case a.logged != nil:
			a.check = a.logged.unjudged(&a.header)
		case !a.isAsked():
			a.check = a.ended(judge.NotRun, "")
		case why != "":
			a.check = a.ended(record.NoAnswer, why)
		}
		attempts = append(attempts, a)
	}
	return attempts
}

// ended is the record of an attempt in which the solver has not run.
func (a *attempt) ended(verdict record.Verdict, reason string) *record.Check {
	check := a.header
	check.Verdict, check.Reason = verdict, reason
	return &check
}

func (p *plan) newAttempt(s *solver.Solver, c *testCase, part int) *attempt {
	a := &attempt{solver: s, testCase: c, form: p.formFor(s, c), usualPlace: p.usualPlace(s, c)}
	a.isForeign = s.IsGuest && !p.isOwn(s, c)
	a.header = record.Check{Source: c.source, Solver: s.Label, Puzzle: c.puzzleName(), Part: part, Language: s.Language, Example: c.isExample, Builtin: c.builtin}
	a.header.Fingerprint, a.header.Warnings = p.fingerprint(a), c.warnings
	if s.Name != s.Label {
		a.header.Person = s.Name
	}
	return a
}

func (a *attempt) input() solver.Input {
	in := solver.Input{Captures: a.testCase.place, Text: a.testCase.puzzle.Clean, Form: a.form, InPlaceOf: a.usualPlace}
	if in.Raw {
		in.Text = a.testCase.puzzle.Raw
	}
	return in
}

// fingerprint covers the input and how the solver is run.
func (p *plan) fingerprint(a *attempt) record.Hash {
	c := a.testCase
	terms := xxh3.New()
	fmt.Fprintf(terms, "%x %s %d %d %t %q", c.source.Digest, a.solver.Terms(c.place), a.header.Part, p.opts.Repeat, c.isOurKind(), c.puzzleName())
	fmt.Fprint(terms, filepath.ToSlash(a.usualPlace))
	_ = a.solver.WriteInput(terms, a.input()) // running the solver meets the error again
	return terms.Sum128().Bytes()
}

// takeKnownAnswers readies the attempt's check for the judge.
func (a *attempt) takeKnownAnswers() {
	for i, p := range a.check.Parts {
		known := a.testCase.known[i]
		if p == nil && (known.JudgedBy == "" || !a.check.Wants(i) || !a.check.HasAnswered()) {
			continue
		}
		if p != nil {
			known.Got, known.Unclear, known.Earlier, known.Reported = p.Got, p.Unclear, p.Earlier, p.Reported
		}
		a.check.Parts[i] = &known
	}
}

// needsVotes reports whether the attempt cannot be judged before all others of its puzzle have ended.
func (a *attempt) needsVotes() bool {
	c := a.testCase
	for part, known := range c.known {
		hasRival := slices.ContainsFunc(c.attempts, func(other *attempt) bool { return other != a && other.header.Wants(part) })
		if a.header.Wants(part) && known.JudgedBy == "" && (hasRival || c.isAccepted) && !c.isOurKind() {
			return true
		}
	}
	return false
}
