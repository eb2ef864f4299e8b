package inputs

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlebatch/batch/inputs/text"
)

type tableCell struct {
	text         string
	line, column int
}

func (c tableCell) errorf(format string, args ...any) error {
	return &text.Error{Line: c.line, Column: c.column, Cause: fmt.Errorf(format, args...)}
}

type tableRow []tableCell

func (r tableRow) cell(i int) tableCell {
	if i < 0 || i >= len(r) {
		return tableCell{line: r[0].line, column: 1}
	}
	return r[i]
}

func (r tableRow) joined() string {
	var all strings.Builder
	for _, c := range r {
		all.WriteString(c.text)
	}
	return all.String()
}

var withoutSpacing = strings.NewReplacer(" ", "", "_", "", "-", "", "\u00a0", "")

// columns finds path, part1 and part2 in a header; -1 where one is missing.
func (r tableRow) columns() (at [3]int) {
	for i, names := range [][]string{{"path", "file", "filename", "input", "job"}, {"part1", "partone", "answer1", "p1", "part1answer"}, {"part2", "parttwo", "answer2", "p2", "part2answer"}} {
		at[i] = slices.IndexFunc(r, func(c tableCell) bool { return slices.Contains(names, withoutSpacing.Replace(strings.ToLower(c.text))) })
	}
	return at
}

func (r tableRow) isHeader() bool {
	at := r.columns()
	return at[0] >= 0 && max(at[1], at[2]) >= 0
}

// checkHeader keeps a misspelt column from leaving its part unchecked in silence.
func (r tableRow) checkHeader() error {
	at := r.columns()
	for i, c := range r {
		if missing := slices.Index(at[:], -1); missing > 0 && !slices.Contains(at[:], i) && strings.Contains(c.text, strconv.Itoa(missing)) {
			return c.errorf("no column is called part%d; is it %s?", missing, text.Quote(c.text))
		}
	}
	return nil
}

// splitTable cuts data into cells at whichever separator the most lines have.
func splitTable(data []byte) (rows []tableRow, err error) {
	reader := csv.NewReader(bytes.NewReader(data))
	reader.FieldsPerRecord, reader.LazyQuotes = -1, true
	most := 0
	for _, separator := range "\t;|," {
		lines := 0
		for line := range text.Lines(data) {
			if bytes.ContainsRune(line.Raw, separator) {
				lines++
			}
		}
		if lines > most {
			reader.Comma, most = separator, lines
		}
	}
	reader.TrimLeadingSpace = reader.Comma != '\t'
	for {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		row := make(tableRow, len(fields))
		for i, field := range fields {
			row[i] = tableCell{text: string(text.Trim([]byte(field)))}
			row[i].line, row[i].column = reader.FieldPos(i)
		}
		rows = append(rows, row)
	}
}
