package seating

import (
	"bytes"
	"iter"
	"slices"
)

// Smaller yields grids that are simpler than the given [Grid.Text], the boldest
// cuts first: without a run of rows, of columns or of both, then with a seat
// turned into floor.
func Smaller(grid []byte) iter.Seq[[]byte] {
	rows := bytes.Split(grid, []byte{'\n'})
	width, height := len(rows[0]), len(rows)
	cut := func(x, columns, y, lines int) []byte {
		var kept [][]byte
		for _, row := range slices.Concat(rows[:y], rows[y+lines:]) {
			kept = append(kept, slices.Concat(row[:x], row[x+columns:]))
		}
		return bytes.Join(kept, []byte{'\n'})
	}
	return func(yield func([]byte) bool) {
		for run := max(width, height) / 2; run > 0; run /= 2 {
			for at := 0; at+run <= max(width, height); at += run {
				columnsFit, rowsFit := run < width && at+run <= width, run < height && at+run <= height
				if columnsFit && rowsFit && !yield(cut(at, run, at, run)) ||
					rowsFit && !yield(cut(0, 0, at, run)) ||
					columnsFit && !yield(cut(at, run, 0, 0)) {
					return
				}
			}
		}
		for i, cell := range grid {
			if cell != floor && cell != '\n' && !yield(slices.Concat(grid[:i], []byte{floor}, grid[i+1:])) {
				return
			}
		}
	}
}
