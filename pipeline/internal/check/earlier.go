package check

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/puzzlebatch/batch/pipeline/internal/check/solver"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/internal/runlog"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A loggedRun is one that need not be done again, if it still stands.
type loggedRun struct {
	*record.Check
	judged     bool
	inBaseline bool // and not in the log that is being written
}

// standsFor reports whether an attempt would be given, and would read, what a logged run was given and has read.
func (logged *loggedRun) standsFor(a *attempt) bool {
	if logged == nil || logged.Fingerprint != a.header.Fingerprint || !hasRun(logged.Check) {
		return false
	}
	return logged.fits(a.solver.Timeout) && a.solver.WouldRead(logged.Depends)
}

// fits reports whether a run would end in the same way under a timeout.
func (logged *loggedRun) fits(timeout time.Duration) bool {
	if logged.Verdict == record.TimedOut {
		return logged.Timeout == timeout
	}
	if logged.Elapsed == 0 { // the log has no times
		return cmp.Or(logged.Timeout, DefaultTimeout) <= timeout
	}
	return logged.Elapsed <= timeout
}

// unjudged is a logged run as it was before it was judged, under its present names.
func (logged *loggedRun) unjudged(header *record.Check) *record.Check {
	check := logged.Clone()
	check.Source, check.Builtin, check.Warnings = header.Source, header.Builtin, header.Warnings
	check.Solver, check.Person, check.Language = header.Solver, header.Person, header.Language
	check.Command, check.InBaseline = "", false
	return check
}

// hasSameRecord reports whether the log has a verdict already, as it now is.
func (logged *loggedRun) hasSameRecord(now *record.Check) bool {
	if logged == nil || !logged.judged || !logged.inBaseline && logged.InBaseline != now.InBaseline {
		return false
	}
	samePart := func(p, q *record.CheckedPart) bool {
		return (p == nil) == (q == nil) && (p == nil || p.Expected == q.Expected && p.JudgedBy == q.JudgedBy && p.Earlier == q.Earlier)
	}
	return logged.Verdict == now.Verdict && logged.PuzzleRuns == now.PuzzleRuns && (logged.inBaseline || logged.Owner == now.Owner) &&
		slices.Equal(logged.Warnings, now.Warnings) && slices.EqualFunc(logged.Parts[:], now.Parts[:], samePart)
}

// earlierRuns are those of the log that is resumed, and of a watch's earlier rounds.
type earlierRuns struct {
	judged, unjudged map[runKey]*loggedRun
	seen             map[runKey]bool // by this round's dispatcher
	jobs             map[string]bool // likewise
}

type runKey struct {
	job, solver string
	part        int
}

func keyOf(c *record.Check) runKey { return runKey{c.Job, c.Solver, c.Part} }

func (runs *earlierRuns) add(log *runlog.Checks) {
	for _, c := range log.Judged {
		runs.judged[keyOf(c)] = &loggedRun{Check: c, judged: true}
	}
	for _, c := range log.Unjudged {
		runs.unjudged[keyOf(c)] = &loggedRun{Check: c}
	}
}

func (runs *earlierRuns) lookUp(a *attempt) *loggedRun {
	key := keyOf(&a.header)
	if runs.judged[key] != nil && !a.testCase.isWitness {
		runs.seen[key] = true
	}
	for _, logged := range []*loggedRun{runs.judged[key], runs.unjudged[key]} {
		if logged.standsFor(a) {
			return logged
		}
	}
	return nil
}

// A baseline never changes. It is empty if there is none.
type baseline struct {
	*judge.Baseline // nil if there is none
	runs            []*record.Check
	byTerms         map[sameRun]*loggedRun
	unusable        map[inputError]bool
}

// A sameRun has no label, since a solver's label changes when it gets a namesake.
type sameRun struct {
	job         string
	fingerprint record.Hash
}

// An inputError has no message, since another version may word that differently.
type inputError struct {
	job          string
	line, column int
}

func newBaseline(log *runlog.Checks) *baseline {
	b := &baseline{runs: log.Judged, byTerms: map[sameRun]*loggedRun{}, unusable: map[inputError]bool{}}
	if len(log.Judged) > 0 {
		b.Baseline = judge.NewBaseline(log.Judged)
	}
	for _, c := range log.Judged {
		b.byTerms[sameRun{c.Job, c.Fingerprint}] = &loggedRun{Check: c, judged: true, inBaseline: true}
	}
	for _, r := range log.Errors {
		b.unusable[inputError{r.Job, r.Line, r.Column}] = true
	}
	return b
}

func (b *baseline) lookUp(a *attempt) *loggedRun {
	if logged := b.byTerms[sameRun{a.header.Job, a.header.Fingerprint}]; logged.standsFor(a) {
		return logged
	}
	return nil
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
	for _, c := range b.runs {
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
