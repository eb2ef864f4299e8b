//go:build !purego

package hashlife

import "github.com/puzzlebatch/batch/sim"

func init() {
	if sim.AVX2() {
		StepLeaves = leavesAVX2
	}
}

func leavesAVX2(out, nw, ne, sw, se *Leaf, generations int, p *Program) {
	if p.conway {
		conwayLeaves(out, nw, ne, sw, se, generations)
	} else {
		stepLeaves(out, nw, ne, sw, se, generations, p)
	}
}

func conwayLeaves(out, nw, ne, sw, se *Leaf, generations int)
