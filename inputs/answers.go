package inputs

import (
	"bytes"
	"cmp"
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

// Answers are the expected answers of parts 1 and 2; empty where none is known.
type Answers [2]string

// Or fills in the parts that are not known.
func (a Answers) Or(other Answers) Answers {
	return Answers{cmp.Or(a[0], other[0]), cmp.Or(a[1], other[1])}
}

// Numbers is for answers that were read as [WholeNumbers]. It is nil for a part that has none.
func (a Answers) Numbers() (numbers [2]*int64) {
	for part, answer := range a {
		if answer != "" {
			n, _ := strconv.ParseInt(answer, 10, 64) // the form has seen to that
			numbers[part] = &n
		}
	}
	return numbers
}

// IsAnswerFile reports whether a file's name is one of those that hold expected answers.
func IsAnswerFile(name string) bool {
	return strings.HasSuffix(name, ".refout") || strings.HasSuffix(name, "_answer.txt") ||
		name == "answers.txt" || name == "output1" || name == "output2"
}

func isAnswerFile(entry fs.DirEntry) bool { return IsAnswerFile(entry.Name()) }

// An AnswerFile holds both answers, or only that of one part.
type AnswerFile struct {
	Path string
	Part int // 1 or 2; 0 for both
}

// AnswerFilesBeside lists where people usually keep an input's answers, the foremost first.
func AnswerFilesBeside(path string) (files []AnswerFile) {
	dir, name := filepath.Split(path)
	if day, ok := strings.CutSuffix(stem(name), "_input"); ok {
		files = append(files, AnswerFile{dir + day + "a_answer.txt", 1}, AnswerFile{dir + day + "b_answer.txt", 2})
	}
	files = append(files, RefoutOf(path))
	// Examples lie in such folders too, so these count only for the input itself.
	if strings.EqualFold(stem(name), "input") {
		files = append(files, AnswerFile{dir + "answers.txt", 0}, AnswerFile{dir + "output1", 1}, AnswerFile{dir + "output2", 2})
	}
	return files
}

// RefoutOf is the file beside an input that has both its answers.
func RefoutOf(path string) AnswerFile {
	dir, name := filepath.Split(path)
	return AnswerFile{Path: dir + stem(name) + ".refout"}
}

// AnswersBeside reads the whole numbers that are expected of a file that a [Finder] has found.
func AnswersBeside(ctx context.Context, file File) (Answers, error) {
	if !file.hasAnswers {
		return Answers{}, nil
	}
	return ReadAnswers(ctx, AnswerFilesBeside(file.Path), WholeNumbers)
}

// ReadAnswers takes each part from the first file that has it. A file may be missing.
func ReadAnswers(ctx context.Context, files []AnswerFile, form AnswerForm) (answers Answers, err error) {
	for _, file := range files {
		if !slices.Contains(answers[:], "") {
			break
		}
		var own Answers
		data, err := file.read(ctx)
		if err == nil {
			own, err = file.parse(data, form)
		}
		if err != nil {
			return Answers{}, fmt.Errorf("%s: %w", filepath.Base(file.Path), err)
		}
		answers = answers.Or(own)
	}
	return answers, nil
}

// read takes a missing file for an empty one.
func (f AnswerFile) read(ctx context.Context) ([]byte, error) {
	data, err := readSmall(ctx, File{Path: f.Path}, headSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// None of these quotes the file: download caches keep secrets near their answers.
var (
	errOneOrTwo   = errors.New("one answer or two? Put each on a line of its own")
	errNotNumber  = errors.New("expected one answer, a whole number, for each part")
	errTooMany    = errors.New("expected one line for each part")
	errFirstEmpty = errors.New(`a line above the only answer is empty; if this answer is part 2's, write "-" there, or else remove that line`)
)

var (
	twoNumbers  = text.Pattern(`^(\d+)([,; \t]+)(\d+)$`)
	answerLabel = text.Pattern(`(?i)^(?:part|p|answer|star)\s*(?:(1|one|a)|(2|two|b))?\s*[:=]\s*`)
	lastComment = text.Pattern(`\s+(?:#|//)\s+\pL.*$`)
	commentLine = text.Pattern(`^(?:#+(?:\s|\pL|$)|//)`)
)

func (f AnswerFile) parse(data []byte, form AnswerForm) (answers Answers, err error) {
	if pair := twoNumbers().FindSubmatch(text.Trim(data)); pair != nil && f.Part == 0 {
		switch isList := bytes.ContainsAny(pair[2], ",;"); {
		case form == WholeNumbers && len(pair[1]) == 1 && len(pair[3]) == 3:
			return answers, errOneOrTwo
		case form == WholeNumbers, !isList:
			return Answers{string(pair[1]), string(pair[3])}, nil
		}
	}
	var lines []text.Line
	for line, part := range f.answerLines(data) {
		answer, err := form.parse(string(line.Text))
		switch {
		case form == WholeNumbers && (err != nil || part >= len(answers)):
			return Answers{}, line.Errorf(0, "%w", errNotNumber)
		case part >= len(answers):
			return Answers{}, line.Errorf(0, "%w", errTooMany)
		}
		answers[part], lines = answer, append(lines, line)
	}
	if f.Part == 0 && len(lines) == 1 && !answerLabel().Match(text.Trim(lines[0].Raw)) {
		for above := range text.Lines(data) {
			if above.Number < lines[0].Number && above.Blank() {
				return Answers{}, lines[0].Errorf(0, "%w", errFirstEmpty)
			}
		}
	}
	return answers, nil
}

// answerLines yields each line that has an answer, with only that as its Text, and its part, from 0. Lines too many are past the parts.
func (f AnswerFile) answerLines(data []byte) iter.Seq2[text.Line, int] {
	return func(yield func(text.Line, int) bool) {
		part := max(f.Part, 1) - 1
		for line := range text.Lines(data) {
			if label := answerLabel().FindSubmatch(line.Text); label != nil {
				line.Text = line.Text[len(label[0]):]
				if named := slices.IndexFunc(label[1:], func(name []byte) bool { return name != nil }); named >= 0 && f.Part == 0 {
					part = named
				}
			}
			if line.Blank() || commentLine().Match(line.Text) {
				continue
			}
			line.Text = line.Text[:len(line.Text)-len(lastComment().Find(line.Text))]
			if !yield(line, part) {
				return
			}
			part += 1 + f.Part
		}
	}
}

// With returns the file's text with answers for the parts that it lacks. All else in it stays.
func (f AnswerFile) With(ctx context.Context, more Answers) ([]byte, error) {
	data, err := f.read(ctx)
	lines := slices.Collect(strings.Lines(string(data)))
	next := max(f.Part, 1) - 1 // the part of a line that is added
	if twoNumbers().Match(text.Trim(data)) && !bytes.ContainsAny(data, ",;") {
		return data, err
	}
	for line, part := range f.answerLines(data) {
		if known, _ := AnyText.parse(string(line.Text)); part < len(more) && known == "" && more[part] != "" {
			lines[line.Number-1] = strings.Replace(lines[line.Number-1], string(line.Text), more[part], 1)
		}
		more[min(part, 1)], next = "", part+1
	}
	all := strings.Join(lines, "")
	if all != "" && !strings.HasSuffix(all, "\n") {
		all += "\n"
	}
	for part, answer := range more {
		switch {
		case f.Part != 0 && f.Part != part+1:
		case part == next && (answer != "" || len(data) == 0):
			all, next = all+cmp.Or(answer, "-")+"\n", next+1
		case answer != "":
			all += fmt.Sprintf("Part %d: %s\n", part+1, answer)
		}
	}
	return []byte(all), err
}
