package check

import (
	"cmp"
	"context"
	"fmt"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// expectedAnswers asks the table, the log, the files of the pattern and those beside the input, in that order.
func (p *plan) expectedAnswers(ctx context.Context, c *testCase, r *record.Result) (answers inputs.TextAnswers, err error) {
	if c.isExample {
		return inputs.TextAnswersBeside(ctx, r.Path)
	}
	if p.group.Expect != nil {
		if answers, ok := p.group.Expect.LookupText(inputs.File{Path: r.Path, Job: r.Job}); ok {
			return answers, nil
		}
	}
	filed, err := p.answers.read(ctx, c.place)
	answers = merged(p.expectedByLog[inputOfPuzzle{r.Digest, c.puzzleName()}], filed)
	// The pipeline has looked beside an input of our own kinds already.
	if err != nil || r.Path == inputs.Stdin || r.Kind != "" && !r.Wrong() {
		return answers, err
	}
	beside, err := inputs.TextAnswersBeside(ctx, r.Path)
	return merged(answers, beside), err
}

// merged prefers the first, part by part.
func merged(first, second inputs.TextAnswers) inputs.TextAnswers {
	return inputs.TextAnswers{cmp.Or(first[0], second[0]), cmp.Or(first[1], second[1])}
}

// loggedAnswers go by an input's content, so that an input that has changed since the log has none.
type loggedAnswers map[inputOfPuzzle]inputs.TextAnswers

type inputOfPuzzle struct {
	digest record.Hash
	puzzle string
}

func readLoggedAnswers(ctx context.Context, path string) (loggedAnswers, error) {
	logged := loggedAnswers{}
	return logged, readChecks(ctx, path, func(e record.Entry) {
		if e.Check != nil {
			logged.add(e.Check)
		}
	})
}

// add takes the answers that a check was judged by.
func (logged loggedAnswers) add(c *record.Check) {
	answers := logged[inputOf(c)]
	for i, part := range c.Parts {
		if part != nil {
			answers[i] = cmp.Or(part.ExpectedText, answers[i])
		}
	}
	logged[inputOf(c)] = answers
}

// answerFiles are the files that the pattern for the answers has found.
type answerFiles struct {
	pattern *paths.Pattern            // nil if there is none
	paths   map[paths.Captures]string // by their projections
	written []string                  // by the writer, with --accept
}

func findAnswerFiles(pattern *paths.Pattern) (*answerFiles, error) {
	files := &answerFiles{pattern: pattern, paths: map[paths.Captures]string{}}
	if pattern == nil {
		return files, nil
	}
	matches, err := pattern.Find(false)
	for _, m := range matches {
		key := pattern.Project(m.Captures)
		if other, twice := files.paths[key]; twice {
			return nil, fmt.Errorf("%s and %s hold the answers for the same input", other, m.Path)
		}
		files.paths[key] = m.Path
	}
	return files, err
}

// placesOf lists what the files for an input capture: one with both answers, or one for each part.
func (f *answerFiles) placesOf(input paths.Captures) []paths.Captures {
	first, second := input, input
	first.Part, second.Part = "1", "2"
	input.Part = ""
	switch {
	case f.pattern == nil:
		return nil
	case f.pattern.Has("part"):
		return []paths.Captures{first, second}
	}
	return []paths.Captures{input}
}

func (f *answerFiles) read(ctx context.Context, input paths.Captures) (answers inputs.TextAnswers, err error) {
	for _, place := range f.placesOf(input) {
		if path, found := f.paths[f.pattern.Project(place)]; found {
			own, err := inputs.TextAnswersIn(ctx, path, paths.Number(place.Part))
			if err != nil {
				return inputs.TextAnswers{}, fmt.Errorf("%s: %w", path, err)
			}
			answers = merged(answers, own)
		}
	}
	return answers, nil
}
