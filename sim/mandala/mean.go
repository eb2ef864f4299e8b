package mandala

import (
	"sync/atomic"
	"time"

	"github.com/puzzlebatch/batch/sim"
)

// Mean is that of [Board.Result], without the cost of the rest.
func (b *Board) Mean(engine *sim.Engine) (mean [components]float64, err error) {
	var totals [components]atomic.Int64
	err = engine.Each(b.Height, time.Duration(b.Width/4+16), func(band sim.Band) {
		for k := range components {
			var total int64
			for y := band.Lo; y < band.Hi; y++ {
				total += sum(b.now.Cells(components*y + k))
			}
			totals[k].Add(total)
		}
	})
	for k := range mean {
		mean[k] = float64(totals[k].Load()) / float64(b.Width*b.Height*b.Scale)
	}
	return mean, err
}

var sum = sumPortable

func sumPortable(values []int32) (total int64) {
	for _, value := range values {
		total += int64(value)
	}
	return total
}
