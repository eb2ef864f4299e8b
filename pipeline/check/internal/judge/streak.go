package judge

import "github.com/puzzlebatch/batch/pipeline/record"

// A Streak follows whether the majority gives one answer to every input of one part of a
// puzzle, as unfinished solvers that print 0 do. It is for the inputs that have no known answer.
type Streak struct {
	answer string // the majority's
	broken bool   // the majority has given another
	inputs map[record.Hash]bool
	given  map[string]map[string]bool // each solver's answers
}

// Add takes all runs on one input, once j has counted them. It reports whether
// their majority rests on the streak: it does if some run has not confirmed it.
func (s *Streak) Add(j *Judge, part int, runs []*record.Check) (atStake bool) {
	majority := j.polls[part].majority().Text
	switch {
	case s.broken || majority == "" || j.Known[part].By != "":
		return false
	case s.answer == "":
		*s = Streak{answer: majority, inputs: map[record.Hash]bool{}, given: map[string]map[string]bool{}}
	case s.answer != majority:
		*s = Streak{broken: true}
		return false
	}
	for _, run := range runs {
		answer := answerOf(run, part)
		s.inputs[run.Digest] = true
		atStake = atStake || run.Parts[part] != nil && answer != majority
		if s.given[run.Solver] == nil {
			s.given[run.Solver] = map[string]bool{}
		}
		if answer != "" {
			s.given[run.Solver][answer] = true
		}
	}
	return atStake
}

// IsBroken reports whether the majority has told two inputs apart. No later input changes that.
func (s *Streak) IsBroken() bool { return s.broken }

// IsRefuted reports whether another solver has told the inputs apart. It is for a streak that has had them all.
func (s *Streak) IsRefuted() bool {
	for _, answers := range s.given {
		// Two inputs may well share an answer, which a solver gets right only once.
		mayBeChance := len(s.inputs) == 2 && answers[s.answer]
		if len(s.inputs) > 1 && len(answers) > 1 && !mayBeChance {
			return true
		}
	}
	return false
}
