package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/atomicfile"
	"github.com/puzzlebatch/batch/pipeline/internal/check/roster"
	"github.com/puzzlebatch/batch/pipeline/internal/judge"
	"github.com/puzzlebatch/batch/pipeline/internal/paths"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// accept records the answers that a case's majority has agreed on, or that its own solver alone has given.
func (w *writer) accept(c *testCase) {
	var answers inputs.Answers
	var alone [2]bool
	for part := range answers {
		var whyNot string
		answers[part], alone[part], whyNot = w.plan.answerToRecord(c, part)
		if strings.Contains(answers[part], "\n") {
			answers[part], whyNot = "", "it is a picture without letters"
		}
		if whyNot != "" {
			w.tally.warnOfAnswers(fmt.Sprintf("Part %d of %s was not recorded: %s.", part+1, c.source.Path, whyNot))
		}
	}
	files, err := w.plan.answersFor(c.source.Path).filesFor(c.source.Path, c.place)
	for _, file := range files {
		added, addErr := addAnswers(file, answers)
		if len(added) > 0 {
			w.plan.accepted = append(w.plan.accepted, paths.Absolute(file.Path))
		}
		for _, part := range added {
			w.tally.accepted++
			if alone[part] {
				w.tally.acceptedAlone++
			}
		}
		err = cmp.Or(err, addErr)
	}
	if err != nil {
		w.tally.warnOfAnswers(fmt.Sprintf("The answers of %s were not recorded: %v.", c.source.Path, err))
	}
}

// answerToRecord has neither an answer nor a reason for a part whose answer is known, or that nobody has answered.
func (p *plan) answerToRecord(c *testCase, part int) (answer string, alone bool, whyNot string) {
	for _, a := range c.attempts {
		given := a.judged.Parts[part]
		switch {
		case given == nil || c.known[part].JudgedBy != "" || c.isOurKind():
		case given.JudgedBy == record.ByMajority:
			return given.Expected, false, ""
		case given.Got == "" || !a.judged.HasAnswered():
		case given.Verdict != record.Unconfirmed:
			return "", false, "it is " + string(given.Verdict)
		case a.judged.Verdict == record.Wrong:
			whyNot = "its solver is wrong in the other part"
		case given.NoVote:
			whyNot = judge.Quote(given.Got) + " may come from an unfinished solver"
		case a.judged.PuzzleRuns > 0:
			whyNot = "the puzzle's other runs were left out"
		case p.ownInput(a.solver, c.puzzleName()) != c.source.Path || a.isForeign:
			whyNot = "only someone else's solver has answered"
		default:
			answer = given.Got
		}
	}
	if answer != "" {
		return answer, true, ""
	}
	return "", false, whyNot
}

// filesFor lists where an input's answers are recorded: as the pattern says, or else beside it.
func (f *answerFiles) filesFor(input string, place paths.Captures) (files []inputs.AnswerFile, err error) {
	if f.pattern == nil {
		return []inputs.AnswerFile{inputs.RefoutOf(input)}, nil
	}
	for _, place := range f.placesOf(place) {
		path := f.paths[f.pattern.Project(place)]
		if path == "" {
			if path, err = f.pattern.Fill(place); err != nil {
				return nil, err
			}
		}
		files = append(files, inputs.AnswerFile{Path: path, Part: paths.Number(place.Part)})
	}
	return files, nil
}

// addAnswers puts answers in one file, and lists the parts that it did not have. It changes none that the file has.
func addAnswers(file inputs.AnswerFile, agreed inputs.Answers) (added []int, err error) {
	if file.Part != 0 {
		agreed[2-file.Part] = ""
	}
	if agreed == (inputs.Answers{}) {
		return nil, nil
	}
	ctx := context.Background() // a verdict that is written has its answer recorded, even after a signal
	kept, err := inputs.ReadAnswers(ctx, []inputs.AnswerFile{file}, inputs.AnyText)
	for i, answer := range agreed {
		switch {
		case answer == "" || judge.Same(answer, kept[i]):
		case kept[i] != "":
			err = fmt.Errorf("%s has %s for part %d, not %s", file.Path, judge.Quote(kept[i]), i+1, judge.Quote(answer))
		default:
			added = append(added, i)
		}
	}
	if added == nil || err != nil {
		return nil, err
	}
	content, err := file.With(ctx, agreed)
	if err == nil {
		err = errors.Join(os.MkdirAll(filepath.Dir(file.Path), 0o777), atomicfile.Bytes(ctx, nil, file.Path, content))
	}
	if err != nil {
		return nil, err
	}
	return added, nil
}

// canAccept wants a file of its own for each input.
func canAccept(r *roster.Tree) error {
	if r.Answers == nil || r.Inputs == nil {
		return nil
	}
	all := paths.Captures{Year: "1", Day: "1", Owner: "owner"}
	if slices.ContainsFunc(r.Inputs.Patterns, func(p *paths.Pattern) bool { return p.Project(r.Answers.Project(all)) != p.Project(all) }) {
		return errors.New("--accept needs a file for each input: the answers pattern must have each {year}, {day} and {owner} that the inputs pattern has")
	}
	return nil
}

// haveOwnFiles refuses inputs such as input.1 and input.2, whose answers would go to one file.
func (p *plan) haveOwnFiles() error {
	files := p.answersToCome()
	slices.Sort(files)
	for i := 1; i < len(files); i++ {
		if files[i] == files[i-1] && p.answersFor(files[i]).pattern == nil {
			return fmt.Errorf("--accept needs a file for each input, but two would share %s; give a pattern with --answers", files[i])
		}
	}
	return nil
}

// answersToCome lists the files that may be written during the check.
func (p *plan) answersToCome() (files []string) {
	if !p.opts.Accept {
		return nil
	}
	for input, place := range p.places {
		own, _ := p.answersFor(input).filesFor(input, place) // recording meets the error again
		for _, file := range own {
			files = append(files, paths.Absolute(file.Path))
		}
	}
	return files
}
