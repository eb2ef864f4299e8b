package check

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/atomicfile"
	"github.com/puzzlebatch/batch/pipeline/internal/check/roster"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// accept records the answers that a case's majority has agreed on.
func (w *writer) accept(c *testCase) {
	var agreed inputs.Answers
	for _, a := range c.attempts {
		for i, p := range a.judged.Parts {
			switch {
			case p == nil || p.JudgedBy != record.ByMajority || agreed[i] != "":
			case strings.Contains(p.Expected, "\n"):
				w.tally.warnOfAnswers(fmt.Sprintf("Part %d of %s was not recorded: it is a picture without letters.", i+1, c.source.Path))
			default:
				agreed[i] = p.Expected
			}
		}
	}
	for _, place := range w.plan.answers.placesOf(c.place) {
		added, err := w.plan.answers.add(place, agreed)
		w.tally.accepted += added
		if err != nil {
			w.tally.warnOfAnswers(fmt.Sprintf("The answers of %s were not recorded: %v.", c.source.Path, err))
		}
	}
}

// add puts answers in one file, and counts those that it did not have. It changes none that the file has.
func (f *answerFiles) add(place paths.Captures, agreed inputs.Answers) (added int, err error) {
	file := inputs.AnswerFile{Path: f.paths[f.pattern.Project(place)], Part: paths.Number(place.Part)}
	if file.Part != 0 {
		agreed[2-file.Part] = ""
	}
	if agreed == (inputs.Answers{}) {
		return 0, nil
	}
	if file.Path == "" {
		if file.Path, err = f.pattern.Fill(place); err != nil {
			return 0, err
		}
	}
	ctx := context.Background() // a verdict that is written has its answer recorded, even after a signal
	kept, err := inputs.ReadAnswers(ctx, []inputs.AnswerFile{file}, inputs.AnyText)
	for i, answer := range agreed {
		switch {
		case answer == "" || judge.Same(answer, kept[i]):
		case kept[i] != "":
			err = fmt.Errorf("%s has %s for part %d, not %s", file.Path, judge.Quote(kept[i]), i+1, judge.Quote(answer))
		default:
			added++
		}
	}
	if added == 0 || err != nil {
		return 0, err
	}
	content, err := file.With(ctx, agreed)
	if err == nil {
		err = errors.Join(os.MkdirAll(filepath.Dir(file.Path), 0o777), atomicfile.Bytes(ctx, nil, file.Path, content))
	}
	if err != nil {
		return 0, err
	}
	f.written = append(f.written, absolute(file.Path))
	return added, nil
}

// canAccept wants a file of its own for each input.
func canAccept(r *roster.Roster) error {
	if r.Answers == nil {
		return errors.New("--accept needs a pattern for the answers: use --answers PATTERN, or answers in the solvers file")
	}
	all := paths.Captures{Year: "1", Day: "1", Owner: "owner"}
	if r.Inputs == nil {
		return nil
	}
	if r.Inputs.Project(r.Answers.Project(all)) != r.Inputs.Project(all) {
		return errors.New("--accept needs a file for each input: the answers pattern must have each {year}, {day} and {owner} that the inputs pattern has")
	}
	return nil
}

// answersToCome lists the files that may be written during the check.
func (p *plan) answersToCome() (files []string) {
	if !p.opts.Accept {
		return nil
	}
	for _, input := range p.places {
		for _, place := range p.answers.placesOf(input) {
			if path, err := p.answers.pattern.Fill(place); err == nil {
				files = append(files, absolute(path))
			}
		}
	}
	return files
}
