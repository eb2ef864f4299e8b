package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/check/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/internal/solved"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// A testCase is one input, with what is known of its answers.
type testCase struct {
	source        record.Source
	place         paths.Captures // its year, day, part and owner
	isExample     bool
	puzzle        *solved.Puzzle
	warnings      []string      // about the input
	answerWarning string        // about the expected answers
	unsolved      [2]string     // why a part of one of our kinds has no answer
	builtin       time.Duration // what our solver took
	attempts      []*attempt

	// Once the case is dispatched, these are the writer's:
	judge   judge.Judge
	streaks [2]*judge.Streak // that its majorities rest on
	ended   int              // of the attempts
}

// newCase makes a case of a solved input, with an attempt for each of its solvers.
func (p *plan) newCase(ctx context.Context, in solved.Input) *testCase {
	r := in.Result
	p.nameOwner(&r.Source)
	c := &testCase{source: r.Source, place: p.places[r.Path], puzzle: in.Puzzle, warnings: r.Warnings}
	if place, isExample := p.examples[r.Path]; isExample && r.Owner == exampleOwner {
		c.place, c.isExample = place, true
	}
	c.place.Owner = r.Owner
	if p.group.Year != 0 {
		c.place.Year = cmp.Or(c.place.Year, strconv.Itoa(p.group.Year))
	}
	if c.isOurKind() {
		c.takeOurAnswers(r)
	}
	expected, err := p.expectedAnswers(ctx, c, r)
	if err != nil {
		c.answerWarning = fmt.Sprintf("The expected answers of %s cannot be read: %v.", r.Path, err)
	}
	c.takeExpectedAnswers(expected)
	c.judge.Earlier = p.baseline.answers[inputOfPuzzle{r.Digest, c.puzzleName()}]
	if c.isExample && !c.limitToKnownParts() {
		c.answerWarning = cmp.Or(c.answerWarning, fmt.Sprintf("The example %s was not run: no .refout file beside it has its answers.", r.Path))
		return c
	}
	c.attempts = p.attemptsAt(c)
	return c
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
			c.judge.Known[i] = judge.Reference{Text: part.String(), By: record.ByBuiltin}
		}
	}
}

func (c *testCase) takeExpectedAnswers(expected inputs.TextAnswers) {
	for i, text := range expected {
		switch ours := c.judge.Known[i].Text; {
		case text == "":
		case !c.isOurKind():
			c.judge.Known[i] = judge.Reference{Text: text, By: record.ByExpected}
		case ours != "" && digitsOf(text) != digitsOf(ours):
			c.answerWarning = fmt.Sprintf("For part %d of %s, %s is expected, but the built-in answer %s was used.", i+1, c.source.Path, text, ours)
		}
	}
}

// digitsOf passes over how a spreadsheet groups digits.
func digitsOf(number string) string {
	return string(slices.DeleteFunc([]byte(number), func(c byte) bool { return c < '0' || c > '9' }))
}

// puzzleName is as in "2020/11", as far as that is known.
func (c *testCase) puzzleName() string {
	switch {
	case c.place.Day == "":
		return ""
	case c.place.Year == "":
		return strconv.Itoa(paths.Number(c.place.Day))
	}
	return fmt.Sprintf("%d/%d", paths.Number(c.place.Year), paths.Number(c.place.Day))
}
