package check

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// isOwn reports whether an input is that of a solver's author.
func (p *plan) isOwn(s *solver.Solver, c *testCase) bool {
	if s.IsGuest {
		return !c.isExample && p.roster.TreeOf(c.source.Path).Owner == s.Name
	}
	place := p.places[c.source.Path]
	return c.source.Owner == s.Name || place.Owner+place.Name == "" && p.ownInput(s, c.puzzleName()) == c.source.Path
}

// authorsInput is like ownInput, but never from another tree.
func (p *plan) authorsInput(s *solver.Solver, c *testCase) string {
	own := p.ownInput(s, c.puzzleName())
	if own == "" || s.IsGuest && p.roster.TreeOf(own).Owner != s.Name {
		return ""
	}
	return own
}

// usualPlace is where a solver's author keeps the input, for which another must stand in. It may be empty.
func (p *plan) usualPlace(s *solver.Solver, c *testCase) string {
	own := p.authorsInput(s, c)
	if s.InputName != "" || own == c.source.Path || !s.IsGuest && s.Uses("input") { // the user's names stay off a command line
		return ""
	}
	if patterns := p.roster.TreeOf(s.Home).Inputs; own == "" && s.IsGuest && patterns != nil {
		own, _ = patterns.Patterns[0].Fill(s.Captures) // then there is no such place
	}
	if below, isWithin := paths.Below(s.Home, paths.Absolute(own)); isWithin && own != "" {
		return filepath.Clean(below)
	}
	return ""
}

// A probe is a solver's run on an input that we chose.
type probe struct {
	once  sync.Once
	check *record.Check
	err   error
}

type probeKey struct {
	solverAndPuzzle
	part int
	path string
}

// keepToOwn takes back a guest's run on a foreign input, if it ends alike on an empty input and on its author's.
// A crash counts only for a missing file, and if its author has no input, so that we cannot know where it looks for one.
func (p *plan) keepToOwn(ctx context.Context, slot *confine.Slot, a *attempt, check *record.Check) (*record.Check, error) {
	own := p.authorsInput(a.solver, a.testCase)
	hasAnswer := check.HasAnswered() && slices.ContainsFunc(answersOf(check), func(answer string) bool { return answer != "" && answer != "0" })
	if !hasAnswer && (own != "" || !missesFile().MatchString(check.Stderr+check.Stdout)) {
		return check, nil
	}
	reads := []record.Hash{check.Depends}
	for _, path := range slices.Compact([]string{"", own}) {
		other, err := p.probe(ctx, slot, a, path, min(a.solver.Timeout, time.Second+3*check.Elapsed))
		if err != nil || other.Verdict != check.Verdict || other.Complaint != check.Complaint || !slices.Equal(answersOf(other), answersOf(check)) {
			return check, err
		}
		reads = append(reads, other.Depends)
	}
	kept := a.ended(record.OwnOnly, joinReasons("it ends alike whatever input it is given, so it is kept to its author's", check.Complaint))
	kept.Depends = p.catalog.Join(reads)
	return kept, nil
}

// probe runs a solver once on a file, or on nothing if the path is empty.
func (p *plan) probe(ctx context.Context, slot *confine.Slot, a *attempt, path string, timeout time.Duration) (*record.Check, error) {
	stored, _ := p.probes.LoadOrStore(probeKey{solverAndPuzzle{a.solver, a.header.Puzzle}, a.header.Part, path}, new(probe))
	b, _ := stored.(*probe)
	b.once.Do(func() {
		text, _ := os.ReadFile(path) // its own run reports an error
		in := a.input()
		in.Text, in.Form = solved.TextOf(text), solver.Form{Raw: true}
		var run confine.Outcome
		run, b.err = a.solver.Run(ctx, slot, in, timeout)
		b.check = p.describe(a, &run, timeout)
		b.check.Depends = run.Reads
	})
	return b.check, b.err
}

func answersOf(check *record.Check) (answers []string) {
	for _, p := range check.Parts {
		if p != nil {
			answers = append(answers, p.Got)
		}
	}
	return answers
}
