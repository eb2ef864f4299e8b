package record

import (
	"errors"
	"fmt"
	"time"

	"github.com/goccy/go-json" // see BenchmarkDecode
)

// A Decoder reads records. The zero value reads all of each.
type Decoder struct {
	// SkipParams leaves a result's Params empty, though not nil if it has any. That saves a third of the time.
	SkipParams bool
}

// A resultLine is a result as it is written. Nearly every line is one, so every line is first read as one.
type resultLine struct {
	V     int    `json:"v"`
	Event string `json:"event"`
	Result

	exactNames
	ElapsedUS int64 `json:"elapsed_us"`
}

// skipped takes the place of a field that only has to be noticed.
type skipped struct{}

func (d Decoder) asResult(line []byte) (*resultLine, error) {
	if !d.SkipParams {
		r := new(resultLine)
		return r, json.Unmarshal(line, r)
	}
	var r struct {
		resultLine
		Params *skipped `json:"params"`
	}
	err := json.Unmarshal(line, &r)
	if r.Params != nil {
		r.resultLine.Params = Params{}
	}
	return &r.resultLine, err
}

var errNotRecord = errors.New("not a record of a result log, which has one whole record on each line")

var errNotJSON = errors.New("a table or CSV cannot be read back; write the log with --format json")

// Decode reads one record. It keeps no reference to the line.
func (d Decoder) Decode(line []byte) (Entry, error) {
	r, err := d.asResult(line)
	switch {
	case r.V >= 1 && r.Event != "":
	case FormatOf(line) == ForPeople:
		return Entry{}, errNotJSON
	case err != nil:
		return Entry{}, fmt.Errorf("%w: %w", errNotRecord, err)
	default:
		return Entry{}, errNotRecord
	}
	switch r.Event {
	case "start":
		e := Entry{Start: new(Start)}
		return e, json.Unmarshal(line, e.Start)
	case "summary":
		e := Entry{Summary: new(Summary)}
		return e, json.Unmarshal(line, e.Summary)
	case "reads":
		e := Entry{Reads: new(Reads)}
		return e, json.Unmarshal(line, e.Reads)
	case "check":
		e := Entry{Check: new(Check)}
		return e, e.Check.UnmarshalJSON(line)
	case "run":
		e := Entry{Unjudged: new(Check)}
		return e, e.Unjudged.UnmarshalJSON(line)
	case "result":
		r.restore(&r.Source)
		r.Elapsed = time.Duration(r.ElapsedUS) * time.Microsecond
		if r.Job == "" {
			r.Job = r.Path
		}
		return Entry{Result: &r.Result}, err
	}
	return Entry{}, nil // an unknown event may use known names for other types
}
