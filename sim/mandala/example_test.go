package mandala_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/mandala"
)

func Example() {
	engine := sim.NewEngine(context.Background(), sim.Options{})
	defer engine.Close()
	board, err := mandala.New(engine, mandala.Config{
		Width: 95, Height: 95, Method: mandala.B, Threshold: 4, Scale: 10,
		Clicks: []mandala.Click{{At: image.Pt(47, 47), Color: [3]uint8{255, 64, 0}}},
	})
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
	fmt.Println("symmetric:", result.Symmetric)
	// Output: symmetric: true
}
