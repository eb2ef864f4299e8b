package hashlife

// Nearly all of HashLife's time is spent waiting for the store's memory. So squares of one level
// are computed in batches, which go through each stage together and wait together.
const batchSize = 32 // [Store.joinAll] numbers five squares for each in a byte

// A batch holds what must outlast the work on the levels below.
type batch struct {
	missing [9 * batchSize]ID // the squares whose results were not known
	parts   [9 * batchSize]ID
}

// results replaces each square by its middle, 2^step generations on or as many as a quarter of its side.
func (h *Stepper) results(ids []ID, level int) {
	if h.batches[level] == nil {
		h.batches[level] = new(batch)
	}
	b, fast := h.batches[level], level <= int(h.step)+2
	missing := h.claim(b.missing[:0], ids, fast)
	for len(missing) > 0 {
		some := missing[:min(len(missing), batchSize)]
		h.countWork(len(some))
		var computed []ID
		switch {
		case h.store.full:
		case level == LeafLevel+1:
			computed = h.fromLeaves(some)
		default:
			computed = h.fromParts(some, b, level-1, fast)
		}
		if h.store.full {
			for _, i := range missing {
				*h.store.nodes[i].result(fast) = unknown
			}
			clear(ids)
			return
		}
		for k, i := range some {
			*h.store.nodes[i].result(fast) = computed[k]
		}
		missing = missing[len(some):]
	}
	nodes := h.store.nodes
	for k, i := range ids {
		ids[k] = *nodes[i].result(fast)
	}
}

func (n *node) result(fast bool) *ID {
	if fast {
		return &n.fast
	}
	return &n.slow
}

// claim appends the squares that lack a result. It gives them the empty one for now, so that none is listed twice.
func (h *Stepper) claim(missing, ids []ID, fast bool) []ID {
	nodes := h.store.nodes
	if fast {
		for _, i := range ids {
			if n := &nodes[i]; n.fast == unknown {
				n.fast = 0
				missing = append(missing, i)
			}
		}
		return missing
	}
	nodes[0].slowStep = h.step // the empty square stays empty
	for _, i := range ids {
		if n := &nodes[i]; n.slow == unknown || n.slowStep != h.step {
			n.slow, n.slowStep = 0, h.step
			missing = append(missing, i)
		}
	}
	return missing
}

// countWork checks the limits. It stops the computation in the way that a full store does.
func (h *Stepper) countWork(results int) {
	const interval = 1024 // results between two looks at the context
	before := h.work
	h.work += int64(results)
	if h.err == nil && h.work/interval != before/interval {
		h.err = h.Engine.Err()
	}
	if h.err == nil && h.work > h.workLimit {
		h.err = ErrGaveUp
	}
	h.store.full = h.store.full || h.err != nil
}

// fromLeaves computes the results of squares of four leaves.
func (h *Stepper) fromLeaves(ids []ID) []ID {
	s, generations := h.store, 1<<min(h.step, LeafLevel-1)
	for k, i := range ids {
		q := &s.nodes[i].quarters
		StepLeaves(&h.stepped[k], s.Leaf(q[0]), s.Leaf(q[1]), s.Leaf(q[2]), s.Leaf(q[3]), generations, h.program)
	}
	for k := range ids {
		h.joined[k] = s.AddLeaf(&h.stepped[k])
	}
	return h.joined[:len(ids)]
}

// fromParts takes the results of nine overlapping parts of each square. The four squares that
// the results make up then take the second half of a fast step, or no time at all.
func (h *Stepper) fromParts(ids []ID, b *batch, level int, fast bool) []ID {
	s, n := h.store, len(ids)
	corners, between := b.parts[:4*n], b.parts[4*n:9*n]
	nodes := s.nodes
	for k, i := range ids {
		*(*[4]ID)(corners[4*k:]) = nodes[i].quarters
	}
	for k := range n {
		q, out := (*[4]ID)(corners[4*k:]), (*[5][4]ID)(h.squares[5*k:])
		nw, ne, sw, se := &nodes[q[0]].quarters, &nodes[q[1]].quarters, &nodes[q[2]].quarters, &nodes[q[3]].quarters
		set(&out[0], nw[1], ne[0], nw[3], ne[2])
		set(&out[1], nw[2], nw[3], sw[0], sw[1])
		set(&out[2], nw[3], ne[2], sw[1], se[0])
		set(&out[3], ne[2], ne[3], se[0], se[1])
		set(&out[4], sw[1], se[0], sw[3], se[2])
	}
	s.joinAll(between, h.squares[:5*n])
	h.results(b.parts[:9*n], level)

	for k := range n {
		q, m, out := (*[4]ID)(corners[4*k:]), (*[5]ID)(between[5*k:]), (*[4][4]ID)(h.squares[4*k:])
		north, west, middle, east, south := m[0], m[1], m[2], m[3], m[4]
		set(&out[0], q[0], north, west, middle)
		set(&out[1], north, q[1], middle, east)
		set(&out[2], west, middle, q[2], south)
		set(&out[3], middle, east, south, q[3])
	}
	if fast {
		s.joinAll(corners, h.squares[:4*n])
		h.results(corners, level)
	} else {
		s.middles(corners, h.squares[:4*n], level)
	}

	for k := range n {
		h.squares[k] = [4]ID(corners[4*k:])
	}
	s.joinAll(h.joined[:n], h.squares[:n])
	return h.joined[:n]
}

func set(q *[4]ID, nw, ne, sw, se ID) { q[0], q[1], q[2], q[3] = nw, ne, sw, se }
