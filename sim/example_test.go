package sim_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/puzzlebatch/batch/sim"
)

// Pascal's triangle, with each entry as a row of its own.
func ExampleEngine() {
	engine := sim.NewEngine(context.Background(), sim.Options{Bands: 2})
	defer engine.Close()
	now, next := []int{0, 1, 0, 0, 0, 0}, make([]int, 6)
	for range 4 {
		err := engine.Each(5, time.Nanosecond, func(band sim.Band) {
			for row := band.Lo; row < band.Hi; row++ {
				next[row+1] = now[row] + now[row+1]
			}
		})
		if err != nil {
			log.Panic(err)
		}
		now, next = next, now
	}
	fmt.Println(now[1:])
	// Output: [1 4 6 4 1]
}
