package hashlife

import (
	"errors"
	"image"
	"math"
	"math/bits"
	"slices"
)

// A Race is a stretch of generations that HashLife gives up if another method seems faster.
type Race struct {
	From, Last int64 // the race stops two generations before Last, which [Stepper.Measure] then computes
	Allowance  int64 // if not 0, the results that the other method's time would pay for
	// StrideLimit, if not 0, is the results after which a single stride is given up.
	// The first WarmUp results are allowed in any case, since even a regular pattern's parts are new once.
	StrideLimit, WarmUp int64
}

// Race moves a held tree on, or fails with [ErrGaveUp]. It returns the bounds that the board had late in the race.
func (h *Stepper) Race(t *Tree, r Race) (late image.Rectangle, err error) {
	const firstStride = 512
	if r.Allowance > 0 {
		h.workLimit = r.Allowance / 4
	}
	defer func() { h.workLimit = math.MaxInt64 }()
	seen := h.Hold(*t)
	defer h.Release(seen)
	// The strides double, so that the pace shows early.
	for done, all := int64(0), r.Last-2-r.From; done < all; {
		lowestBit := (all - done) & -(all - done)
		stride := min(lowestBit, int64(1)<<bits.Len64(uint64(max(done, firstStride))))
		before := h.work
		if r.StrideLimit > 0 {
			h.workLimit = max(before+r.StrideLimit, r.WarmUp)
		}
		if err := h.advance(t, stride, func(part int64) { h.Engine.Report(r.From+done+part, r.Last) }); err != nil {
			return late, err
		}
		done += stride
		if done <= all-all/8 {
			*seen = *t
		}
		// The pace of this stride as a rule only gets better.
		if rest := float64(h.work-before) / float64(stride) * float64(all-done); rest < float64(r.Allowance) {
			h.workLimit = max(h.workLimit, r.Allowance)
		}
	}
	o, err := seen.Outline()
	return o.Bounds, err
}

// Measure moves a held tree on, and counts the cells that then differ from before.
func (h *Stepper) Measure(t *Tree, generations int64) (o Outline, changed int64, err error) {
	earlier := h.Hold(*t)
	defer h.Release(earlier)
	if err := h.Advance(t, generations); err != nil {
		return o, 0, err
	}
	o, err = t.Outline()
	if err != nil {
		return o, 0, err
	}
	changed, err = t.distance(*earlier)
	return o, changed, err
}

// FindPeriod returns the period of a board at generation last, or 0 if a part of the work so far finds none.
// The search keeps n single steps and then goes in strides of n, so it reaches a period of n squared or more.
func (h *Stepper) FindPeriod(t *Tree, last int64) (period int64, err error) {
	const minWork, maxKept, maxStrides = 300_000, 256, 1 << 14
	allowed := max(h.work/8, minWork)
	halfway := h.work + allowed/4
	h.workLimit = h.work + allowed
	held := len(h.held)
	defer func() {
		h.workLimit, h.held = math.MaxInt64, h.held[:held]
		if errors.Is(err, ErrGaveUp) || errors.Is(err, ErrNoMemory) {
			h.err, h.store.full, period, err = nil, false, 0, nil
		}
	}()

	ahead := h.Hold(*t)
	var kept []*Tree
	for len(kept) < maxKept && (h.work < halfway || bits.OnesCount(uint(len(kept))) != 1) {
		kept = append(kept, h.Hold(*ahead))
		if err := h.Advance(ahead, 1); err != nil || *ahead == *t {
			return int64(len(kept)), err
		}
	}
	stride := int64(len(kept))
	for generation := 2 * stride; generation <= min(last/2+stride, maxStrides*stride); generation += stride {
		if err := h.Advance(ahead, stride); err != nil {
			return 0, err
		}
		for i, earlier := range slices.Backward(kept) {
			if *earlier == *ahead {
				return h.confirmPeriod(t, generation-int64(i))
			}
		}
	}
	return 0, nil
}

// confirmPeriod is 0 for a board that only runs into a cycle later.
func (h *Stepper) confirmPeriod(t *Tree, period int64) (int64, error) {
	later := h.Hold(*t)
	h.workLimit = math.MaxInt64
	if err := h.Advance(later, period); err != nil || *later != *t {
		return 0, err
	}
	return period, nil
}

// CycleStart finds by bisection the first generation of a cycle that has begun by generation last.
// t is generation 0, and is moved on.
func (h *Stepper) CycleStart(t *Tree, period, last int64) (int64, error) {
	trial, later := h.Hold(*t), h.Hold(*t)
	repeats := func(after int64) (bool, error) {
		*trial = *t
		err := h.Advance(trial, after)
		if err == nil {
			*later = *trial
			err = h.Advance(later, period)
		}
		return *later == *trial, err
	}
	if settled, err := repeats(0); settled || err != nil {
		return 0, err
	}
	var generation int64 // of t: the latest that is known not to be in the cycle
	for step := int64(1) << bits.Len64(uint64(last)) >> 1; step > 0; step >>= 1 {
		if step >= last-generation {
			continue
		}
		settled, err := repeats(step)
		if err != nil {
			return 0, err
		}
		if !settled {
			*t = *trial
			generation += step
		}
	}
	return generation + 1, nil
}
