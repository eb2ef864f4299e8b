package naive_test

import (
	"fmt"

	"github.com/puzzlebatch/batch/sim/naive"
)

func ExampleSeating() {
	fmt.Println(naive.Seating([]byte(".LL.\nLLLL\nLLLL\n.LL.\n"), 2))
	// Output: true 3 [8 8]
}
