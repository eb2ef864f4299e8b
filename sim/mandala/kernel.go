package mandala

// kernels are the Go twins below, unless kernel_simd.go puts assembly in their place.
type kernels[T value] struct {
	// stepRow computes one row of cells. The arguments are the plane rows of the first component.
	stepRow func(b *board[T], above, here, below int)
	sum     func(values []T) int64
}

var narrow, wide = portable[int16](), portable[int32]()

func portable[T value]() kernels[T] { return kernels[T]{stepRowPortable[T], sumPortable[T]} }

func (c *Config) limits() (threshold, ceiling int) {
	return 8 * int(c.Threshold) * c.Scale, 255 * c.Scale
}

func abs(n int32) int32 { return max(n, -n) }

func stepRowPortable[T value](b *board[T], above, here, below int) {
	// The differences go where the new values will, which saves a buffer. A sum on the way to one may wrap around.
	var values, diffs, deltas [components][]T
	for k := range components {
		values[k], diffs[k], deltas[k] = b.now.Cells(here+k), b.next.Cells(here+k), b.deltas.Cells(here+k)
		top, middle, bottom := b.now.From(above+k), b.now.From(here+k), b.now.From(below+k)
		left, centre := top[0]+middle[0]+bottom[0], top[1]+middle[1]+bottom[1]
		for x, value := range values[k] {
			right := top[x+2] + middle[x+2] + bottom[x+2]
			diffs[k][x] = left + centre + right - 9*value
			left, centre = centre, right
		}
	}

	threshold, ceiling := b.limits()
	for x := range b.Width {
		red, green, blue := int32(diffs[0][x]), int32(diffs[1][x]), int32(diffs[2][x])
		size := abs(red + green + blue)
		if b.Method == C {
			size = abs(red) + abs(green) + abs(blue)
		}
		for k := range components {
			diff, delta := int32(diffs[k][x]), int32(deltas[k][x])
			if b.Method == A {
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
