package seating

import (
	"bytes"
	"math/rand/v2"
)

// naive follows the puzzle's text to the letter.
func naive(grid []byte, part Part) Result {
	now := bytes.Fields(grid)
	var before []byte
	for iterations := 1; ; iterations++ {
		next := make([][]byte, len(now))
		for y := range now {
			next[y] = bytes.Clone(now[y])
			for x, cell := range now[y] {
				if cell == floor {
					continue
				}
				if seen := occupiedInSight(now, x, y, part); seen == 0 {
					next[y][x] = occupied
				} else if seen >= 3+int(part) {
					next[y][x] = empty
				}
			}
		}
		a, b := bytes.Join(now, nil), bytes.Join(next, nil)
		m, n := bytes.Count(a, []byte{occupied}), bytes.Count(b, []byte{occupied})
		if bytes.Equal(a, b) {
			return Result{Settled, iterations, [2]int{n, n}}
		}
		if bytes.Equal(before, b) {
			return Result{Oscillates, iterations, [2]int{min(m, n), max(m, n)}}
		}
		before, now = a, next
	}
}

func occupiedInSight(rows [][]byte, x, y int, part Part) (n int) {
	for _, d := range directions {
		for x, y := x+d.X, y+d.Y; y >= 0 && y < len(rows) && x >= 0 && x < len(rows[y]); x, y = x+d.X, y+d.Y {
			if rows[y][x] == occupied {
				n++
			}
			if rows[y][x] != floor || part == Part1 {
				break
			}
		}
	}
	return n
}

func randomGrid(random *rand.Rand, width, height int, floorShare, takenShare float64) (grid []byte) {
	for range height {
		for range width {
			switch {
			case random.Float64() < floorShare:
				grid = append(grid, floor)
			case random.Float64() < takenShare:
				grid = append(grid, occupied)
			default:
				grid = append(grid, empty)
			}
		}
		grid = append(grid, '\n')
	}
	return grid
}
