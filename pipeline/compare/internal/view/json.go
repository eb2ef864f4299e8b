package view

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/puzzlebatch/batch/pipeline/compare/internal/section"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// writeJSON writes the report member by member, since encoding/json would hold all the results in memory.
func writeJSON(r *section.Report, out *bufio.Writer, _ string) error {
	members := []struct {
		name    string
		value   any
		present bool
	}{
		{"v", r.Version, true},
		{"title", r.Title, r.Title != ""},
		{"warnings", r.Warnings, true},
		{"examples_left_out", r.Examples, r.Examples != 0},
		{"changes", r.Changes, r.Changes != nil},
		{"odd", r.Odd, true},
		{"same_input", r.SameInput, true},
		{"same_answer", r.SameAnswer, true},
		{"kinds", r.Kinds, true},
		{"sweeps", r.Sweeps, true},
		{"solvers", r.Solvers, r.Solvers != nil},
		{"checks", r.Checks, r.Checks != nil},
	}
	fmt.Fprint(out, "{")
	for _, m := range members {
		value, err := json.Marshal(m.value)
		if err != nil {
			return err
		}
		if m.present {
			fmt.Fprintf(out, "%q:%s,", m.name, value)
		}
	}
	fmt.Fprint(out, `"results":[`)
	var line bytes.Buffer
	log, separator := record.NewJSON(&line, record.Style{NoTime: true}), ""
	for result := range r.AllResults(record.Decoder{}) {
		line.Reset()
		log.Result(result)
		if err := log.Flush(); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s%s", separator, bytes.TrimSpace(line.Bytes()))
		separator = ","
	}
	fmt.Fprintln(out, "]}")
	return nil
}
