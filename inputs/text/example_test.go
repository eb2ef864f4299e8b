package text_test

import (
	"bytes"
	"fmt"

	"github.com/puzzlebatch/batch/inputs/text"
)

func Example() {
	for line := range text.Lines([]byte("LL\n\u00a0 Lé\n")) {
		if rest := bytes.TrimLeft(line.Text, "L"); len(rest) > 0 {
			fmt.Println(line.Errorf(len(line.Text)-len(rest), "%s is not a seat", text.Found(rest)))
		}
	}
	// Output: line 2, column 4: 'é' is not a seat
}
