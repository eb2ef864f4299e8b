package mandala

// stepRow computes one row of cells. The arguments are the plane rows of the first component.
var stepRow = stepRowPortable

func (b *Board) limits() (threshold, ceiling int) {
	return 8 * int(b.Threshold) * b.Scale, 255 * b.Scale
}

func abs(n int32) int32 { return max(n, -n) }

func stepRowPortable(b *Board, above, here, below int) {
	// The differences go where the new values will, which saves a buffer.
	var values, diffs, deltas [components][]int32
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
		red, green, blue := diffs[0][x], diffs[1][x], diffs[2][x]
		size := abs(red + green + blue)
		if b.Method == C {
			size = abs(red) + abs(green) + abs(blue)
		}
		for k := range components {
			diff, delta := diffs[k][x], deltas[k][x]
			if b.Method == A {
				size = abs(diff)
			}
			if sign := min(max(diff, -1), 1); size > int32(threshold) {
				delta += sign
			}
			value := values[k][x] + delta
			clamped := min(max(value, 0), int32(ceiling))
			if clamped != value {
				delta = 0
			}
			diffs[k][x], deltas[k][x] = clamped, delta
		}
	}
}
