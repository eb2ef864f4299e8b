package mandala

import (
	"sync/atomic"
	"time"

	"github.com/puzzlebatch/batch/sim"
)

func (b *board[T]) Mean(engine *sim.Engine) (mean [components]float64, err error) {
	var totals [components]atomic.Int64
	err = engine.Each(b.Height, time.Duration(b.Width/4+16), func(band sim.Band) {
		for k := range components {
			var total int64
			for y := band.Lo; y < band.Hi; y++ {
				total += b.sum(b.now().Cells(components*y + k))
			}
			totals[k].Add(total)
		}
	})
	for k := range mean {
		mean[k] = float64(totals[k].Load()) / float64(b.Width*b.Height*b.Scale)
	}
	return mean, err
}

func sumPortable[T value](values []T) (total int64) {
	for _, value := range values {
		total += int64(value)
	}
	return total
}
