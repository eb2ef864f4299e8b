package judge

import (
	"cmp"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/record"
)

var (
	inBrackets    = text.Pattern(`^(?:\((.*,.*)\)|\[(.*,.*)\]|[\[{] ?(-?\d+) ?[\]}])$`)
	groupedDigits = text.Pattern(`^[+-]?[1-9]\d{0,2}(?:(?:[,_'’\x{A0}\x{202F}]\d{3})+|(?:\.\d{3}){2,})$`)
	wholeNumber   = text.Pattern(`^\+?(-?\d+)(?:\.0+)?$`)
)

// plainest is the one spelling of 1,234 and 1234.0, of (6, 1) and 6,1, and of {7} and 7.
func plainest(answer string) string {
	if list := inBrackets().FindStringSubmatch(answer); list != nil {
		answer = list[1] + list[2] + list[3]
	}
	answer = strings.ReplaceAll(answer, ", ", ",")
	if groupedDigits().MatchString(answer) {
		answer = strings.NewReplacer(",", "", ".", "", "_", "", "'", "", "’", "", "\u00a0", "", "\u202f", "").Replace(answer)
	}
	if number := wholeNumber().FindStringSubmatch(answer); number != nil {
		return number[1]
	}
	return answer
}

// Same reports whether two texts are spellings of one answer. No answer is like no other.
func Same(a, b string) bool { return a != "" && b != "" && (a == b || plainest(a) == plainest(b)) }

// A right is whether a run's answer counts as a vote.
type right int

const (
	mayNotVote right = iota
	mayVote
	inDoubt // it depends on runs that are missing
)

// fewestRepeats of one answer, for different inputs, show that a solver ignores its input.
const fewestRepeats = 3

// voters have what each solver has shown in one part of a puzzle.
type voters struct {
	part    int
	inputs  map[given]map[record.Hash]bool
	example map[string]record.Verdict // by solver: Wrong if it has failed one, or else NotRun if one is missing
}

// given is a solver's answer. It has none for the runs that are missing.
type given struct{ solver, answer string }

func newVoters(runs []*record.Check, part int) *voters {
	v := &voters{part: part, inputs: map[given]map[record.Hash]bool{}, example: map[string]record.Verdict{}}
	for _, run := range runs {
		key := given{run.Solver, plainest(answerOf(run, part))}
		switch {
		case run.Example && run.Verdict == NotRun:
			v.example[run.Solver] = cmp.Or(v.example[run.Solver], NotRun)
		case run.Example:
			if key.answer == "" || !Same(key.answer, run.Parts[part].Expected) {
				v.example[run.Solver] = record.Wrong
			}
		case key.answer != "" || run.Verdict == NotRun:
			if v.inputs[key] == nil {
				v.inputs[key] = map[record.Hash]bool{}
			}
			v.inputs[key][run.Digest] = true
		}
	}
	return v
}

// answerOf is empty for a run that has crashed, or the like.
func answerOf(run *record.Check, part int) string {
	if !run.HasAnswered() || run.Parts[part] == nil {
		return ""
	}
	return run.Parts[part].Got
}

func (v *voters) rightOf(run *record.Check) right {
	answer := plainest(answerOf(run, v.part))
	repeats, missing := len(v.inputs[given{run.Solver, answer}]), len(v.inputs[given{solver: run.Solver}])
	switch {
	case v.example[run.Solver] == record.Wrong:
		return mayNotVote
	case run.Verdict == NotRun:
		return inDoubt
	case answer == "", answer == "0", repeats >= fewestRepeats:
		return mayNotVote
	case v.example[run.Solver] == NotRun, repeats+missing >= fewestRepeats:
		return inDoubt
	}
	return mayVote
}

// A poll has the votes on one part of one input.
type poll struct {
	choices []*choice
	voters  int // those in doubt too
	doubts  int
}

type choice struct {
	spelling      string // the shortest
	votes, doubts int
}

func (p *poll) count(run *record.Check, part int, r right) {
	if r == mayNotVote {
		return
	}
	c := p.choiceOf(answerOf(run, part))
	p.voters++
	if r == inDoubt {
		p.doubts++
		c.doubts++
	} else {
		c.votes++
	}
}

func (p *poll) choiceOf(answer string) *choice {
	for _, c := range p.choices {
		if Same(c.spelling, answer) {
			if cmp.Or(len(answer)-len(c.spelling), cmp.Compare(answer, c.spelling)) < 0 {
				c.spelling = answer
			}
			return c
		}
	}
	p.choices = append(p.choices, &choice{spelling: answer})
	return p.choices[len(p.choices)-1]
}

// majority is what at least two have given, and more than half of the voters, however the doubts turn out.
func (p *poll) majority() string {
	for _, c := range p.choices {
		if c.votes >= 2 && 2*c.votes > p.voters-c.doubts {
			return c.spelling
		}
	}
	return ""
}

func (p *poll) isOpen() bool { return p.doubts > 0 }

// isAgainst reports whether anyone has voted for another answer.
func (p *poll) isAgainst(answer string) bool {
	return len(p.choices) > 1 || len(p.choices) == 1 && !Same(p.choices[0].spelling, answer)
}

func (p *poll) tally() map[string]int {
	votes := map[string]int{}
	for _, c := range p.choices {
		if c.votes > 0 {
			votes[c.spelling] = c.votes
		}
	}
	return votes
}
