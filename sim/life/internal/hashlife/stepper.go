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
	stepped   Leaf // the kernel's output, kept here to save an allocation for each leaf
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
		next := Tree{h.store, h.result(padded.Root, uint32(padded.Level)), padded.Level - 1}.Trimmed()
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

// result is the middle of a square, 2^step generations on or as many as a quarter of its side.
func (h *Stepper) result(i ID, level uint32) ID {
	if i == 0 {
		return 0
	}
	n := &h.store.nodes[i]
	if level <= h.step+2 {
		if n.fast != unknown {
			return n.fast
		}
	} else if n.slow != unknown && n.slowStep == h.step {
		return n.slow
	}
	return h.compute(i, level)
}

func (h *Stepper) compute(i ID, level uint32) (result ID) {
	h.work++
	if h.work&1023 == 0 {
		h.checkLimits()
	}
	if h.store.full {
		return 0
	}
	q := h.store.nodes[i].quarters
	fast := level <= h.step+2
	if level == LeafLevel+1 {
		StepLeaves(&h.stepped, h.store.Leaf(q[0]), h.store.Leaf(q[1]), h.store.Leaf(q[2]), h.store.Leaf(q[3]), 1<<min(h.step, LeafLevel-1), h.program)
		result = h.store.AddLeaf(&h.stepped)
	} else {
		result = h.fromParts(q, level-1, fast)
	}
	switch n := &h.store.nodes[i]; {
	case h.store.full:
	case fast:
		n.fast = result
	default:
		n.slow, n.slowStep = result, h.step
	}
	return result
}

// checkLimits stops the computation, if need be, in the way that a full store does.
func (h *Stepper) checkLimits() {
	if h.err == nil {
		h.err = h.Engine.Err()
	}
	if h.err == nil && h.work > h.workLimit {
		h.err = ErrGaveUp
	}
	h.store.full = h.store.full || h.err != nil
}

// fromParts takes the results of nine overlapping squares. The four squares that
// the results make up then take the second half of a fast step, or no time at all.
func (h *Stepper) fromParts(q [4]ID, level uint32, fast bool) ID {
	a, b, c, d := h.store.nodes[q[0]].quarters, h.store.nodes[q[1]].quarters, h.store.nodes[q[2]].quarters, h.store.nodes[q[3]].quarters
	// Finding all nine first lets the processor wait for several at once.
	parts := [9]ID{
		q[0], h.store.Join(a[1], b[0], a[3], b[2]), q[1],
		h.store.Join(a[2], a[3], c[0], c[1]), h.store.Join(a[3], b[2], c[1], d[0]), h.store.Join(b[2], b[3], d[0], d[1]),
		q[2], h.store.Join(c[1], d[0], c[3], d[2]), q[3],
	}
	for k, part := range parts {
		parts[k] = h.result(part, level)
	}
	for k, at := range [...]int{0, 1, 3, 4} {
		if fast {
			q[k] = h.store.Join(parts[at], parts[at+1], parts[at+3], parts[at+4])
		} else {
			q[k] = h.store.middle([4]ID{parts[at], parts[at+1], parts[at+3], parts[at+4]}, int(level))
		}
	}
	if fast {
		for k, part := range q {
			q[k] = h.result(part, level)
		}
	}
	return h.store.Join(q[0], q[1], q[2], q[3])
}
