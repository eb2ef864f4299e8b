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

// abridged keeps of a flood only the first and the last lines with a label, and what follows each. All of it would take minutes and gigabytes.
func abridged(output string) (kept string, isAbridged bool) {
	const mostBytes, mostLines, longestLine, keptLines, tallestPicture = 2 << 20, 50_000, 1000, 1000, 16
	if len(output) <= mostBytes && strings.Count(output, "\n") <= mostLines {
		return output, false
	}
	var first, last []string
	toKeep := 0
	for written := range strings.Lines(output) {
		if len(written) >= longestLine {
			continue
		}
		if len(written) > len("p1\n") && label.marks(line{text: stripColor(written)}) {
			toKeep = 1 + tallestPicture
		}
		switch toKeep--; {
		case toKeep < 0:
		case len(first) < keptLines:
			first = append(first, written)
		default:
			last = append(last[max(0, len(last)-keptLines):], written)
		}
	}
	return strings.Join(append(first, last...), ""), true
}
