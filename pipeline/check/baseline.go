package check

import (
	"context"
	"errors"
	"os"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A baseline is the log of an earlier state of the group, perhaps from another checkout or machine. It never changes.
type baseline struct {
	runs     map[sameRun]*loggedRun
	inputs   map[string]record.Hash // by job
	verdicts map[runKey]record.Verdict
	failures map[kindOfFailure]bool
	unusable map[string]string // the errors of inputs, by job
}

// A sameRun has no label, since a solver's label changes when it gets a namesake.
type sameRun struct {
	job     string
	depends record.Hash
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
func readBaseline(ctx context.Context, path string) (*baseline, error) {
	b := &baseline{
		runs: map[sameRun]*loggedRun{}, inputs: map[string]record.Hash{}, verdicts: map[runKey]record.Verdict{},
		failures: map[kindOfFailure]bool{}, unusable: map[string]string{},
	}
	latest := map[runKey]*record.Check{}
	err := readChecks(ctx, path, func(e record.Entry) {
		switch {
		case e.Result != nil:
			b.unusable[e.Result.Job] = e.Result.Error
		case e.Check != nil && e.Check.Shrunk == "":
			latest[keyOf(e.Check)] = e.Check
		}
	})
	for key, c := range latest {
		b.inputs[c.Job], b.verdicts[key] = c.Digest, c.Verdict
		if c.Failed() {
			b.failures[kindOf(c)] = true
		}
		if c.Depends != (record.Hash{}) && c.Verdict != record.Unavailable {
			b.runs[sameRun{c.Job, c.Depends}] = &loggedRun{Check: c, judged: true, inBaseline: true}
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
		return errors.New("it is no log of check, or has no verdict")
	}
	return err
}

// lookUp returns the baseline's record of an attempt, if that need not be made again.
func (b *baseline) lookUp(a *attempt) *loggedRun {
	logged := b.runs[sameRun{a.header.Job, a.header.Depends}]
	if logged == nil || logged.Verdict == record.TimedOut && logged.Timeout != a.solver.Timeout {
		return nil
	}
	return logged
}

// had reports whether a failure is an old one. On a new input, it is if the solver failed like that on any input of the puzzle.
func (b *baseline) had(a *attempt, failure *record.Check) bool {
	if same := b.lookUp(a); same != nil {
		return same.Verdict == failure.Verdict
	}
	if b.inputs[failure.Job] == failure.Digest {
		return b.verdicts[keyOf(failure)] == failure.Verdict
	}
	return b.failures[kindOf(failure)]
}
