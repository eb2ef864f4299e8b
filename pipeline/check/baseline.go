package check

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/check/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/check/internal/solver"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A baseline is the log of an earlier state of the group, perhaps from another checkout or machine. It never changes.
type baseline struct {
	runs     map[sameRun]*loggedRun
	checks   map[solverOnInput]*record.Check
	answers  loggedAnswers
	inputs   map[inputOfPuzzle]bool
	failures map[kindOfFailure]bool
	unusable map[inputError]bool
}

// An inputError has no message, since another version may word that differently.
type inputError struct {
	job          string
	line, column int
}

// A solverOnInput goes by the input's content, wherever its file has moved.
type solverOnInput struct {
	input  inputOfPuzzle
	solver string
	part   int
}

func inputOf(c *record.Check) inputOfPuzzle { return inputOfPuzzle{c.Digest, c.Puzzle} }

// A sameRun has no label, since a solver's label changes when it gets a namesake.
type sameRun struct {
	job         string
	fingerprint record.Hash
}

type kindOfFailure struct {
	puzzle, solver string
	part           int
	verdict        record.Verdict
}

func kindOf(c *record.Check) kindOfFailure {
	return kindOfFailure{c.Puzzle, c.Solver, c.Part, c.Verdict}
}

// readBaseline gives an empty one if there is no path.
func readBaseline(ctx context.Context, path string, catalog *confine.Catalog) (*baseline, error) {
	b := &baseline{
		runs: map[sameRun]*loggedRun{}, checks: map[solverOnInput]*record.Check{}, answers: loggedAnswers{}, inputs: map[inputOfPuzzle]bool{},
		failures: map[kindOfFailure]bool{}, unusable: map[inputError]bool{},
	}
	latest := map[runKey]*record.Check{}
	err := readChecks(ctx, path, func(e record.Entry) {
		switch {
		case e.Result != nil && e.Result.Error != "":
			b.unusable[inputError{e.Result.Job, e.Result.Line, e.Result.Column}] = true
		case e.Reads != nil:
			catalog.Add(e.Reads)
		case e.Check != nil && e.Check.Shrunk == "":
			latest[keyOf(e.Check)] = e.Check
		}
	})
	for _, c := range latest {
		b.inputs[inputOf(c)] = true
		b.checks[solverOnInput{inputOf(c), c.Solver, c.Part}] = c
		b.answers.add(c)
		if c.Failed() {
			b.failures[kindOf(c)] = true
		}
		if c.Depends != (record.Hash{}) && c.Verdict != record.Unavailable && shell.WasFound(c.ExitCode) {
			b.runs[sameRun{c.Job, c.Fingerprint}] = &loggedRun{Check: c, judged: true, inBaseline: true}
		}
	}
	return b, err
}

// readChecks visits the records of a log that must have a check. Without a path it does nothing.
func readChecks(ctx context.Context, path string, visit func(record.Entry)) error {
	if path == "" {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err) // the caller names the file
	}
	defer file.Close()
	decoded, err := inputs.Stream(inputs.Interruptible(ctx, file))
	if err != nil {
		return err
	}
	hasChecks := false
	_, err = record.Read(ctx, decoded, func(e record.Entry) {
		hasChecks = hasChecks || e.Check != nil
		visit(e)
	})
	if err == nil && !hasChecks {
		return errors.New("it is not a log of check, or it has no verdicts")
	}
	return err
}

// lookUp returns the baseline's record of an attempt, if that need not be made again.
func (b *baseline) lookUp(a *attempt) *loggedRun {
	logged := b.runs[sameRun{a.header.Job, a.header.Fingerprint}]
	if logged == nil || !logged.standsFor(a) {
		return nil
	}
	return logged
}

// had reports whether a failure is an old one. On a new input, it is if the solver failed like that on any input of the puzzle.
func (b *baseline) had(a *attempt, failure *record.Check) bool {
	before := b.checks[solverOnInput{inputOf(failure), failure.Solver, failure.Part}]
	if a.inBaseline != nil {
		before = a.inBaseline.Check
	}
	if before == nil {
		return !b.inputs[inputOf(failure)] && b.failures[kindOf(failure)]
	}
	for part := range failure.Parts {
		if before.PartVerdict(part) == record.Pass && failure.PartVerdict(part) != record.Pass {
			return false
		}
	}
	return before.Verdict == failure.Verdict
}

// lostSolvers is a hint if the baseline has solvers that are gone, as after a slip in renaming a file.
func (b *baseline) lostSolvers(solvers []*solver.Solver) (hints []string) {
	type solverOfDay struct{ name, day string }
	present := map[solverOfDay]bool{}
	for _, s := range solvers {
		day := strings.TrimLeft(s.Day, "0")
		present[solverOfDay{s.Label, day}], present[solverOfDay{s.Name, day}] = true, true
	}
	lost := map[string]bool{}
	for _, c := range b.checks {
		day := strings.TrimLeft(path.Base(c.Puzzle), "0")
		if !present[solverOfDay{c.Solver, day}] && !present[solverOfDay{c.Solver, ""}] {
			lost[strings.TrimSuffix(c.Solver+" of "+c.Puzzle, " of ")] = true
		}
	}
	if len(lost) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("cannot find %d of the baseline's solvers, such as %s", len(lost), slices.Min(slices.Collect(maps.Keys(lost))))}
}
