//go:build !purego

package tile

import (
	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

func init() {
	if sim.AVX2() {
		kernels = kernelSet{conwayAVX2, conwayUntrackedAVX2, countAVX2, matchAVX2, drawAVX2, commitAVX2}
		countChanges = countChangesAVX2
	}
}

func conwayAVX2(b *Board, tiles []int32, reaches []reach) {
	conwayTiles(&b.now[0], &b.next[0], &b.near[0], &tiles[0], &reaches[0], len(tiles))
}

func conwayUntrackedAVX2(b *Board, tiles []int32, reaches []reach) {
	conwayTilesUntracked(&b.now[0], &b.next[0], &b.near[0], &tiles[0], &reaches[0], len(tiles))
}

func drawAVX2(out, candidates *grid.Block, o *odds, key uint64) {
	drawBlock(out, candidates, &salt[0], &o.threshold[0], o.zeros, key)
}

func conwayTiles(now, next *grid.Block, near *around, tiles *int32, reaches *reach, count int)
func conwayTilesUntracked(now, next *grid.Block, near *around, tiles *int32, reaches *reach, count int)
func countAVX2(s *surroundings, counts *[4]grid.Block)
func matchAVX2(out *grid.Block, counts *[4]grid.Block, cells *grid.Block, conditions []rule.Condition)
func drawBlock(out, candidates *grid.Block, salt, threshold *uint32, zeros int, key uint64)
func commitAVX2(next, result, inside, immortal *grid.Block, keepAwake uint64) (r reach)
func countChangesAVX2(before, now *grid.Block) (changed, born int)
