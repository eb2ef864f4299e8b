//go:build (amd64 || arm64) && !purego

package tile

import (
	"github.com/puzzlebatch/batch/sim/internal/simd"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

func init() {
	if simd.Path() != simd.PureGo {
		kernels = kernelSet{conwaySIMD, conwayUntrackedSIMD, countSIMD, matchSIMD, drawSIMD, commitSIMD}
		countChanges = countChangesSIMD
	}
}

func conwaySIMD(b *Board, tiles []int32, reaches []reach) {
	conwayTiles(&b.now[0], &b.next[0], &b.near[0], &tiles[0], &reaches[0], len(tiles))
}

func conwayUntrackedSIMD(b *Board, tiles []int32, reaches []reach) {
	conwayTilesUntracked(&b.now[0], &b.next[0], &b.near[0], &tiles[0], &reaches[0], len(tiles))
}

func drawSIMD(out, candidates *grid.Block, o *odds, key uint64) {
	drawBlock(out, candidates, &salt[0], &o.threshold[0], o.zeros, key)
}

func conwayTiles(now, next *grid.Block, near *around, tiles *int32, reaches *reach, count int)
func conwayTilesUntracked(now, next *grid.Block, near *around, tiles *int32, reaches *reach, count int)
func countSIMD(s *surroundings, counts *[4]grid.Block)
func matchSIMD(out *grid.Block, counts *[4]grid.Block, cells *grid.Block, conditions []rule.Condition)
func drawBlock(out, candidates *grid.Block, salt, threshold *uint32, zeros int, key uint64)
func commitSIMD(next, result, inside, immortal *grid.Block, keepAwake uint64) (r reach)
func countChangesSIMD(before, now *grid.Block) (changed, born int)
