package picture_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"log"

	"github.com/puzzlebatch/batch/pipeline/internal/picture"
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
)

func Example() {
	soup := life.Config{Rule: life.Conway(), Edge: life.Torus, Width: 40, Height: 30, Density: 0.35}
	result, err := life.Run(context.Background(), soup, 100, sim.Options{})
	if err != nil {
		log.Fatal(err)
	}
	view, err := picture.NewView(result.Last.Bounds(), 4)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := view.PNG(&file, result.Last); err != nil {
		log.Fatal(err)
	}
	picture, err := png.DecodeConfig(&file)
	fmt.Println(picture.Width, picture.Height, err)
	// Output: 160 120 <nil>
}
