package view

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// writeJSON writes the report field by field, since encoding/json would hold all the results in memory.
// A result is the record that a log has for it.
func writeJSON(out *bufio.Writer, d *Document) error {
	fmt.Fprint(out, "{")
	for field, value := range reflect.ValueOf(d.Report).Fields() {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" || name == "results" || option == "omitzero" && value.IsZero() {
			continue
		}
		encoded, err := json.Marshal(value.Interface())
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%q:%s,", name, encoded)
	}
	fmt.Fprint(out, `"results":[`)
	var line bytes.Buffer
	log, separator := record.NewJSON(&line, record.Style{NoTime: true}), ""
	for result := range d.Results {
		line.Reset()
		log.Result(result)
		if err := log.Flush(); err != nil {
			return err
		}
		_, _ = out.WriteString(separator)
		_, _ = out.Write(bytes.TrimSpace(line.Bytes()))
		separator = ","
	}
	fmt.Fprintln(out, "]}")
	return nil
}
