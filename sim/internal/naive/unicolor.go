package naive

// A Fader is a cell of Unicolor.
type Fader struct{ Level, Direction int }

func (f Fader) turn() int {
	if f == (Fader{50, 1}) || f == (Fader{0, -1}) {
		return f.Direction
	}
	return 0
}

// Unicolor returns the next generation.
func Unicolor(board [][]Fader, variation int) [][]Fader {
	return step(board, func(own Fader, neighbours *[8]Fader) Fader {
		var levels, turns, opposed int
		for _, n := range neighbours {
			levels += n.Level
			turns += n.turn()
			if n.Direction != own.Direction {
				opposed++
			}
		}
		turning, d := own.turn() != 0, own.Direction
		if turning || variation == 3 && opposed >= 5 {
			d = -d
		}
		level := own.Level + d
		switch {
		case variation == 1 && turning:
			level = (levels + 4) / 8
		case variation == 2 && turning:
			level = own.Level + 8*d + turns
		case variation == 2:
			level += turns
		}
		return Fader{min(max(level, 0), 50), d}
	})
}
