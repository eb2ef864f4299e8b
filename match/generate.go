package match

import (
	"cmp"
	"math/rand/v2"
)

// A Recipe says what kind of list to generate.
type Recipe struct {
	Aunts int  // 0 means 500, as real inputs have
	Any   bool // leave the matches to chance
}

// Generate makes a list like a real one: three attributes from 0 to 10 for each
// aunt, and under the default tape exactly one match in each part.
func Generate(random *rand.Rand, r Recipe) []byte {
	count := cmp.Or(r.Aunts, 500)
	first, second := random.IntN(count), 0
	if count > 1 {
		second = (first + 1 + random.IntN(count-1)) % count
	}
	var names [][]byte
	var clues []clue
	for _, name := range defaultTape.names() {
		names, clues = append(names, []byte(name)), append(clues, defaultClues[name])
	}

	var list []byte
	a := aunt{attributes: make([]attribute, 3)}
	for i := 0; i < count; {
		fits1, fits2 := true, true
		for k := range a.attributes {
			pick := k + random.IntN(len(names)-k)
			names[k], names[pick], clues[k], clues[pick] = names[pick], names[k], clues[pick], clues[k]
			a.attributes[k] = attribute{names[k], random.Int64N(maxPhraseValue + 1)}
			part1, part2 := clues[k].allows(a.attributes[k].value)
			fits1, fits2 = fits1 && part1, fits2 && part2
		}
		if r.Any || fits1 == (i == first) && fits2 == (i == second) {
			i++
			a.number = int64(i)
			list = append(a.appendTo(list), '\n')
		}
	}
	return list
}
