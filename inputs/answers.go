package inputs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// Answers are the expected answers of parts 1 and 2; nil where none is known.
type Answers [2]*int64

func isAnswerFile(entry fs.DirEntry) bool { return IsAnswerFile(entry.Name()) }

// A convention names the file with both answers, or the two files with one each.
type convention []string

func conventions(name string) (list []convention) {
	if day, ok := strings.CutSuffix(stem(name), "_input"); ok {
		list = append(list, convention{day + "a_answer.txt", day + "b_answer.txt"})
	}
	list = append(list, convention{stem(name) + ".refout"})
	// Examples lie in such folders too, so these count only for the input itself.
	if strings.EqualFold(stem(name), "input") {
		list = append(list, convention{"answers.txt"}, convention{"output1", "output2"})
	}
	return list
}

// AnswersBeside looks for a file's expected answers where people usually keep them.
func AnswersBeside(ctx context.Context, file File) (Answers, error) {
	if !file.hasAnswers {
		return Answers{}, nil
	}
	return answersBeside(ctx, file.Path, parseAnswers)
}

// answersBeside takes the first convention that gives any answer. parse fills its room, which is for one part or for both.
func answersBeside[T comparable](ctx context.Context, path string, parse func(data []byte, room []T) error) ([2]T, error) {
	var answers, none [2]T
	dir, name := filepath.Split(path)
	for _, names := range conventions(name) {
		for part, name := range names {
			room := answers[:]
			if len(names) > 1 {
				room = answers[part : part+1]
			}
			content, err := (&Reader{MaxSize: headSize}).Read(ctx, File{Path: dir + name})
			if err == nil {
				err = parse(content.Text, room)
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return none, &answersError{name, err}
			}
		}
		if answers != none {
			break
		}
	}
	return answers, nil
}

var answerLine = text.Pattern(`(?i)^(?:(?:part|p|answer|star)\s*(1|2|one|two|a|b)?\s*[:=]\s*)?(.*)$`)

var twoAnswers = text.Pattern(`^(\d+)[,; \t]+(\d+)$`)

// Neither quotes the file: download caches keep secrets near their answers.
var (
	errOneOrTwo   = errors.New("one answer or two? Put each on a line of its own")
	errNotAnswers = errors.New("expected one answer, a whole number, for each part")
)

func parseAnswers(data []byte, room []*int64) error {
	if found := twoAnswers().FindSubmatch(text.Trim(data)); found != nil && len(room) == 2 {
		if len(found[1]) == 1 && len(found[2]) == 3 {
			return errOneOrTwo
		}
		data = bytes.Join(found[1:], []byte{'\n'})
	}
	for line, part := range answerLines(data, len(room)) {
		answer, err := parseAnswer(string(line.Text))
		if err != nil || part >= len(room) {
			return line.Errorf(0, "%w", errNotAnswers)
		}
		room[part] = answer
	}
	return nil
}

// answerLines yields each line that has an answer, with only that as its Text, and the part that it is for.
func answerLines(data []byte, parts int) iter.Seq2[text.Line, int] {
	return func(yield func(text.Line, int) bool) {
		part := 0
		for line := range text.Lines(data) {
			found := answerLine().FindSubmatch(line.Text)
			switch label := strings.ToLower(string(found[1])); {
			case parts == 1:
			case label == "1" || label == "one" || label == "a":
				part = 0
			case label != "":
				part = 1
			}
			line.Text = found[2]
			if line.Blank() {
				continue // the answer stands below its label
			}
			if !yield(line, part) {
				return
			}
			part++
		}
	}
}

var (
	wholeNumber   = text.Pattern(`^\+?(\d+)(?:[.,]00?)?$`)
	scientific    = text.Pattern(`^(\d)[.,]?(\d*)[eE]\+?(\d\d?)$`)
	groupedNumber = text.Pattern(`^([1-9]\d{0,2}(?:[,.' \x{A0}\x{202F}’]\d{3})+)(?:[.,]00?)?$`)
)

// parseAnswer reads a whole number as people and spreadsheets write it. An
// answer is never a fraction, so 2.265 can only be 2265.
func parseAnswer(s string) (*int64, error) {
	s = strings.TrimPrefix(string(text.Trim([]byte(s))), "'")
	switch strings.ToLower(s) {
	case "", "-", "?", "null", "none", "na", "nan", "n/a", "#n/a":
		return nil, nil //nolint:nilnil // no answer is known, which is no fault
	}
	// Scientific notation is taken only if it has not rounded any digit away.
	if found := scientific().FindStringSubmatch(s); found != nil {
		if exponent, _ := strconv.Atoi(found[3]); exponent <= len(found[2]) && strings.Trim(found[2][exponent:], "0") == "" {
			s = found[1] + found[2][:exponent]
		}
	}
	found := wholeNumber().FindStringSubmatch(s)
	if found == nil {
		found = groupedNumber().FindStringSubmatch(s)
	}
	if found == nil {
		return nil, fmt.Errorf("%s is not a whole number", text.Quote(s))
	}
	digits := slices.Collect(runs(found[1], isDigit))
	n, err := strconv.ParseInt(strings.Join(digits, ""), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("%s is too large", text.Quote(s))
	}
	return &n, nil
}
