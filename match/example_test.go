package match_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puzzlebatch/batch/match"
)

func Example() {
	list := []byte("Sue 1: cats: 7, cars: 2\nSue 2: cats: 9, goldfish: 1\nSue 3: akitas: 4\n")
	solution, err := match.Solve(context.Background(), list, match.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Part1, solution.Part2, solution.Part2.Outcome())
	// Output: [1] [2] unique
}
