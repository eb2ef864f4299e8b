package hashlife

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// ErrGaveUp ends a computation that has used the work that it was allowed.
var ErrGaveUp = errors.New("HashLife has given up")

// A Stepper computes a square's result from the results of its parts. It remembers
// each result, so that what repeats in space or time is computed once.
type Stepper struct {
	Engine *sim.Engine // for cancellation and progress

	store   *Store
	program *Program
	granted int64   // bytes
	held    []*Tree // the trees that must outlive a collection

	step      uint32 // a result is 2^step generations on, if its square is large enough
	work      int64  // results that have been computed
	workLimit int64
	err       error

	// These are kept here to save allocations.
	batches [MaxLevel + 1]*batch // by level
	squares [5 * batchSize][4]ID
	joined  [5 * batchSize]ID
	stepped [batchSize]Leaf
}

// NewStepper returns a stepper with an empty store, which takes its memory from the engine.
func NewStepper(engine *sim.Engine, r rule.Rule) *Stepper {
	h := &Stepper{program: Compile(r), Engine: engine, workLimit: math.MaxInt64}
	h.store = NewStore(func(bytes int64) bool {
		more := bytes - h.granted
		if more > engine.Room() {
			return false
		}
		if more > 0 && h.err == nil {
			h.err = engine.Reserve(more)
			h.granted = bytes
		}
		return h.err == nil
	})
	return h
}

// Limit makes the stepper fail with [ErrGaveUp] once it has computed so many results.
func (h *Stepper) Limit(work int64) { h.workLimit = work }

// Free gives the store's memory back to the engine.
func (h *Stepper) Free() { h.Engine.Release(h.granted) }

// Load holds the tree that build makes in the stepper's store.
func (h *Stepper) Load(build func(*Store) Tree) (*Tree, error) {
	t := build(h.store)
	if h.store.full {
		return nil, cmp.Or(h.err, ErrNoMemory)
	}
	return h.Hold(t), nil
}

// Hold returns a copy of a tree that stays valid until it is released.
func (h *Stepper) Hold(t Tree) *Tree {
	h.held = append(h.held, &t)
	return &t
}

// Release lets the squares of a held tree be collected.
func (h *Stepper) Release(t *Tree) {
	h.held = slices.DeleteFunc(h.held, func(other *Tree) bool { return other == t })
}

// Advance moves a held tree on.
func (h *Stepper) Advance(t *Tree, generations int64) error {
	return h.advance(t, generations, func(int64) {})
}

// advance takes the short steps first: each step must visit every part of the board, which as a rule grows.
func (h *Stepper) advance(t *Tree, generations int64, report func(done int64)) error {
	longest := MaxLevel - 3
	for left := generations; left > 0; {
		step := min(bits.TrailingZeros64(uint64(left)), longest)
		err := h.advancePower(t, step)
		switch {
		case err == nil:
			left -= 1 << step
			report(generations - left)
		case errors.Is(err, ErrNoMemory) && step > 0:
			longest = step - 1 // shorter steps leave more to throw away between them
		default:
			return err
		}
	}
	return nil
}

// advancePower moves a tree on by 2^step generations. If the store fills up, it collects and tries once more.
func (h *Stepper) advancePower(t *Tree, step int) error {
	for range 2 {
		// In 2^step generations a pattern grows by as many cells. It then just fills the middle of the padded square.
		padded := t.widened(max(t.Level+2, step+3))
		if padded.Level > MaxLevel {
			return fmt.Errorf("the pattern's reach is %w of 2^%d cells a side", ErrTooMany, MaxLevel-2)
		}
		h.step = uint32(step)
		root := []ID{padded.Root}
		h.results(root, padded.Level)
		next := Tree{h.store, root[0], padded.Level - 1}.Trimmed()
		if h.err != nil {
			return h.err
		}
		if !h.store.full {
			*t = next
			return nil
		}
		var roots []*ID
		for _, held := range h.held {
			roots = append(roots, &held.Root)
		}
		h.store.collect(roots)
	}
	return ErrNoMemory
}
