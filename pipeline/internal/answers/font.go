package answers

import (
	"slices"
	"strings"
)

// The letters that Advent of Code's pictures are known to have. Only 2018's day 10 has the large ones.
var smallFont = newFont("ABCEFGHIJKLOPRSUYZ", `
.##. ###. .##. #### #### .##. #..# ### ..## #..# #... .##. ###. ###. .### #..# #...# ####
#..# #..# #..# #... #... #..# #..# .#. ...# #.#. #... #..# #..# #..# #... #..# #...# ...#
#..# ###. #... ###. ###. #... #### .#. ...# ##.. #... #..# #..# #..# #... #..# .#.#. ..#.
#### #..# #... #... #... #.## #..# .#. ...# #.#. #... #..# ###. ###. .##. #..# ..#.. .#..
#..# #..# #..# #... #... #..# #..# .#. #..# #.#. #... #..# #... #.#. ...# #..# ..#.. #...
#..# ###. .##. #### #... .### #..# ### .##. #..# #### .##. #... #..# ###. .##. ..#.. ####`)

var largeFont = newFont("ABCEFGHJKLNPRXZ", `
..##.. #####. .####. ###### ###### .####. #....# ...### #....# #..... #....# #####. #####. #....# ######
.#..#. #....# #....# #..... #..... #....# #....# ....#. #...#. #..... ##...# #....# #....# #....# .....#
#....# #....# #..... #..... #..... #..... #....# ....#. #..#.. #..... ##...# #....# #....# .#..#. .....#
#....# #....# #..... #..... #..... #..... #....# ....#. #.#... #..... #.#..# #....# #....# .#..#. ....#.
#....# #####. #..... #####. #####. #..... ###### ....#. ##.... #..... #.#..# #####. #####. ..##.. ...#..
###### #....# #..... #..... #..... #..### #....# ....#. ##.... #..... #..#.# #..... #..#.. ..##.. ..#...
#....# #....# #..... #..... #..... #....# #....# ....#. #.#... #..... #..#.# #..... #...#. .#..#. .#....
#....# #....# #..... #..... #..... #....# #....# #...#. #..#.. #..... #...## #..... #...#. .#..#. #.....
#....# #....# #....# #..... #..... #...## #....# #...#. #...#. #..... #...## #..... #....# #....# #.....
#....# #####. .####. ###### #..... .###.# #....# .###.. #....# ###### #....# #..... #....# #....# ######`)

type font struct {
	letters string
	glyphs  []bitmap
}

func newFont(letters, drawing string) font {
	f := font{letters, make([]bitmap, len(letters))}
	for row := range strings.Lines(strings.TrimSpace(drawing)) {
		for i, cells := range strings.Fields(row) {
			f.glyphs[i] = append(f.glyphs[i], cells)
		}
	}
	return f
}

func (f font) height() int { return len(f.glyphs[0]) }

// read is empty unless every lit cell belongs to a letter. Letters may touch, as Y does the next.
func (f font) read(b bitmap) string {
	if len(b) != f.height() {
		return ""
	}
	var letters []byte
	for x := 0; x < len(b[0]); {
		if !slices.ContainsFunc(b, func(row string) bool { return row[x] == '#' }) {
			x++
			continue
		}
		i := slices.IndexFunc(f.glyphs, func(glyph bitmap) bool {
			return slices.EqualFunc(b, glyph, func(row, cells string) bool { return strings.HasPrefix(row[x:], cells) })
		})
		if i < 0 {
			return ""
		}
		letters = append(letters, f.letters[i])
		x += len(f.glyphs[i][0])
	}
	return string(letters)
}
