package pipeline_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puzzlebatch/batch/pipeline"
)

func ExampleRun() {
	cfg := pipeline.Config{Ordered: true}
	cfg.Paths = []string{"../inputs/examples/north"}
	summary, err := pipeline.Run(context.Background(), cfg, func(r *pipeline.Result) error {
		fmt.Println(r.Job, r.Kind, r.Part1, r.Part2)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary)
	// Output:
	// 2015/day16.txt aunts 283 261
	// 2020/day11.txt seating 2447 2200
	// 2 ok
}
