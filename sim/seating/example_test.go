package seating_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/seating"
)

func Example() {
	grid, err := seating.Parse([]byte(".LL.\nLLLL\nLLLL\n.LL.\n"))
	if err != nil {
		log.Fatal(err)
	}
	solution, err := seating.Solve(context.Background(), grid, sim.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n%+v\n", solution.Part1, solution.Part2)
	// Output:
	// {Outcome:oscillates Iterations:2 Occupied:[0 12]}
	// {Outcome:settled Iterations:3 Occupied:[8 8]}
}
