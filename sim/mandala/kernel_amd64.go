//go:build !purego

package mandala

import "github.com/puzzlebatch/batch/sim"

func init() {
	if sim.AVX2() {
		stepRow = stepRowAVX2
		sum = sumAVX2
	}
}

var methods = [...]func(out, deltas, above, here, below *int32, stride, vectors, threshold, ceiling int){methodA, methodB, methodC}

func stepRowAVX2(b *Board, above, here, below int) {
	threshold, ceiling := b.limits()
	methods[b.Method-A](&b.next.From(here)[0], &b.deltas.From(here)[0],
		&b.now.From(above)[0], &b.now.From(here)[0], &b.now.From(below)[0], b.now.Stride, b.now.Vectors, threshold, ceiling)
}

func sumAVX2(values []int32) int64 {
	whole := len(values) / lanes * lanes
	total := sumPortable(values[whole:])
	if whole > 0 {
		total += sumVectors(&values[0], whole/lanes)
	}
	return total
}

func sumVectors(values *int32, vectors int) (sum int64)
func methodA(out, deltas, above, here, below *int32, stride, vectors, threshold, ceiling int)
func methodB(out, deltas, above, here, below *int32, stride, vectors, threshold, ceiling int)
func methodC(out, deltas, above, here, below *int32, stride, vectors, threshold, ceiling int)
