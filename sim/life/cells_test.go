package life_test

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life"
)

func ExamplePatternOf() {
	blinker := life.PatternOf([]image.Point{{-1, 0}, {0, 0}, {1, 0}})
	engine := sim.NewEngine(context.Background(), sim.Options{})
	defer engine.Close()
	board, err := life.New(engine, blinker.Config())
	if err == nil {
		err = board.Step(engine)
	}
	if err != nil {
		panic(err)
	}
	fmt.Println(board.Generation(), board.Alive(image.Pt(0, -1)), board.Alive(image.Pt(1, 0)))
	fmt.Println(slices.Collect(board.Cells()))
	// Output:
	// 1 true false
	// [(0,-1) (0,0) (0,1)]
}

func TestCellsAreThoseThatWereSet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	engine := sim.NewEngine(t.Context(), sim.Options{})
	defer engine.Close()
	const width, height = 150, 70
	var cells []image.Point
	for i := range width * height {
		if random.IntN(9) == 0 {
			cells = append(cells, image.Pt(i%width, i/width))
		}
	}
	pattern := life.PatternOf(cells)
	for _, edge := range []life.Edge{life.Open, life.Torus, life.Dead} {
		board, err := life.New(engine, life.Config{Rule: life.Conway(), Edge: edge, Width: width, Height: height, Pattern: pattern})
		if err != nil {
			t.Fatal(err)
		}
		var alive []image.Point
		for y := -70; y < height+70; y++ {
			for x := -70; x < width+70; x++ {
				if board.Alive(image.Pt(x, y)) {
					alive = append(alive, image.Pt(x, y))
				}
			}
		}
		if !slices.Equal(alive, cells) || !slices.Equal(slices.Collect(board.Cells()), cells) || !slices.Equal(slices.Collect(pattern.Cells()), cells) {
			t.Errorf("%s: the cells differ", edge)
		}
	}
}
