package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// expectedAnswers takes each part from the first that has it: the table, the log, the files of the pattern, and those beside the input.
func (p *plan) expectedAnswers(ctx context.Context, c *testCase, r *record.Result) (inputs.Answers, error) {
	var given inputs.Answers
	var files []inputs.AnswerFile
	if !c.isExample {
		given = p.expected.Lookup(inputs.File{Path: r.Path, Job: r.Job}).Or(p.expectedByLog.RightAnswers(r.Digest, c.puzzleName()))
		files = p.answersFor(r.Path).existing(c.place)
	}
	// The pipeline has looked beside an input of our own kinds already.
	if r.Path != inputs.Stdin && (r.Kind == "" || r.Wrong()) {
		files = append(files, inputs.AnswerFilesBeside(r.Path)...)
	}
	if !slices.Contains(given[:], "") {
		return given, nil
	}
	filed, err := inputs.ReadAnswers(ctx, files, inputs.AnyText)
	return given.Or(filed), err
}

// answerFiles are the files that the pattern for the answers has found.
type answerFiles struct {
	pattern *paths.Pattern            // nil if there is none
	paths   map[paths.Captures]string // by their projections
}

func (p *plan) answersFor(input string) *answerFiles { return p.answers[p.roster.TreeOf(input)] }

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

func (f *answerFiles) existing(input paths.Captures) (files []inputs.AnswerFile) {
	for _, place := range f.placesOf(input) {
		if path, found := f.paths[f.pattern.Project(place)]; found {
			files = append(files, inputs.AnswerFile{Path: path, Part: paths.Number(place.Part)})
		}
	}
	return files
}
