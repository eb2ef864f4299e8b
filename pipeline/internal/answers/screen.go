package answers

import (
	"strings"
	"unicode"

	"github.com/puzzlebatch/batch/inputs/text"
)

// A line is one line of the output, or a whole picture.
type line struct {
	text    string
	picture *finding
}

var color = text.Pattern(`\x1b\[[0-9;?]*[a-zA-Z]`)

func stripColor(output string) string {
	if !strings.Contains(output, "\x1b") {
		return output
	}
	return color().ReplaceAllString(output, "")
}

// screenLines leaves out colours, and the text that a carriage return wrote over.
func screenLines(output string) (lines []string) {
	for written := range strings.Lines(stripColor(output)) {
		written = strings.TrimRightFunc(written, unicode.IsSpace)
		lines = append(lines, written[strings.LastIndexByte(written, '\r')+1:])
	}
	return lines
}
