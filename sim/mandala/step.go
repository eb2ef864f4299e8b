package mandala

import (
	"time"

	"github.com/puzzlebatch/batch/sim"
	"github.com/puzzlebatch/batch/sim/internal/torus"
)

// A large board would wait for memory, so it is cut into blocks of rows that each go through several generations while they
// are in the cache. A block lacks its neighbours' rows, and so loses one at each end with every generation. The seams then catch up.

// blockBytes fit the second-level cache of most processors.
const blockBytes = 512 << 10

func (b *board[T]) Step(engine *sim.Engine) error {
	_, err := b.Leap(engine, 1)
	return err
}

func (b *board[T]) Leap(engine *sim.Engine, most int64) (int64, error) {
	for ; len(b.Changes) > 0 && b.Changes[0].Generation <= b.generation; b.Changes = b.Changes[1:] {
		b.Method, b.Threshold = b.Changes[0].Method, b.Changes[0].Threshold
	}
	for ; len(b.pending) > 0 && b.pending[0].Generation == b.generation; b.pending = b.pending[1:] {
		click := b.pending[0]
		for k, value := range click.Color {
			b.now().Cells(components*click.At.Y + k)[click.At.X] = T(int(value) * b.Scale)
			b.now().Wrap(components*click.At.Y + k)
		}
	}
	if len(b.Changes) > 0 {
		most = min(most, b.Changes[0].Generation-b.generation)
	}
	if len(b.pending) > 0 {
		most = min(most, b.pending[0].Generation-b.generation)
	}
	b.leap = 1
	if cachedRows := blockBytes * int64(b.Height) / b.Memory(); cachedRows < int64(b.Height) {
		b.leap = int(max(1, min(most, cachedRows/2)))
	}

	blockTime := time.Duration(b.leap * b.leap * (b.deltas.Vectors*20 + 20))
	err := engine.Each(b.blocks(), blockTime, b.shrink)
	if err == nil && b.leap > 1 {
		err = engine.Each(b.blocks(), blockTime, b.grow)
	}
	b.generation += int64(b.leap)
	return int64(b.leap), err
}

func (b *board[T]) blocks() int { return b.Height / (2*b.leap - 1) }

func (b *board[T]) startOf(block int) int { return block * b.Height / b.blocks() }

func (b *board[T]) stepBlocks(band sim.Band) {
	if b.leap == 1 {
		b.stepRows(0, band.Lo, band.Hi)
		return
	}
	for block := band.Lo; block < band.Hi; block++ {
		for ahead := range b.leap {
			b.stepRows(ahead, b.startOf(block)+ahead, b.startOf(block+1)-ahead)
		}
	}
}

func (b *board[T]) stepSeams(band sim.Band) {
	for block := band.Lo; block < band.Hi; block++ {
		for ahead := 1; ahead < b.leap; ahead++ {
			end := (b.startOf(block)+b.Height-1)%b.Height + 1 // of the block above
			b.stepRows(ahead, end-ahead, end)
			b.stepRows(ahead, b.startOf(block), b.startOf(block)+ahead)
		}
	}
}

// stepRows takes some rows on from the generation that is so far ahead of the present one.
func (b *board[T]) stepRows(ahead, from, to int) {
	parity := (b.generation + int64(ahead)) % 2
	now, next := &b.planes[parity], &b.planes[1-parity]
	for y := from; y < to; y++ {
		above, below := torus.Around(y, b.Height)
		b.stepRow(&b.Config, rows[T]{next.From(components * y), b.deltas.From(components * y),
			now.From(components * above), now.From(components * y), now.From(components * below), now.Stride})
	}
	for row := components * from; row < components*to; row++ {
		next.Wrap(row)
	}
}
