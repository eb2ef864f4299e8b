package unicolor

// A cell is twice its level, plus 1 if it is going up.
type cell = uint8

const (
	maxLevel = 50
	// The two cells that turn.
	atTop, atBottom = 2*maxLevel + 1, 0
)

func level(c cell) int { return int(c >> 1) }

// stepRow computes one row. All four slices start one cell before the row does.
var stepRow = stepRowPortable

// contributions holds, for each variation, what a cell adds to its neighbours' sums.
var contributions = func() (table [Majority + 1][256]int8) {
	for c := range cell(atTop + 1) {
		table[Mean][c], table[Majority][c] = int8(level(c)), int8(c&1)
	}
	table[Push][atTop], table[Push][atBottom] = 1, -1
	return table
}()

func stepRowPortable(out, above, here, below []cell, width int, variation Variation) {
	adds := &contributions[variation]
	column := func(x int) int { return int(adds[above[x]]) + int(adds[here[x]]) + int(adds[below[x]]) }
	left, middle := column(0), column(1)
	for x := 1; x <= width; x++ {
		c, right := here[x], column(x+1)
		sum := left + middle + right - int(adds[c])
		left, middle = middle, right

		turning, direction := c == atTop || c == atBottom, int(c&1)*2-1
		if opposed := 4 + (4-sum)*direction; turning || variation == Majority && opposed >= 5 {
			direction = -direction
		}
		next := level(c) + direction
		switch {
		case variation == Mean && turning:
			next = (sum + 4) / 8
		case variation == Push && turning:
			next += 7*direction + sum
		case variation == Push:
			next += sum
		}
		out[x] = cell(2*min(max(next, 0), maxLevel) + (direction+1)/2)
	}
}
