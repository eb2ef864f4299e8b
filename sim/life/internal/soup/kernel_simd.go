//go:build (amd64 || arm64) && !purego

package soup

import (
	"github.com/puzzlebatch/batch/sim/internal/simd"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

func init() {
	if simd.Path() != simd.PureGo {
		stepTiles = stepTilesSIMD
	}
}

func stepTilesSIMD(now, next *plane, tiles []uint16, outcomes []outcome, p *program) {
	switch {
	case p.conway:
		conwayWindows(now, next, &tiles[0], &outcomes[0], len(tiles))
	case len(p.conditions) == 0:
		stepTilesInGo(now, next, tiles, outcomes, p)
	default:
		ruleWindows(now, next, &tiles[0], &outcomes[0], len(tiles), p.conditions)
	}
}

func conwayWindows(now, next *plane, tiles *uint16, outcomes *outcome, count int)
func ruleWindows(now, next *plane, tiles *uint16, outcomes *outcome, count int, conditions []rule.Condition)
