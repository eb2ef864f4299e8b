package inputs

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/puzzlebatch/batch/inputs/text"
)

// An AnswerTable holds expected answers by path. It is safe for concurrent use.
type AnswerTable struct {
	dir    string
	form   AnswerForm
	rows   []*answerRow
	byPath map[string]*answerRow
}

type answerRow struct {
	path    string
	answers Answers
	used    atomic.Bool
}

// ParseAnswerTable reads CSV with the columns path, part1 and part2. A header is
// optional; with one, the columns may come in any order and among others.
// Semicolons, tabs or bars may stand for the commas. dir is where the table lies.
func ParseAnswerTable(data []byte, dir string, form AnswerForm) (*AnswerTable, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	t := &AnswerTable{dir: dir, form: form, byPath: map[string]*answerRow{}}
	rows, err := splitTable(data)
	if err != nil {
		return nil, err
	}
	columns, width := [3]int{0, 1, 2}, 3
	if header := slices.IndexFunc(rows, tableRow.isHeader); header >= 0 {
		// What stands above is a title, unless it reads as data: then tables were joined.
		for _, r := range rows[:header] {
			if answer, _ := WholeNumbers.parse(r.cell(1).text); answer != "" && len(r) >= width {
				if err := t.add(r, columns, width); err != nil {
					return nil, err
				}
			}
		}
		rows = rows[header:]
		columns, width = rows[0].columns(), len(rows[0])
		if err := rows[0].checkHeader(); err != nil {
			return nil, err
		}
	}
	for _, r := range rows {
		if err := t.add(r, columns, width); err != nil {
			return nil, err
		}
	}
	if len(t.rows) == 0 {
		return nil, errors.New("no row has a path and an answer; expected path,part1,part2")
	}
	return t, nil
}

func (t *AnswerTable) add(r tableRow, columns [3]int, width int) error {
	name := r.cell(columns[0]).text
	if r.isHeader() || strings.Trim(r.joined(), "-:= ") == "" || r.joined() == name && (name[0] == '#' || text.IsFence([]byte(name))) {
		return nil
	}
	row := &answerRow{path: name}
	if name == "" || len(r) == 1 {
		return r.cell(0).errorf("expected a path and its answers")
	}
	if width < len(r) && r[width:].joined() != "" {
		return r.cell(width).errorf("this row has more than %d cells; quote a path or a number that holds a comma", width)
	}
	for part := range row.answers {
		c := r.cell(columns[part+1])
		answer, err := t.form.parse(c.text)
		if t.form == AnyText && strings.Contains(answer, "E+") && scientific().MatchString(answer) {
			if answer, err = digitsOf(answer); err != nil {
				err = errors.New("a spreadsheet has rounded this number; format its cell as text, and enter it again")
			}
		}
		if err != nil {
			return c.errorf("%v", err)
		}
		row.answers[part] = answer
	}
	key := pathKey(name)
	if earlier, twice := t.byPath[key]; twice {
		if earlier.answers != row.answers {
			return r.cell(columns[0]).errorf("%s is listed twice, with different answers", text.Quote(name))
		}
		return nil
	}
	t.rows = append(t.rows, row)
	t.byPath[key] = row
	return nil
}

// pathKey also takes paths from Windows, and those that a CSV of ours guarded with an apostrophe.
func pathKey(p string) string {
	return path.Clean(strings.ReplaceAll(strings.TrimPrefix(p, "'"), `\`, "/"))
}

// Lookup finds a file by its path as given, in full, from the table's directory, or below the root. A nil table has no answers.
func (t *AnswerTable) Lookup(file File) Answers {
	if t == nil {
		return Answers{}
	}
	absolute, _ := filepath.Abs(file.Path) // a failure leaves keys that match nothing
	relative, _ := filepath.Rel(t.dir, absolute)
	for _, p := range [...]string{file.Path, absolute, relative, file.Job} {
		if row, ok := t.byPath[pathKey(p)]; ok {
			row.used.Store(true)
			return row.answers
		}
	}
	return Answers{}
}

// Warnings has a sentence if there are rows that no Lookup has found.
func (t *AnswerTable) Warnings() []string {
	if t == nil {
		return nil
	}
	unused := slices.DeleteFunc(slices.Clone(t.rows), func(row *answerRow) bool { return row.used.Load() })
	if len(unused) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The expected answers for %s were not used: no such input was solved. Unused rows: %d.", text.Quote(unused[0].path), len(unused))}
}

// ReadAnswerTable is [ParseAnswerTable] for a file.
func ReadAnswerTable(ctx context.Context, path string, form AnswerForm) (*AnswerTable, error) {
	data, err := ReadFile(ctx, path)
	if err != nil {
		return nil, err
	}
	return ParseAnswerTable(data, filepath.Dir(path), form)
}
