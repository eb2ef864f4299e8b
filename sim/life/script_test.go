package life

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzlebatch/batch/sim"
)

// naiveScript follows the clicks and the changes to the letter, and gives every generation.
func naiveScript(t *testing.T, c Config, generations int64) (boards []cells) {
	t.Helper()
	plain := c
	plain.Clicks, plain.Changes, plain.Immortal = nil, nil, slices.Clone(c.Immortal)
	alive := mustRun(t, plain, 0, 1).Board.alive()
	for generation := range generations + 1 {
		for _, change := range c.Changes {
			if change.Generation == generation {
				plain.Rule = change.Rule
			}
		}
		for _, click := range c.Clicks {
			if click.Generation != generation {
				continue
			}
			plain.Immortal = slices.DeleteFunc(plain.Immortal, func(cell image.Point) bool { return cell == click.At })
			if click.Cell == Immortal {
				plain.Immortal = append(plain.Immortal, click.At)
			}
			alive[click.At] = true
			if click.Cell == Erased {
				delete(alive, click.At)
			}
		}
		boards = append(boards, alive)
		alive = naiveStep(plain, alive, generation)
	}
	return boards
}

func TestScriptsEqualNaive(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 14))
	cases := 500
	if testing.Short() {
		cases = 50
	}
	engine := sim.NewEngine(t.Context(), sim.Options{Bands: 1})
	defer engine.Close()
	for i := range cases {
		c, generations := randomConfig(random)
		for range random.IntN(3) {
			other, _ := randomConfig(random)
			if c.Edge == Open {
				other.Rule.Birth[0], generations = 0, min(generations, 30)
			}
			c.Changes = append(c.Changes, Change{random.Int64N(generations + 2), other.Rule})
		}
		for range random.IntN(6) {
			at := image.Pt(random.IntN(c.Width), random.IntN(c.Height))
			c.Clicks = append(c.Clicks, Click{at, random.Int64N(generations + 2), []Cell{Alive, Erased, Immortal}[random.IntN(3)]})
		}
		boards := naiveScript(t, c, generations)
		r := mustRun(t, c, generations, 1+random.IntN(3))
		if !maps.Equal(r.Board.alive(), boards[generations]) {
			t.Fatalf("case %d: %+v differs at generation %d", i, c, generations)
		}
		if end := r.SettledAt + max(r.Period, 1); r.Outcome != Running && end <= generations && !maps.Equal(boards[r.SettledAt], boards[end]) {
			t.Fatalf("case %d: %+v has not settled as in %+v", i, c, r)
		}

		// A fork, taken anywhere, is watched to the same figures.
		start, err := New(engine, c)
		b := start.Fork(c)
		for fork := random.Int64N(generations + 1); err == nil && b.generation < generations; {
			if b.generation == fork {
				b = b.Fork(c)
			}
			err = b.Watch(engine)
		}
		if got := b.Result(); err != nil || got.State != r.State || got.Activity != r.Activity {
			t.Fatalf("case %d: %+v: watched to %+v, not %+v: %v", i, c, got, r, err)
		}
	}
}
