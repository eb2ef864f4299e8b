package naive

// A Tint is a cell of Mandala.
type Tint struct{ Value, Delta [3]int }

// Mandala returns the next generation under method 'A', 'B' or 'C'.
func Mandala(board [][]Tint, method byte, threshold, scale int) [][]Tint {
	return step(board, func(own Tint, neighbours *[8]Tint) Tint {
		var diff [3]int
		for k := range diff {
			for _, n := range neighbours {
				diff[k] += n.Value[k] - own.Value[k]
			}
		}
		for k := range diff {
			size := abs(diff[k])
			switch method {
			case 'B':
				size = abs(diff[0] + diff[1] + diff[2])
			case 'C':
				size = abs(diff[0]) + abs(diff[1]) + abs(diff[2])
			}
			if size > 8*threshold*scale {
				own.Delta[k] += min(max(diff[k], -1), 1)
			}
			if own.Value[k] += own.Delta[k]; own.Value[k] < 0 || own.Value[k] > 255*scale {
				own.Value[k], own.Delta[k] = min(max(own.Value[k], 0), 255*scale), 0
			}
		}
		return own
	})
}
