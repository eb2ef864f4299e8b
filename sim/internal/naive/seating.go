package naive

import "bytes"

// Seating runs a part of a grid to its end. occupied holds the counts of the last two boards, low then high.
func Seating(grid []byte, part int) (settled bool, iterations int, occupied [2]int) {
	now := bytes.Fields(grid)
	var before []byte
	for iterations = 1; ; iterations++ {
		next := make([][]byte, len(now))
		for y := range now {
			next[y] = bytes.Clone(now[y])
			for x, cell := range now[y] {
				if cell == '.' {
					continue
				}
				if seen := occupiedInSight(now, x, y, part); seen == 0 {
					next[y][x] = '#'
				} else if seen >= 3+part {
					next[y][x] = 'L'
				}
			}
		}
		a, b := bytes.Join(now, nil), bytes.Join(next, nil)
		if settled = bytes.Equal(a, b); settled || bytes.Equal(before, b) {
			m, n := bytes.Count(a, []byte{'#'}), bytes.Count(b, []byte{'#'})
			return settled, iterations, [2]int{min(m, n), max(m, n)}
		}
		before, now = a, next
	}
}

func occupiedInSight(rows [][]byte, x, y, part int) (n int) {
	for _, d := range directions {
		for x, y := x+d.X, y+d.Y; y >= 0 && y < len(rows) && x >= 0 && x < len(rows[y]); x, y = x+d.X, y+d.Y {
			if rows[y][x] == '#' {
				n++
			}
			if rows[y][x] != '.' || part == 1 {
				break
			}
		}
	}
	return n
}
