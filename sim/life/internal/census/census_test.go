package census

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzlebatch/batch/sim/life/internal/grid"
	"github.com/puzzlebatch/batch/sim/life/internal/rule"
)

// count returns the sorted apgcodes, or nil if the cells have not settled.
func count(n *Namer, cells []image.Point) []string {
	codes := []string{}
	if !n.Count(cells, func(code string) { codes = append(codes, code) }) {
		return nil
	}
	slices.Sort(codes)
	return codes
}

func decode(tb testing.TB, apgcode string, x, y int) []image.Point {
	tb.Helper()
	cells, err := Decode(apgcode)
	if err != nil {
		tb.Fatal(err)
	}
	for i := range cells {
		cells[i] = cells[i].Add(image.Pt(x, y))
	}
	return cells
}

func orient(cells []image.Point, orientation int) []image.Point {
	turned := slices.Clone(cells)
	for i, p := range turned {
		if orientation&1 != 0 {
			p.X = -p.X
		}
		if orientation&2 != 0 {
			p.Y = -p.Y
		}
		if orientation&4 != 0 {
			p.X, p.Y = p.Y, p.X
		}
		turned[i] = p
	}
	return turned
}

// checkAlways compares the census in many generations and all orientations.
func checkAlways(t *testing.T, cells []image.Point, want ...string) {
	t.Helper()
	n := NewNamer(rule.Conway())
	generations := 30
	if testing.Short() {
		generations = 4
	}
	for generation := range generations {
		for orientation := range 8 {
			if got := count(n, orient(cells, orientation)); !slices.Equal(got, want) {
				t.Fatalf("generation %d, orientation %d: got %v, want %v", generation, orientation, got, want)
			}
		}
		cells = n.stepper.step(cells, grid.BoundsOf(cells))
	}
}

func TestCommonObjects(t *testing.T) {
	for apgcode, name := range commonNames {
		t.Run(name, func(t *testing.T) { checkAlways(t, decode(t, apgcode, 3, -7), apgcode) })
	}
}

func TestWhatLiesClose(t *testing.T) {
	at := func(apgcode string, x, y int) []image.Point { return decode(t, apgcode, x, y) }
	const block, blinker, glider, lightweight = "xs4_33", "xp2_7", "xq4_153", "xq4_6frc"
	const queenBeeShuttle, twinBeesShuttle = "xp30_w33z8kqrqk8zzzx33", "xp46_033y133zzzckgsxsgkczz0cc"
	for name, test := range map[string]struct {
		cells []image.Point
		want  []string
	}{
		"bi-block":              {at("xs8_rr", 0, 0), []string{block, block}},
		"traffic light":         {at("xp2_s01110szw222", 0, 0), []string{blinker, blinker, blinker, blinker}},
		"two periods":           {slices.Concat(at(blinker, 0, 0), at(block, 4, 0)), []string{blinker, block}},
		"two gliders":           {slices.Concat(at(glider, 0, 0), at(glider, 5, 0)), []string{glider, glider}},
		"flotilla":              {slices.Concat(at(lightweight, 0, 0), at(lightweight, 0, 7)), []string{lightweight, lightweight}},
		"beside pentadecathlon": {slices.Concat(at("xp15_4r4z4r4", 0, 0), at(block, 8, 4)), []string{"xp15_4r4z4r4", block}},
		"table on table":        {at("xs12_raar", 0, 0), []string{"xs12_raar"}},
		"queen bee shuttle":     {at(queenBeeShuttle, 0, 0), []string{queenBeeShuttle}},
		"twin bees shuttle":     {at(twinBeesShuttle, 0, 0), []string{twinBeesShuttle}},
	} {
		t.Run(name, func(t *testing.T) { checkAlways(t, test.cells, test.want...) })
	}
}

// Whatever Count accepts must keep its census for good, however closely two objects lie or pass.
func TestPairsThatAreCountedNeverInteract(t *testing.T) {
	codes := []string{"xs4_33", "xs5_253", "xp2_7", "xp2_7e", "xp2_318c", "xp15_4r4z4r4", "xq4_153", "xq4_6frc"}
	random := rand.New(rand.NewPCG(1, 2))
	n := NewNamer(rule.Conway())
	run := func(cells []image.Point, generations int) []image.Point {
		for range generations {
			cells = n.stepper.step(cells, grid.BoundsOf(cells))
		}
		return cells
	}
	draw := func() []image.Point {
		cells := decode(t, codes[random.IntN(len(codes))], random.IntN(8), random.IntN(8))
		return orient(run(cells, 1+random.IntN(15)), random.IntN(8))
	}
	pairs := 3000
	if testing.Short() {
		pairs = 500
	}
	counted := 0
	for range pairs {
		cells := slices.Concat(draw(), draw())
		slices.SortFunc(cells, grid.CompareRowMajor)
		cells = slices.Compact(cells)
		now := count(n, cells)
		if now == nil {
			continue
		}
		counted++
		if later := count(n, run(cells, 120)); !slices.Equal(now, later) {
			t.Errorf("%s is %v, and later %v", Encode(cells), now, later)
		}
	}
	if counted < pairs/2 || counted == pairs {
		t.Errorf("counted %d of %d", counted, pairs)
	}
}

func TestKnownObjectsCostNoAllocation(t *testing.T) {
	n := NewNamer(rule.Conway())
	ash, _ := ashOf(t, n, rule.Conway(), 1)
	objects := 0
	add := func(string) { objects++ }
	if allocations := testing.AllocsPerRun(100, func() { n.Count(ash, add) }); allocations > 0 || objects == 0 {
		t.Errorf("%v allocations for %d objects", allocations, objects)
	}
}

func TestANamerForgets(t *testing.T) {
	n := NewNamer(rule.Conway())
	const shapes = maxRemembered / 100
	for i := range shapes {
		n.shapeOf([]image.Point{{}, {maxArea + i, 0}})
	}
	if len(n.known) >= shapes/2 || count(n, decode(t, "xs4_33", 0, 0)) == nil {
		t.Errorf("it knows %d of %d shapes", len(n.known), shapes)
	}
}

func TestTheOrderOfCellsMakesNoDifference(t *testing.T) {
	n := NewNamer(rule.Conway())
	random := rand.New(rand.NewPCG(5, 6))
	for _, distance := range []int{20, 1 << 30} { // rows are counted only if there are few
		cells := slices.Concat(decode(t, "xp15_4r4z4r4", -9, 0), decode(t, "xs7_2596", 9, 1), decode(t, "xs8_rr", 0, distance))
		random.Shuffle(len(cells), func(i, k int) { cells[i], cells[k] = cells[k], cells[i] })
		if got, want := count(n, cells), []string{"xp15_4r4z4r4", "xs4_33", "xs4_33", "xs7_2596"}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
