package life

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/puzzlebatch/batch/sim"
)

// ErrNoMemory is wrapped by the error for a pattern of which HashLife cannot hold even one generation and the next.
var ErrNoMemory = errors.New("HashLife needs more than the limit on memory")

// errGaveUp ends a computation that has used the work that it was allowed.
var errGaveUp = errors.New("HashLife has given up")

// A hashLife computes a square's future from those of its parts, and remembers
// each, so that what repeats in space or time is computed once.
type hashLife struct {
	*store
	program
	engine  *sim.Engine
	granted int64   // bytes
	held    []*tree // those that must outlive a collection

	step      uint32 // a result is 2^step generations on, if its square is large enough for that
	work      int64  // results that have been computed
	workLimit int64
	err       error
	stepped   leaf // here so that it is not allocated each time
}

func newHashLife(engine *sim.Engine, rule Rule) *hashLife {
	h := &hashLife{program: compile(rule), engine: engine, workLimit: 1<<63 - 1}
	h.store = newStore(func(bytes int64) bool {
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

// hold keeps a tree valid until it is let go.
func (h *hashLife) hold(t tree) *tree {
	h.held = append(h.held, &t)
	return &t
}

func (h *hashLife) letGo(t *tree) {
	h.held = slices.DeleteFunc(h.held, func(other *tree) bool { return other == t })
}

// advance moves a held tree on. It takes the short steps first: each must visit every part of the board, which as a rule grows.
func (h *hashLife) advance(t *tree, generations int64, report func(done int64)) error {
	longest := maxLevel - 3
	for left := generations; left > 0; {
		step := min(bits.TrailingZeros64(uint64(left)), longest)
		err := h.leap(t, step)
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

// leap tries once more after making room.
func (h *hashLife) leap(t *tree, step int) error {
	for range 2 {
		// In 2^step generations a pattern grows by as many cells. It then just fills the middle of the padded square.
		padded := t.widened(max(t.level+2, step+3))
		if padded.level > maxLevel {
			return fmt.Errorf("the pattern's reach is %w of 2^%d cells a side", errTooMany, maxLevel-2)
		}
		h.step = uint32(step)
		next := tree{h.store, h.result(padded.root, uint32(padded.level)), padded.level - 1}.trimmed()
		if h.err != nil {
			return h.err
		}
		if !h.full {
			*t = next
			return nil
		}
		var roots []*id
		for _, held := range h.held {
			roots = append(roots, &held.root)
		}
		h.collect(roots)
	}
	return ErrNoMemory
}

// result is the middle of a square, 2^step generations on or as many as a quarter of its side.
func (h *hashLife) result(i id, level uint32) id {
	if i == 0 {
		return 0
	}
	n := &h.nodes[i]
	if level <= h.step+2 {
		if n.fast != unknown {
			return n.fast
		}
	} else if n.slow != unknown && n.slowStep == h.step {
		return n.slow
	}
	return h.compute(i, level)
}

func (h *hashLife) compute(i id, level uint32) (result id) {
	h.work++
	if h.work&1023 == 0 {
		h.lookUp()
	}
	if h.full {
		return 0
	}
	q := h.nodes[i].quarters
	fast := level <= h.step+2
	if level == leafLevel+1 {
		kernels.leaves(&h.stepped, h.leaf(q[0]), h.leaf(q[1]), h.leaf(q[2]), h.leaf(q[3]), 1<<min(h.step, leafLevel-1), &h.program)
		result = h.addLeaf(&h.stepped)
	} else {
		result = h.fromParts(q, level-1, fast)
	}
	switch n := &h.nodes[i]; {
	case h.full:
	case fast:
		n.fast = result
	default:
		n.slow, n.slowStep = result, h.step
	}
	return result
}

// lookUp stops the computation, if need be, in the way that a full store does.
func (h *hashLife) lookUp() {
	if h.err == nil {
		h.err = h.engine.Err()
	}
	if h.err == nil && h.work > h.workLimit {
		h.err = errGaveUp
	}
	h.full = h.full || h.err != nil
}

// fromParts takes the results of nine overlapping squares. The four squares that
// those make up then take the second half of a fast step, or no time at all.
func (h *hashLife) fromParts(q [4]id, level uint32, fast bool) id {
	a, b, c, d := h.nodes[q[0]].quarters, h.nodes[q[1]].quarters, h.nodes[q[2]].quarters, h.nodes[q[3]].quarters
	// Finding them all first lets the processor wait for several at once.
	parts := [9]id{
		q[0], h.join(a[1], b[0], a[3], b[2]), q[1],
		h.join(a[2], a[3], c[0], c[1]), h.join(a[3], b[2], c[1], d[0]), h.join(b[2], b[3], d[0], d[1]),
		q[2], h.join(c[1], d[0], c[3], d[2]), q[3],
	}
	for k, part := range parts {
		parts[k] = h.result(part, level)
	}
	for k, at := range [...]int{0, 1, 3, 4} {
		if fast {
			q[k] = h.join(parts[at], parts[at+1], parts[at+3], parts[at+4])
		} else {
			q[k] = h.middle([4]id{parts[at], parts[at+1], parts[at+3], parts[at+4]}, int(level))
		}
	}
	if fast {
		for k, part := range q {
			q[k] = h.result(part, level)
		}
	}
	return h.join(q[0], q[1], q[2], q[3])
}
