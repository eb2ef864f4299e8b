// Package judge gives verdicts on solvers' runs, from all that is known of their puzzle. It does no I/O.
//
// A verdict that more runs could change is not given: the run is then unconfirmed.
// So choosing fewer inputs or solvers never turns a pass into a failure, or a failure into a pass.
package judge

import (
	"slices"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// NotRun is the verdict of a run that belongs to the puzzle, and that has not been done.
const NotRun record.Verdict = "not-run"

// Puzzle judges all runs of one puzzle in place. Each has what was read of its output,
// and the answers that are built in or expected. A run may have been judged before.
func Puzzle(runs []*record.Check) {
	for _, run := range runs {
		forgetVerdict(run)
	}
	for part := range 2 {
		wanting := slices.DeleteFunc(slices.Clone(runs), func(run *record.Check) bool { return !run.Wants(part) })
		voters := newVoters(wanting, part)
		polls := map[string]*poll{}
		for _, run := range wanting {
			if polls[run.Job] == nil {
				polls[run.Job] = new(poll)
			}
			polls[run.Job].count(run, part, voters.rightOf(run))
		}
		for _, run := range wanting {
			if run.Parts[part] != nil && !judgePart(run, part, polls[run.Job], voters.rightOf(run)) {
				run.PuzzleRuns = len(runs)
			}
		}
	}
	for _, run := range runs {
		conclude(run)
	}
}

// Settle gives the verdicts that shards had to leave open, if it has exactly the runs of their puzzle.
func Settle(runs []*record.Check) {
	open := slices.DeleteFunc(slices.Clone(runs), func(run *record.Check) bool { return run.PuzzleRuns == 0 })
	if len(open) == 0 || slices.ContainsFunc(open, func(run *record.Check) bool { return run.PuzzleRuns != len(runs) }) {
		return
	}
	// No answer stands for an input that their baseline lacked.
	onNewInputs := slices.DeleteFunc(open, func(run *record.Check) bool {
		return slices.ContainsFunc(run.Parts[:], func(p *record.CheckedPart) bool { return p != nil && p.Earlier != "" })
	})
	Puzzle(runs)
	old := map[kindOfFailure]bool{}
	for _, run := range runs {
		old[kindOf(run)] = old[kindOf(run)] || run.InBaseline
	}
	for _, run := range onNewInputs {
		run.InBaseline = run.Failed() && old[kindOf(run)]
	}
}

func forgetVerdict(run *record.Check) {
	run.PuzzleRuns = 0
	for i, p := range run.Parts {
		switch {
		case p == nil && run.Wants(i) && run.HasAnswered():
			run.Parts[i] = new(record.CheckedPart)
		case p != nil && p.JudgedBy == record.ByMajority:
			p.Expected, p.JudgedBy = "", ""
		}
	}
}

// judgePart is not certain if the runs that are missing could change its verdict.
func judgePart(run *record.Check, part int, votes *poll, own right) (certain bool) {
	p := run.Parts[part]
	p.Votes, p.NoVote = nil, false
	if p.JudgedBy == "" {
		if p.Expected = votes.majority(); p.Expected != "" {
			p.JudgedBy = record.ByMajority
		}
		if !Same(p.Got, p.Expected) {
			p.Votes, p.NoVote = votes.tally(), p.Got != "" && own == mayNotVote
		}
	}
	switch {
	case Same(p.Got, p.Expected):
		p.Verdict = record.Pass
	case !run.HasAnswered():
		p.Verdict = run.Verdict
	case p.Unclear:
		p.Verdict = record.Unclear
	case p.JudgedBy != "":
		p.Verdict = record.Wrong
	case votes.isOpen():
		p.Verdict, p.Votes = record.Unconfirmed, nil
		return false
	case p.Got == "" && len(p.Votes) == 0:
		p.Verdict = "" // the puzzle may have no such part
	case p.Got != "" && votes.isAgainst(p.Got):
		p.Verdict = record.Disputed
	default:
		p.Verdict = record.Unconfirmed
	}
	return true
}

// severity ranks the verdicts that parts can have. A run's is the worst of its parts'.
var severity = []record.Verdict{record.Pass, record.Unconfirmed, record.Disputed, record.Unclear, record.Wrong}

// conclude gives a run the verdict of its parts.
func conclude(run *record.Check) {
	worst := record.Pass
	for i, p := range run.Parts {
		if p == nil {
			continue
		}
		if holdToEarlier(run, p); p.Verdict == "" {
			run.Parts[i] = nil
		} else if slices.Index(severity, p.Verdict) > slices.Index(severity, worst) {
			worst = p.Verdict
		}
	}
	if run.HasAnswered() {
		run.Verdict = worst
		explain(run)
	}
}
