package unicolor_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/unicolor"
)

func Example() {
	engine := sim.NewEngine(context.Background(), sim.Options{})
	defer engine.Close()
	board, err := unicolor.New(engine, unicolor.Config{Width: 96, Height: 96, Variation: unicolor.Mean, Seed: 1})
	if err != nil {
		log.Panic(err)
	}
	if err := sim.Advance(engine, board, 1000); err != nil {
		log.Panic(err)
	}
	result, err := board.Result(engine)
	if err != nil {
		log.Panic(err)
	}
	fmt.Printf("roughness %.1f\n", result.Roughness)
	// Output: roughness 8.4
}
