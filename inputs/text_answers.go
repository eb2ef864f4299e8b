package inputs

import (
	"context"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

// TextAnswers are the expected answers of any puzzle, as they are written; empty where none is known.
type TextAnswers [2]string

// answerText drops only the apostrophe with which a spreadsheet keeps text from becoming a number.
func answerText(cell string) string {
	cell = strings.TrimPrefix(string(text.Trim([]byte(cell))), "'")
	switch strings.ToLower(cell) {
	case "-", "?", "n/a", "#n/a":
		return ""
	}
	return cell
}

// IsAnswerFile reports whether a file's name is one of those that hold expected answers.
func IsAnswerFile(name string) bool {
	return strings.HasSuffix(name, ".refout") || strings.HasSuffix(name, "_answer.txt") ||
		name == "answers.txt" || name == "output1" || name == "output2"
}

// TextAnswersBeside is [AnswersBeside] for answers that need not be numbers.
func TextAnswersBeside(ctx context.Context, path string) (TextAnswers, error) {
	return answersBeside(ctx, path, parseTextAnswers)
}

func parseTextAnswers(data []byte, room []string) error {
	if words := strings.Fields(string(data)); len(room) == 2 && len(words) == 2 && twoAnswers().MatchString(words[0]+" "+words[1]) {
		copy(room, words)
		return nil
	}
	for line, part := range answerLines(data, len(room)) {
		if part >= len(room) {
			return line.Errorf(0, "expected one line for each part")
		}
		room[part] = answerText(string(line.Text))
	}
	return nil
}

// TextAnswersIn reads a file with both answers, or with only that of the given part, 1 or 2.
func TextAnswersIn(ctx context.Context, path string, part int) (answers TextAnswers, err error) {
	room := answers[:]
	if part != 0 {
		room = answers[part-1 : part]
	}
	content, err := (&Reader{MaxSize: headSize}).Read(ctx, File{Path: path})
	if err != nil {
		return answers, err
	}
	err = parseTextAnswers(content.Text, room)
	return answers, err
}
