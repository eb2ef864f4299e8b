//go:build (amd64 || arm64) && !purego

package mandala

import "github.com/puzzlebatch/batch/sim/internal/simd"

func init() {
	if simd.Path() != simd.PureGo {
		narrow = assembly(vectorBytes/2, sum16, methodA16, methodB16, methodC16)
		wide = assembly(vectorBytes/4, sum32, methodA32, methodB32, methodC32)
	}
}

func assembly[T value](lanes int, sum func(*T, int) int64, methods ...func(out, deltas, above, here, below *T, stride, bytes, threshold, ceiling int)) kernels[T] {
	return kernels[T]{
		stepRow: func(c *Config, r rows[T]) {
			threshold, ceiling := c.limits()
			bytes := r.stride*c.valueBytes() - vectorBytes
			methods[c.Method-A](&r.out[0], &r.deltas[0], &r.above[0], &r.here[0], &r.below[0], r.stride, bytes, threshold, ceiling)
		},
		sum: func(values []T) int64 {
			vectors := len(values) / lanes
			total := sumPortable(values[vectors*lanes:])
			if vectors > 0 {
				total += sum(&values[0], vectors*vectorBytes)
			}
			return total
		},
	}
}

func sum16(values *int16, bytes int) (sum int64)
func methodA16(out, deltas, above, here, below *int16, stride, bytes, threshold, ceiling int)
func methodB16(out, deltas, above, here, below *int16, stride, bytes, threshold, ceiling int)
func methodC16(out, deltas, above, here, below *int16, stride, bytes, threshold, ceiling int)

func sum32(values *int32, bytes int) (sum int64)
func methodA32(out, deltas, above, here, below *int32, stride, bytes, threshold, ceiling int)
func methodB32(out, deltas, above, here, below *int32, stride, bytes, threshold, ceiling int)
func methodC32(out, deltas, above, here, below *int32, stride, bytes, threshold, ceiling int)
