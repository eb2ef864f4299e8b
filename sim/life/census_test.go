package life

import (
	"maps"
	"os"
	"testing"
)

func TestClassifyTakesACensus(t *testing.T) {
	type counts = map[string]int64
	for _, test := range []struct {
		name, rle  string
		population int64
		census     counts
	}{
		{"R-pentomino", "b2o$2ob$bo!", 116, counts{"xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1}},
		{"diehard", "6bob$2o6b$bo3b3o!", 0, counts{}},
		{"pentadecathlon and glider", "2bo4bo$2ob4ob2o$2bo4bo9$21bo$22bo$20b3o!", 17, counts{"xp15_4r4z4r4": 1, "xq4_153": 1}},
		{"glider", "bo$2bo$3o!", 5, counts{"xq4_153": 1}},
		{"two blocks", "2ob2o$2ob2o!", 8, counts{"xs4_33": 2}},
		{"blocks far apart", "2o9000b2o$2o9000b2o9000$2o$2o!", 12, counts{"xs4_33": 3}},
		{"beacon on a torus", "x = 4, y = 4, rule = B3/S23:T12,12\n2o$o$3bo$2b2o!", 6, nil},
		{"growing", "x = 1, y = 1, rule = B1/S012345678\no!", 0, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			generations := int64(2000)
			if test.census == nil {
				generations = 100
			}
			for _, last := range []int64{generations, generations + 1} {
				r := mustSolve(t, rle(t, test.rle), Plan{Generations: last, Classify: true})
				if r.FinalPopulation != test.population || !maps.Equal(r.Census, test.census) || (r.Census == nil) != (test.census == nil) {
					t.Errorf("generation %d: %+v with %d cells: %v", last, r.Object, r.FinalPopulation, r.Census)
				}
			}
		})
	}
}

func TestPatternOfCode(t *testing.T) {
	p, err := PatternOfCode("xq4_6frc")
	if err != nil {
		t.Fatal(err)
	}
	r := mustSolve(t, p.Config(), Plan{Generations: 8, Classify: true})
	if r.Object.Class != Spaceship || r.Census["xq4_6frc"] != 1 || NameOfCode("xq4_6frc") != "lightweight spaceship" {
		t.Errorf("got %+v and %v", r.Object, r.Census)
	}
	if _, err := PatternOfCode("glider"); err == nil {
		t.Error("a name was taken for a code")
	}
}

func TestALargeShipEscapesAsOne(t *testing.T) {
	const path = "/usr/share/golly/Patterns/Life/Spaceships/corderships.rle" // 9 ships, in 116 pieces
	data, err := os.ReadFile(path)
	if err != nil {
		t.Skip("Golly's patterns are not installed")
	}
	p, err := Parser{}.Parse(t.Context(), path, data)
	if err != nil {
		t.Fatal(err)
	}
	if r := mustSolve(t, p.Config(), Plan{Generations: 2000, Classify: true}); r.Object.Spaceships != 9 {
		t.Errorf("got %+v", r.Object)
	}
}
