package match

import (
	"bytes"
	"iter"
	"slices"

	"github.com/puzzlebatch/batch/inputs/text"
)

// Smaller yields lists that are shorter than the given [Solution.Text], the
// boldest cuts first. The aunts are numbered anew from 1, as in a real input:
// many solvers answer with the position of a line.
func Smaller(list []byte) iter.Seq[[]byte] {
	var aunts []aunt
	for line := range text.Lines(list) {
		if a, err := parseAunt(line, nil); err == nil {
			aunts = append(aunts, a)
		}
	}
	return func(yield func([]byte) bool) {
		for run := len(aunts) / 2; run > 0; run /= 2 {
			for at := 0; at < len(aunts); at += run {
				var shorter []byte
				for i, a := range slices.Concat(aunts[:at], aunts[min(at+run, len(aunts)):]) {
					a.number = int64(i + 1)
					shorter = append(a.appendTo(shorter), '\n')
				}
				if !yield(bytes.TrimSuffix(shorter, []byte{'\n'})) {
					return
				}
			}
		}
	}
}
