// Package seating solves Advent of Code 2020, day 11: people take and leave
// seats by how many occupied seats they see, until the room settles or is
// proven to blink for ever.
//
// A grid of the puzzle's own size is peeled in registers (fold.go). Any other
// is simulated in tiles, in bands, following only what still changes (board.go).
package seating

import (
	"context"

	"github.com/puzzlebatch/batch/sim"
)

// A Part is one of the puzzle's two rules.
type Part int

// The parts differ in how far a seat looks and how much it tolerates.
const (
	Part1 Part = 1 // looks at adjacent cells, and empties at 4
	Part2 Part = 2 // looks across any floor, and empties at 5
)

// An Outcome is how a simulation ends. The rule is a symmetric threshold
// network, so no period longer than 2 exists.
type Outcome string

// The outcomes.
const (
	Settled    Outcome = "settled"
	Oscillates Outcome = "oscillates"
)

// A Result is the end of one part.
type Result struct {
	Outcome Outcome
	// Iterations counts steps up to and including the first that changed
	// nothing, or that restored the board of two steps before.
	Iterations int
	// Occupied holds the occupied seats of the last two boards, low then high.
	// Where the grid settled they are equal, and are the puzzle's answer.
	Occupied [2]int
}

// A Solution holds both parts.
type Solution struct{ Part1, Part2 Result }

// Solve runs both parts. It fails only if ctx ends.
func Solve(ctx context.Context, g *Grid, opts sim.Options) (Solution, error) {
	if opts.Bands <= 1 && foldable(g) {
		return peel(g), nil
	}
	engine := sim.NewEngine(ctx, opts)
	defer engine.Close()

	var results [2]Result
	board := allocateBoard(g)
	for i, part := range []Part{Part1, Part2} {
		if err := board.start(engine, part); err != nil {
			return Solution{}, err
		}
		for !board.Finished() {
			if err := board.Step(engine); err != nil {
				return Solution{}, err
			}
		}
		results[i] = board.Result()
	}
	return Solution{results[0], results[1]}, nil
}
