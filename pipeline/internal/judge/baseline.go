package judge

import (
	"cmp"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A Baseline is the runs of an earlier state of the group, perhaps from another checkout or machine.
// A nil Baseline has nothing to say.
type Baseline struct {
	byName   map[solverOnInput]*record.Check
	byTerms  map[sameTerms]*record.Check
	standing map[input][2]string
	failures map[kindOfFailure]bool
}

// An input goes by its content, wherever its file has moved.
type input struct {
	digest record.Hash
	puzzle string
}

func inputOf(c *record.Check) input { return input{c.Digest, c.Puzzle} }

type solverOnInput struct {
	input
	solver string
	part   int
}

// sameTerms find a solver whose name has changed because it has a namesake now.
type sameTerms struct {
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

// NewBaseline takes the latest run of each solver on each input.
func NewBaseline(runs []*record.Check) *Baseline {
	b := &Baseline{map[solverOnInput]*record.Check{}, map[sameTerms]*record.Check{}, map[input][2]string{}, map[kindOfFailure]bool{}}
	for _, run := range runs {
		b.byName[solverOnInput{inputOf(run), run.Solver, run.Part}] = run
		if run.Fingerprint != (record.Hash{}) {
			b.byTerms[sameTerms{run.Job, run.Fingerprint}] = run
		}
		if run.Failed() {
			b.failures[kindOf(run)] = true
		}
		standing := b.standing[inputOf(run)]
		for i, p := range run.Parts {
			if p != nil {
				standing[i] = cmp.Or(p.Expected, standing[i])
			}
		}
		b.standing[inputOf(run)] = standing
	}
	return b
}

// RightAnswers are those that the baseline's runs on an input were judged by.
func (b *Baseline) RightAnswers(digest record.Hash, puzzle string) [2]string {
	return b.standing[input{digest, puzzle}]
}

// Before is the baseline's run of the same solver on the same input, or nil. It may have been for both parts.
func (b *Baseline) Before(run *record.Check) *record.Check {
	if b == nil {
		return nil
	}
	inPart := func(part int) *record.Check { return b.byName[solverOnInput{inputOf(run), run.Solver, part}] }
	return cmp.Or(inPart(run.Part), b.byTerms[sameTerms{run.Job, run.Fingerprint}], inPart(0))
}

// Mark holds a judged run to the answers that stand in the baseline, and says whether its failure is an old one.
func (b *Baseline) Mark(run *record.Check) {
	if b == nil {
		return
	}
	before := b.Before(run)
	stands := false
	for i, p := range run.Parts {
		if earlier := cmp.Or(standingIn(before, i), b.standing[inputOf(run)][i]); earlier != "" && run.Wants(i) {
			run.Parts[i] = cmp.Or(p, new(record.CheckedPart))
			run.Parts[i].Earlier, stands = cmp.Or(run.Parts[i].Earlier, earlier), true
		}
	}
	if stands {
		conclude(run)
	}
	isUnjudged := run.Verdict == record.Unavailable || run.Verdict == record.OwnOnly
	run.Lost = isUnjudged && before != nil && (before.Verdict != run.Verdict || before.Lost)
	run.InBaseline = run.Failed() && b.had(run, before)
}

// standingIn is the answer that a run's successor must give in a part, unless one is recorded. It may be empty.
func standingIn(run *record.Check, part int) string {
	if run == nil || run.Parts[part] == nil {
		return ""
	}
	p := run.Parts[part]
	if p.Verdict == record.Unconfirmed && !p.NoVote && plainest(p.Got) != "0" {
		return cmp.Or(p.Earlier, p.Got)
	}
	return cmp.Or(p.Earlier, p.Expected)
}

// holdToEarlier keeps the earlier answer in the part for as long as a later baseline cannot do without it.
func holdToEarlier(run *record.Check, p *record.CheckedPart) {
	switch {
	case p.Earlier == "":
	case p.JudgedBy != "" && (p.JudgedBy != record.ByMajority || Same(p.Expected, p.Earlier)):
		p.Earlier = ""
	case !run.HasAnswered():
		p.Verdict, p.Expected, p.JudgedBy = run.Verdict, "", ""
	case p.Unclear:
		p.Expected, p.JudgedBy = "", ""
	case p.Got == "":
		p.Verdict, p.Expected, p.JudgedBy = record.Wrong, "", ""
	case p.JudgedBy == record.ByMajority || !Same(p.Got, p.Earlier):
		p.Verdict, p.Expected, p.JudgedBy = record.Disputed, "", ""
	case p.Verdict == record.Unconfirmed && !p.NoVote && run.PuzzleRuns == 0:
		p.Earlier = "" // its own answer stands
	}
}

// had reports whether a failure is an old one. On a new input, it is if the solver failed like that on any input of the puzzle.
func (b *Baseline) had(run, before *record.Check) bool {
	if before == nil {
		_, isOldInput := b.standing[inputOf(run)]
		return !isOldInput && (b.failures[kindOf(run)] || b.failures[kindOfFailure{run.Puzzle, run.Solver, 0, run.Verdict}])
	}
	sameAnswers := run.HasAnswered() && before.HasAnswered()
	for part := range run.Parts {
		if was := before.PartVerdict(part); was != "" && !was.Fails() && was != record.Unavailable && run.PartVerdict(part).Fails() {
			return false
		}
		sameAnswers = sameAnswers && (!run.Wants(part) || answerOf(run, part) == answerOf(before, part))
	}
	// With fewer runs to go by, wrong answers may be only disputed.
	mayBeWrong := run.Verdict == record.Disputed && run.PuzzleRuns > 0 && before.Verdict == record.Wrong
	return before.Failed() && (before.Verdict == run.Verdict || sameAnswers || mayBeWrong)
}
