package mandala

// kernels are the Go twins below, unless kernel_simd.go puts assembly in their place.
type kernels[T value] struct {
	stepRow func(*Config, rows[T])
	sum     func(values []T) int64
}

// rows start one cell before a row of the first component. Those of the others follow at the stride.
type rows[T value] struct {
	out, deltas, above, here, below []T
	stride                          int
}

var narrow, wide = portable[int16](), portable[int32]()

func portable[T value]() kernels[T] { return kernels[T]{stepRowPortable[T], sumPortable[T]} }

func (c *Config) limits() (threshold, ceiling int) {
	return 8 * int(c.Threshold) * c.Scale, 255 * c.Scale
}

func abs(n int32) int32 { return max(n, -n) }

func stepRowPortable[T value](c *Config, r rows[T]) {
	// The differences go where the new values will, which saves a buffer. A sum on the way to one may wrap around.
	var values, diffs, deltas [components][]T
	for k := range components {
		start := k * r.stride
		values[k], diffs[k], deltas[k] = r.here[start+1:][:c.Width], r.out[start+1:], r.deltas[start+1:]
		top, middle, bottom := r.above[start:], r.here[start:], r.below[start:]
		left, centre := top[0]+middle[0]+bottom[0], top[1]+middle[1]+bottom[1]
		for x, value := range values[k] {
			right := top[x+2] + middle[x+2] + bottom[x+2]
			diffs[k][x] = left + centre + right - 9*value
			left, centre = centre, right
		}
	}

	threshold, ceiling := c.limits()
	for x := range c.Width {
		red, green, blue := int32(diffs[0][x]), int32(diffs[1][x]), int32(diffs[2][x])
		size := abs(red + green + blue)
		if c.Method == C {
			size = abs(red) + abs(green) + abs(blue)
		}
		for k := range components {
			diff, delta := int32(diffs[k][x]), int32(deltas[k][x])
			if c.Method == A {
				size = abs(diff)
			}
			if sign := min(max(diff, -1), 1); size > int32(threshold) {
				delta += sign
			}
			value := int32(values[k][x]) + delta
			clamped := min(max(value, 0), int32(ceiling))
			if clamped != value {
				delta = 0
			}
			diffs[k][x], deltas[k][x] = T(clamped), T(delta)
		}
	}
}
