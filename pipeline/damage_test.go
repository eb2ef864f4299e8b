package pipeline

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

// damage spoils the line at the given index in one of the ways that people do.
func damage(random *rand.Rand, lines []string, at int) []string {
	line := lines[at]
	var spoilt []string
	switch random.IntN(6) {
	case 0, 1: // a wrong character throughout
		const typed = "Il1|O0o,-_ xX;:eaSLé"
		wrong := []rune(typed)[random.IntN(len([]rune(typed)))]
		spoilt = []string{strings.ReplaceAll(line, string(line[random.IntN(len(line))]), string(wrong))}
	case 2: // its end is cut
		spoilt = []string{line[:1+random.IntN(len(line))]}
	case 3: // its start is cut; a bare number could not be told from an answer
		spoilt = []string{line[random.IntN(max(1, strings.LastIndexAny(line, ":L.")+1)):]}
	case 4:
		spoilt = []string{line, line}
	default: // it is joined to the line above or below
		first := min(max(at-random.IntN(2), 0), len(lines)-2)
		return slices.Concat(lines[:first], []string{lines[first] + lines[first+1]}, lines[first+2:])
	}
	return slices.Concat(lines[:at], spoilt, lines[at+1:])
}

func TestADamagedLineIsNeverPassedOver(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 11))
	margins := [][2][]string{{}, {}, {{"Here is my input:"}, nil}, {{"```text"}, {"```"}}, {{"My input", ""}, {"Part 1: 2447", "Part 2: 2200"}}}
	solved, refused := 0, 0
	cases := 20_000
	if testing.Short() {
		cases = 2000
	}
	for number := range cases {
		puzzle, recipe := DefaultKinds()[1].Puzzle, kind.Recipe{Width: 2 + random.IntN(30), Height: 3 + random.IntN(6), Any: true}
		if number%2 == 0 {
			puzzle, recipe = DefaultKinds()[0].Puzzle, kind.Recipe{Length: 3 + random.IntN(6), Any: true}
		}
		clean, err := puzzle.Generate(t.Context(), random, recipe)
		if err != nil {
			t.Fatal(err)
		}
		body, margin := strings.Split(strings.TrimSpace(string(clean)), "\n"), margins[random.IntN(len(margins))]
		at := []int{0, len(body) - 1, random.IntN(len(body))}[random.IntN(3)]
		lines := damage(random, slices.Concat(margin[0], body, margin[1]), len(margin[0])+at)
		if slices.ContainsFunc(lines, func(line string) bool { return line != "" && strings.Trim(line, "-_") == "" }) {
			continue // nothing but dashes is a ruler
		}
		data := strings.Join(lines, "\n") + "\n"
		r, err := Solve(t.Context(), Config{Workers: 1}, Input{Data: []byte(data)})
		if err != nil {
			refused++
			continue
		}
		solved++
		// Every line that shows is either one of the input's, or one of the margin's as it was written.
		used := 0
		for _, line := range lines {
			if strings.TrimSpace(line) != "" && !slices.Contains(margin[0], line) && !slices.Contains(margin[1], line) {
				used++
			}
		}
		if r.Height+r.Aunts != used {
			t.Errorf("%d of %d lines were used in\n%s", r.Height+r.Aunts, used, data)
		}
	}
	if solved < cases/20 || refused < cases/20 {
		t.Errorf("%d were solved and %d refused", solved, refused)
	}
}

func TestTitlesAreNotDamageNorDamageTitles(t *testing.T) {
	for data, solved := range map[string]bool{
		"Tue 16 Dec 2015\n" + fixture.Aunts + "Result 1: 40\n":                         true,
		"Issue 16: aunts\n" + fixture.Aunts:                                            true,
		"# Hall\n------------\n" + fixture.Grid:                                        true,
		"Day 11: II.IIII.IIII\n" + fixture.Grid:                                        false,
		fixture.Grid + "I.II.I\n":                                                      false,
		fixture.Grid + "IIIIIIIII\n":                                                   false,
		fixture.Grid + "L.LLLLL.LLL Part 1: 37 seats\n":                                false,
		fixture.Aunts + "Aunt 3; cats; 8, trees; 4\n":                                  false,
		strings.Repeat("Sue 1: cars: 2, cats: 1\n", 12) + "Sue 2: cars: 2,\ncats: 1\n": false,
		"#Life 1.06 0 1\n0 2\n":                                                        false,
		"#Life 1.05\n.*.\n#*#\n":                                                       false,
	} {
		if _, err := Solve(t.Context(), Config{}, Input{Data: []byte(data)}); (err == nil) != solved {
			t.Errorf("%q: got %v", data, err)
		}
	}
	if _, err := Solve(t.Context(), Config{}, Input{Path: "a.rle", Data: []byte("x : 3, y : 3, rule : B36/S23\nb2o$2o$bo!")}); err == nil {
		t.Error("a damaged header was passed over")
	}
}
