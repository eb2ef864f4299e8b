//go:build !purego

package life

import "github.com/puzzlebatch/batch/sim"

func init() {
	if sim.AVX2() {
		kernels = kernelSet{conwayAVX2, conwayUnseenAVX2, countAVX2, matchAVX2, drawAVX2, commitAVX2, leavesAVX2}
	}
}

func conwayAVX2(b *Board, tiles []int32, reaches []reach) {
	conwayTiles(&b.now[0], &b.next[0], &b.near[0], &tiles[0], &reaches[0], len(tiles))
}

func conwayUnseenAVX2(b *Board, tiles []int32, reaches []reach) {
	conwayTilesUnseen(&b.now[0], &b.next[0], &b.near[0], &tiles[0], &reaches[0], len(tiles))
}

func drawAVX2(out, candidates *block, o *odds, key uint64) {
	drawBlock(out, candidates, &salt[0], &o.threshold[0], o.zeros, key)
}

func leavesAVX2(out, nw, ne, sw, se *leaf, generations int, p *program) {
	if p.conway {
		conwayLeaves(out, nw, ne, sw, se, generations)
	} else {
		stepLeaves(out, nw, ne, sw, se, generations, p)
	}
}

func conwayLeaves(out, nw, ne, sw, se *leaf, generations int)
func conwayTiles(now, next *block, near *around, tiles *int32, reaches *reach, count int)
func conwayTilesUnseen(now, next *block, near *around, tiles *int32, reaches *reach, count int)
func countAVX2(s *surroundings, counts *[4]block)
func matchAVX2(out *block, counts *[4]block, cells *block, conditions []condition)
func drawBlock(out, candidates *block, salt, threshold *uint32, zeros int, key uint64)
func commitAVX2(next, result, inside, immortal *block, restless uint64) (r reach)
