package life_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
)

func Example() {
	diehard, err := life.Parse(context.Background(), "diehard.rle", []byte("6bo$2o$bo3b3o!"), 0)
	if err != nil {
		log.Fatal(err)
	}
	result, err := life.Run(context.Background(), diehard.Config(), 1_000_000, sim.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Outcome, "at generation", result.SettledAt)
	// Output: extinct at generation 130
}
