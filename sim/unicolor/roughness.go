package unicolor

import (
	"encoding/binary"
	"sync/atomic"
	"time"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/internal/torus"
)

// Roughness is that of [Board.Result], without the cost of the rest.
func (b *Board) Roughness(engine *sim.Engine) (float64, error) {
	var total atomic.Int64
	err := engine.Each(b.Height, time.Duration(b.Width/32+10), func(band sim.Band) {
		sum := 0
		for y := band.Lo; y < band.Hi; y++ {
			_, below := torus.Around(y, b.Height)
			sum += distances(b.now.Cells(y), b.now.From(y)[2:]) + distances(b.now.Cells(y), b.now.Cells(below))
		}
		total.Add(int64(sum))
	})
	return float64(total.Load()) / float64(2*b.Width*b.Height), err
}

// distances sums the differences in level between each cell of a and the same one of b.
var distances = distancesPortable

// distancesPortable takes eight cells at a time, as the bytes of a word.
func distancesPortable(a, b []cell) (sum int) {
	const ones, levels, signs = 0x0101010101010101, 0x3f3f3f3f3f3f3f3f, 0x8080808080808080
	for ; len(a) >= 8 && len(b) >= 8; a, b = a[8:], b[8:] {
		x, y := binary.LittleEndian.Uint64(a)>>1&levels, binary.LittleEndian.Uint64(b)>>1&levels
		difference := (x | signs) - y // 128 too high, so that no byte borrows
		negative := ^difference >> 7 & ones
		size := (difference ^ negative*0xff + negative) & levels
		pairs := (size + size>>8) & 0x00ff00ff00ff00ff
		sum += int(pairs * 0x0001000100010001 >> 48)
	}
	for i, c := range a {
		sum += max(level(c)-level(b[i]), level(b[i])-level(c))
	}
	return sum
}
