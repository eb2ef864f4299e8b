// Package naive holds slow, obvious versions of the models, written straight
// from their rules. The fast ones are tested and timed against them.
package naive

import "image"

var directions = [8]image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// step makes the next generation of a torus, one cell at a time.
func step[Cell any](board [][]Cell, rule func(own Cell, neighbours *[8]Cell) Cell) [][]Cell {
	width, height := len(board[0]), len(board)
	next := make([][]Cell, height)
	var neighbours [8]Cell
	for y := range board {
		next[y] = make([]Cell, width)
		for x, own := range board[y] {
			for i, d := range directions {
				neighbours[i] = board[(y+d.Y+height)%height][(x+d.X+width)%width]
			}
			next[y][x] = rule(own, &neighbours)
		}
	}
	return next
}

func abs(n int) int { return max(n, -n) }
