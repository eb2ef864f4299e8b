package output

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// writeJSON adds the results one by one, since encoding/json would hold them all in memory. A result is the record that a log has for it.
func writeJSON(out *bufio.Writer, d *Document) error {
	fields, err := json.Marshal(d.Fields)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, `%s,"results":[`, bytes.TrimSuffix(fields, []byte("}")))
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
