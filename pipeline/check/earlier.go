package check

import (
	"context"
	"slices"
	"time"

	"github.com/puzzlebatch/batch/pipeline/check/internal/confine"
	"github.com/puzzlebatch/batch/pipeline/check/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/check/internal/shell"
	"github.com/puzzlebatch/batch/pipeline/internal/logstore"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// earlierRuns are those that a resumed log has. They are for the dispatcher.
type earlierRuns struct {
	latest map[runKey]*loggedRun
	seen   map[runKey]bool
	jobs   map[string]bool      // that this run has found
	listed map[record.Hash]bool // the lists of files that the log has; for the writer
}

type loggedRun struct {
	*record.Check
	judged     bool
	inBaseline bool // and not in the log that is being written
}

type runKey struct {
	job, solver string
	part        int
}

func keyOf(c *record.Check) runKey { return runKey{c.Job, c.Solver, c.Part} }

func newEarlierRuns(latest map[runKey]*loggedRun, listed map[record.Hash]bool) *earlierRuns {
	return &earlierRuns{latest: latest, listed: listed, seen: map[runKey]bool{}, jobs: map[string]bool{}}
}

func readEarlierRuns(ctx context.Context, log *logstore.Index, catalog *confine.Catalog) (*earlierRuns, error) {
	runs := newEarlierRuns(map[runKey]*loggedRun{}, map[record.Hash]bool{})
	err := log.Scan(ctx, func(e record.Entry) {
		switch {
		case e.Check != nil && e.Check.Verdict == record.Withdrawn:
			delete(runs.latest, keyOf(e.Check))
		case e.Check != nil && e.Check.Shrunk == "":
			runs.latest[keyOf(e.Check)] = &loggedRun{Check: e.Check, judged: true}
		case e.Reads != nil:
			catalog.Add(e.Reads)
			runs.listed[e.Reads.ID] = true
		case e.Unjudged != nil:
			runs.latest[keyOf(e.Unjudged)] = &loggedRun{Check: e.Unjudged}
		}
	})
	return runs, err
}

func (runs *earlierRuns) noteJob(job string) {
	if len(runs.latest) > 0 {
		runs.jobs[job] = true
	}
}

// lookUp returns the log's record of an attempt, if that need not be made again.
// A build is tried again, since what it lacked may have been installed, and so is a run that now has other time.
func (runs *earlierRuns) lookUp(a *attempt) *loggedRun {
	header := &a.header
	logged := runs.latest[keyOf(header)]
	if logged == nil {
		return nil
	}
	runs.seen[keyOf(header)] = true
	if !hasRun(logged.Check) || !logged.standsFor(a) {
		return nil
	}
	return logged
}

// standsFor reports whether an attempt would be given, and would read, what a logged run was given and has read.
func (logged *loggedRun) standsFor(a *attempt) bool {
	return logged.Fingerprint == a.header.Fingerprint && logged.fits(a.solver.Timeout) && a.solver.WouldRead(logged.Depends)
}

// hasRun is false if a program was missing, the build failed, or the shell could not run the command.
func hasRun(check *record.Check) bool {
	return check.Verdict != record.Unavailable && check.Verdict != record.Unbuilt && shell.WasFound(check.ExitCode)
}

func (runs *earlierRuns) leftOver() int64 { return int64(len(runs.latest) - len(runs.seen)) }

// fits reports whether a run would end in the same way under a timeout.
func (logged *loggedRun) fits(timeout time.Duration) bool {
	if logged.Verdict == record.TimedOut {
		return logged.Timeout == timeout
	}
	return logged.Elapsed <= timeout
}

// unjudged is a logged run as it was before it was judged, under its present names.
func (logged *loggedRun) unjudged(header *record.Check) *record.Check {
	check := *logged.Check
	check.Source, check.Builtin, check.Warnings = header.Source, header.Builtin, header.Warnings
	check.Solver, check.Language, check.Fingerprint = header.Solver, header.Language, header.Fingerprint
	check.Command, check.InBaseline = "", false
	if judge.IsOnAnswers(check.Verdict) {
		check.Verdict, check.Reason = "", ""
		if slices.ContainsFunc(check.Parts[:], func(p *record.CheckedPart) bool { return p != nil && p.Unclear }) {
			check.Reason = "its output can be read in more than one way" + unclearHint
		}
	}
	for i, p := range logged.Parts {
		if p == nil && check.Verdict == "" && (check.Part == 0 || check.Part == i+1) {
			check.Parts[i] = new(record.CheckedPart)
		}
	}
	return &check
}

// hasSameRecord reports whether the log has a verdict already, as it now is.
func (logged *loggedRun) hasSameRecord(now *record.Check) bool {
	same := func(p, q *record.CheckedPart) bool {
		return (p == nil) == (q == nil) && (p == nil || p.ExpectedText == q.ExpectedText && p.JudgedBy == q.JudgedBy)
	}
	return logged != nil && logged.judged && logged.Verdict == now.Verdict && logged.Owner == now.Owner &&
		logged.Warnings == now.Warnings && (logged.inBaseline || logged.InBaseline == now.InBaseline) &&
		slices.EqualFunc(logged.Parts[:], now.Parts[:], same)
}
