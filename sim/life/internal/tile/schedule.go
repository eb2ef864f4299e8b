package tile

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

func (b *Board) reschedule(engine *sim.Engine) error {
	// A change can cross a narrow tile at a ragged edge within the margin.
	narrow := b.config.Edge == rule.Torus && min((b.config.Width-1)%grid.Side, (b.config.Height-1)%grid.Side) < margin
	if b.program.neverSleeps || b.Generation%margin != 0 && !narrow && b.hasChanged() {
		return nil
	}
	return b.schedule(engine)
}

func (b *Board) hasChanged() bool {
	return slices.ContainsFunc(b.reaches, func(r reach) bool { return r != 0 })
}

// schedule turns the last step's reaches into the tiles of the next steps.
func (b *Board) schedule(engine *sim.Engine) error {
	awake, missing := b.awake, reach(0)
	for i, tile := range b.active {
		// Plain stores, with tile 0 taking the unwanted ones: branches would be
		// mispredicted, and or-ing would make each tile wait for the one before.
		r, near := int32(b.reaches[i]), &b.near[tile]
		awake[near[0]&(r<<31>>31)] = 1
		awake[near[1]&(r<<30>>31)] = 1
		awake[near[2]&(r<<29>>31)] = 1
		awake[near[3]&(r<<28>>31)] = 1
		awake[near[4]&(r<<27>>31)] = 1
		awake[near[5]&(r<<26>>31)] = 1
		awake[near[6]&(r<<25>>31)] = 1
		awake[near[7]&(r<<24>>31)] = 1
		awake[near[8]&(r<<23>>31)] = 1
		missing |= reach(r) &^ b.linked[tile]
	}
	if b.config.Edge == rule.Open && (missing != 0 || b.Generation == 0) {
		if err := b.grow(engine); err != nil {
			return err
		}
	}
	b.awake[0] = 0
	b.active = collect(b.active, b.awake)
	b.reaches = slices.Grow(b.reaches[:0], len(b.active))[:len(b.active)]
	return nil
}

// collect lists the set flags, reusing list, and clears them.
func collect(list []int32, flags []uint8) []int32 {
	list, n, i := slices.Grow(list[:0], len(flags)+1)[:len(flags)+1], 0, 0
	for ; i+8 <= len(flags); i += 8 {
		for eight := binary.LittleEndian.Uint64(flags[i:]); eight != 0; eight &= eight - 1 {
			list[n] = int32(i + bits.TrailingZeros64(eight)/8)
			n++
		}
	}
	for ; i < len(flags); i++ {
		list[n] = int32(i)
		n += int(flags[i])
	}
	clear(flags)
	return list[:n]
}

// wakeAll schedules every tile, and on the open plane all that live cells can reach.
func (b *Board) wakeAll(engine *sim.Engine) error {
	b.active, b.reaches = b.active[:0], b.reaches[:0]
	for tile := 1; tile < len(b.now); tile++ {
		b.active = append(b.active, int32(tile))
		b.reaches = append(b.reaches, reachOf(&b.now[tile])|1<<centre)
	}
	return b.schedule(engine)
}
