package record

import (
	"bytes"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A Format is one in which records are written.
type Format int

// The formats.
const (
	NoRecords Format = iota
	JSON
	ForPeople // a table or CSV, which cannot be read back
)

// How each format begins.
const (
	jsonOpening     = `{"level":"info","v":1,"event":"start"`
	csvOpening      = "path,job,owner,kind,status,"
	tableOpening    = "KIND      PART 1"
	automataOpening = "KIND      RESULT"
)

// FormatOf tells what we have written by its first bytes.
func FormatOf(head []byte) Format {
	opens := func(opening string) bool { return bytes.HasPrefix(text.TrimLeft(head), []byte(opening)) }
	switch {
	case opens(jsonOpening):
		return JSON
	case opens(csvOpening), opens(tableOpening), opens(automataOpening):
		return ForPeople
	}
	return NoRecords
}

// IsCutOffLog reports whether a whole file is no more than the first bytes of a log.
func IsCutOffLog(data []byte) bool { return bytes.HasPrefix([]byte(jsonOpening), data) }
