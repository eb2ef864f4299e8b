package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/check/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/check/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/check/internal/roster"
	"github.com/puzzlebatch/batch/pipeline/internal/whole"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// accept records the answers that a case's majority has agreed on.
func (w *writer) accept(c *testCase) {
	var agreed inputs.TextAnswers
	for part := range agreed {
		if right := c.judge.Right(part); right.By == record.ByMajority {
			agreed[part] = right.Text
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
func (f *answerFiles) add(place paths.Captures, agreed inputs.TextAnswers) (added int, err error) {
	part := paths.Number(place.Part)
	if part != 0 {
		agreed[2-part] = ""
	}
	if agreed == (inputs.TextAnswers{}) {
		return 0, nil
	}
	path, found := f.paths[f.pattern.Project(place)]
	if !found {
		path, err = f.pattern.Fill(place)
		if err != nil {
			return 0, err
		}
	}
	ctx := context.Background() // a verdict that is written has its answer recorded, even after a signal
	kept, err := inputs.TextAnswersIn(ctx, path, part)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("%s: %w", path, err)
	}

	err = nil
	var content []byte
	for i, answer := range agreed {
		switch {
		case answer == "" || answer == kept[i]:
		case kept[i] != "":
			return 0, fmt.Errorf("%s has %s for part %d, not %s", path, judge.Quote(kept[i]), i+1, judge.Quote(answer))
		case strings.Contains(answer, "\n"):
			err = fmt.Errorf("part %d is a picture without letters", i+1)
		default:
			kept[i] = answer
			added++
		}
		if part == 0 || part == i+1 {
			content = fmt.Appendln(content, cmp.Or(kept[i], "-"))
		}
	}
	if added == 0 {
		return 0, err
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), whole.Bytes(ctx, path, content)); err != nil {
		return 0, err
	}
	f.written = append(f.written, absolute(path))
	return added, err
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
	if !p.group.Accept {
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
