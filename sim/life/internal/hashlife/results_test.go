package hashlife

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

func TestGivingUpLeavesNoWrongResults(t *testing.T) {
	engine := sim.NewEngine(t.Context(), sim.Options{})
	defer engine.Close()
	random := rand.New(rand.NewPCG(3, 5))
	soup := grid.Map{}
	for range 8000 {
		soup.Add(image.Pt(random.IntN(150), random.IntN(150)))
	}
	// after is the soup after a first attempt with so much work, and if need be a second without a limit.
	after := func(limit int64) (shape [16]byte, gaveUp bool) {
		const generations = 64
		h := NewStepper(engine, rule.Conway())
		tree := h.Hold(h.store.TreeOf(soup.InOrder))
		h.workLimit = limit
		err := h.Advance(tree, generations)
		if gaveUp = errors.Is(err, ErrGaveUp); gaveUp {
			h.workLimit, h.err, h.store.full = math.MaxInt64, nil, false
			err = h.Advance(tree, generations)
		}
		if err != nil {
			t.Fatal(err)
		}
		return tree.Shape(), gaveUp
	}
	want, _ := after(math.MaxInt64)
	for limit := int64(0); limit < 1000; limit += 47 {
		if got, gaveUp := after(limit); got != want || !gaveUp {
			t.Errorf("after %d results: gave up %v, the same board %v", limit, gaveUp, got == want)
		}
	}
}
