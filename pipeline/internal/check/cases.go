package check

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A testCase is one input, with what is known of its answers.
type testCase struct {
	source     record.Source
	place      paths.Captures // its year, day, part and owner
	isExample  bool
	isWitness  bool // it was not asked for, but the votes on its puzzle depend on it
	isAccepted bool // its answers are to be recorded
	puzzle     *solved.Puzzle

	known         [2]record.CheckedPart // the answers that are built in or expected
	warnings      []string              // about the input
	answerWarning string                // about the expected answers
	unsolved      [2]string             // why a part of one of our kinds has no answer
	builtin       time.Duration         // what our solver took

	attempts      []*attempt
	ended, judged int // of the attempts; the writer's
}

// newCase makes a case of a solved input, with an attempt for each of its solvers. It fails if the expected answers cannot be read.
func (p *plan) newCase(ctx context.Context, in solved.Input) (*testCase, error) {
	r := in.Result
	c := &testCase{source: r.Source, place: p.places[r.Path], puzzle: in.Puzzle, warnings: r.Warnings, isWitness: p.witnesses[r.Path]}
	if place, isExample := p.examples[r.Path]; isExample {
		c.place, c.isExample = place, true
	}
	c.place.Owner, c.isAccepted = r.Owner, p.opts.Accept && !c.isWitness && !c.isExample
	if c.isOurKind() {
		c.takeOurAnswers(r)
	}
	expected, err := p.expectedAnswers(ctx, c, r)
	switch {
	case err != nil && !c.isOurKind():
		return nil, fmt.Errorf("the expected answers cannot be read: %w", err)
	case err != nil:
		c.answerWarning = fmt.Sprintf("The expected answers of %s cannot be read: %v.", r.Path, err)
	}
	c.takeExpectedAnswers(expected)
	if c.isExample && !c.limitToKnownParts() {
		c.answerWarning = fmt.Sprintf("The example %s was not run: no .refout file beside it has its answers.", r.Path)
		return c, nil
	}
	c.attempts = p.attemptsAt(c)
	return c, nil
}

// nameOwner prefers what the pattern of inputs has captured to what the pipeline has guessed.
func (p *plan) nameOwner(input *record.Source) {
	if _, byFlag := inputs.OwnerBy(p.cfg.Owner, input.Path); !byFlag {
		place := p.places[input.Path]
		input.Owner = cmp.Or(place.Owner, place.Name, input.Owner)
	}
}

func (c *testCase) isOurKind() bool { return c.puzzle.Kind != nil }

func (c *testCase) takeOurAnswers(r *record.Result) {
	c.builtin = r.Elapsed
	if own := c.puzzle.Kind; own.Day != 0 {
		c.place.Year = strconv.Itoa(own.Year)
		c.place.Day = cmp.Or(c.place.Day, strconv.Itoa(own.Day))
	}
	for i, part := range r.Parts() {
		if part.Answer == nil {
			c.unsolved[i] = part.Outcome
		} else {
			c.known[i] = record.CheckedPart{Expected: part.String(), JudgedBy: record.ByBuiltin}
		}
	}
}

func (c *testCase) takeExpectedAnswers(expected inputs.Answers) {
	for i, text := range expected {
		switch ours := c.known[i].Expected; {
		case text == "":
		case !c.isOurKind():
			c.known[i] = record.CheckedPart{Expected: text, JudgedBy: record.ByExpected}
		case ours != "" && !judge.Same(text, ours):
			c.answerWarning = fmt.Sprintf("For part %d of %s, %s is expected, but the built-in answer %s was used.", i+1, c.source.Path, text, ours)
		}
	}
}

// limitToKnownParts reports whether an example has any answer.
func (c *testCase) limitToKnownParts() bool {
	first, second := c.known[0].JudgedBy != "", c.known[1].JudgedBy != ""
	switch {
	case first && !second:
		c.place.Part = "1"
	case second && !first:
		c.place.Part = "2"
	}
	return first || second
}

// whyUnanswerable is empty unless a run is for a part that has no answer.
func (c *testCase) whyUnanswerable(run *record.Check) string {
	for i, why := range c.unsolved {
		if why != "" && run.Wants(i) {
			return fmt.Sprintf("part %d has no answer: %s", i+1, why)
		}
	}
	return ""
}

func (c *testCase) puzzleName() string { return c.place.Puzzle() }
